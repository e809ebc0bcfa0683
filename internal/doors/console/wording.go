package console

import (
	"cmp"
	"fmt"
	"html/template"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// wording is the templates' functions. None returns template.HTML, so all that they return is escaped.
var wording = template.FuncMap{
	"ago": ago, "clip": clip, "count": count, "list": list, "minute": minute, "number": number, "sentence": sentence,
	"agent":   func(id string) string { return cmp.Or(id, noAgent) },
	"day":     func(t moment) string { return t.Format(dayLayout) },
	"instant": func(t moment) string { return t.Format(time.RFC3339) },
	"label":   func(name string) string { return capital(strings.ReplaceAll(name, "_", " ")) },
}

const dayLayout = "2 Jan 2006"

// moment is a time.Time or a schemas.Time.
type moment interface {
	Format(layout string) string
	UTC() time.Time
}

// minute leaves out the time of a bare date, which is stored as midnight UTC.
func minute(t moment) string {
	return strings.TrimSuffix(t.Format(dayLayout+", 15:04 MST"), ", 00:00 UTC")
}

func ago(t moment) string {
	const day = 24 * time.Hour
	switch age := time.Since(t.UTC()); {
	case age < -time.Minute || age >= 7*day:
		return t.Format(dayLayout)
	case age < time.Minute:
		return "just now"
	case age < time.Hour:
		return count(int(age/time.Minute), "minute") + " ago"
	case age < day:
		return count(int(age/time.Hour), "hour") + " ago"
	default:
		return count(int(age/day), "day") + " ago"
	}
}

func number(n any) string { return message.NewPrinter(language.English).Sprint(n) }

// count words a number of things, as in "1 turn" and "1,200 turns".
func count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return number(n) + " " + thing
}

// clip cuts text to a number of characters.
func clip(longest int, text string) string {
	if head := fmt.Sprintf("%.*s", longest, text); len(head) < len(text) {
		return strings.TrimSpace(head) + "…"
	}
	return text
}

func list(names []string) string { return strings.Join(names, ", ") }

// sentence gives one of lore's own phrases a capital and a full stop.
func sentence(phrase string) string { return capital(strings.TrimSuffix(phrase, ".")) + "." }

func capital(phrase string) string {
	first, size := utf8.DecodeRuneInString(phrase)
	return string(unicode.ToUpper(first)) + phrase[size:]
}
