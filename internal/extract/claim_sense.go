package extract

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

// Key is the normal form of a subject and an attribute. It ignores case, spacing and a leading "the".
func Key(subject, attribute string) string {
	return keyPart(subject) + "\x1f" + keyPart(attribute)
}

func keyPart(text string) string {
	text = strings.ToLower(strings.ReplaceAll(norm.NFC.String(text), "’", "'"))
	return strings.TrimPrefix(strings.Join(strings.Fields(text), " "), "the ")
}

// caseMatters matches one word with a digit and a capital after a small letter, such as the code "aB3x".
var caseMatters = regexp.MustCompile(`^(?:\w*\d\w*[a-z]\d*[A-Z]\w*|\w*[a-z]\d*[A-Z]\w*\d\w*|\w*[a-z]\d+[A-Z]\w*)$`)

// Sense is the normal form of a value: "June 30th" is "30 June", and "an hour" is not "a day".
// Signs, symbols and decimals count, so "-5" is not "5", nor "C#" "C".
func Sense(value string) string {
	plain := strings.TrimRight(keyPart(value), ".!")
	if code := strings.TrimRight(strings.TrimSpace(value), ".!"); caseMatters.MatchString(code) {
		return code
	}
	if len(plain) > 40 {
		return plain
	}
	p := tokenise(value, 0).trimmed()
	if len(p) == 0 || p.String() != strings.TrimSpace(value) {
		return plain
	}
	if kind, n := valueAt(p, 0); n == len(p) && kind != kindName {
		return figureSense(p, kind)
	}
	return plain
}

// figureSense gives one spelling to a date, a time or a quantity.
func figureSense(p phrase, kind string) string {
	var words []string
	for _, t := range p {
		switch {
		case t.in("once"):
			words = append(words, "1 time")
		case t.in("twice"):
			words = append(words, "2 time")
		case t.is(function):
		case months.has(t):
			words = append(words, t.word[:3])
		case ordinal.MatchString(t.word):
			words = append(words, t.word[:len(t.word)-2])
		default:
			words = append(words, t.lemma)
		}
	}
	switch kind {
	case kindDate:
		slices.Sort(words)
	case kindTime, kindDay:
		return clockSense(strings.Join(words, ""))
	}
	text := strings.Join(words, " ")
	digits := strings.TrimRight(text, "abcdefghijklmnopqrstuvwxyz ")
	unit := strings.TrimSpace(text[len(digits):])
	symbol := digits[:max(0, strings.IndexAny(digits, "-0123456789"))]
	if n, err := strconv.ParseFloat(digits[len(symbol):], 64); err == nil && scales[unit] > 0 {
		return symbol + strconv.FormatFloat(n*scales[unit], 'f', -1, 64) + baseUnits[units[unit]]
	}
	return digits + unit
}

// clockSense gives "14:00" as "2pm", and "09:00" as "9am".
func clockSense(text string) string {
	if at, err := time.Parse("15:04", text); err == nil && (at.Hour() > 12 || text[0] == '0') {
		text = at.Format("3:04pm")
	}
	return strings.Replace(text, ":00", "", 1)
}

// scales convert a multiplier to a plain number, and a length of time to seconds.
var scales = map[string]float64{
	"hundred": 100, "k": 1e3, "thousand": 1e3, "grand": 1e3, "million": 1e6, "billion": 1e9, "dozen": 12,
	"s": 1, "sec": 1, "second": 1, "min": 60, "minute": 60, "h": 3600, "hr": 3600, "hour": 3600, "day": 86400, "week": 604800,
}

var baseUnits = map[string]string{"duration": "s"}
