package extract

import (
	"regexp"
	"slices"
	"strings"
)

// A value is a typed run of tokens. Only values of one kind can contradict each other.
type value struct {
	kind     string
	from, to int
}

// The kinds of value that rules refer to. Units and labels give others, such as "length" and "port".
const (
	kindName      = "name"
	kindAmount    = "amount"
	kindDate      = "date"
	kindDay       = "day"
	kindTime      = "time"
	kindFrequency = "frequency"
	kindDuration  = "duration"
	kindYear      = "year"
	kindVersion   = "version"
)

var (
	numeric    = regexp.MustCompile(`^[-+]?[$€£¥₹]?\d[\d,.:/-]*(?:[a-z]{1,4}|%|°[cf]?|[€£+])?(?:/[a-z]+)?$`)
	clockTime  = regexp.MustCompile(`^\d\d?(?::\d\d(?:am|pm)?|(?:\.\d\d)?(?:am|pm))(?:-.+)?$`)
	fullDate   = regexp.MustCompile(`^(?:\d{4}-\d\d-\d\d|\d\d?/\d\d?(?:/\d{2,4})?)$`)
	hour       = regexp.MustCompile(`^(?:[01]?\d|2[0-3])$`)
	dayOfMonth = regexp.MustCompile(`^\d\d?(?:st|nd|rd|th)?(?:-\d\d?(?:st|nd|rd|th)?)?$`)
	ordinal    = regexp.MustCompile(`^\d\d?(?:st|nd|rd|th)$`)
	year       = regexp.MustCompile(`^(?:19|20)\d\d$`)
	version    = regexp.MustCompile(`^(?:v\d+(?:\.\d+)*|\d+\.\d+\.\d+)$`)
)

// isFigure reports whether the value is a quantity, a date or a time. A year only tells occasions apart.
func (v value) isFigure() bool { return v.kind != kindName && v.kind != kindYear }

func isCalendarWord(t token) bool { return months.has(t) || weekdays.has(t) }

// findValues returns the typed values of p in order.
func findValues(p phrase) []value {
	var found []value
	for i := 0; i < len(p); {
		kind, n := valueAt(p, i)
		if n > 0 {
			found = append(found, value{kind, i, i + n})
		}
		i += max(n, 1)
	}
	return found
}

func valueAt(p phrase, i int) (kind string, length int) {
	t, before := p[i], p.at(i-1)
	if n := dateLength(p[i:], before); n > 0 {
		return kindDate, n
	}
	if n := dayLength(p[i:]); n > 0 {
		return kindDay, n
	}
	if weeksOfMonth.has(t) && (before.in("the", "every")) && dayLength(p[i+1:]) > 0 {
		n := 1 + dayLength(p[i+1:])
		return kindDay, n + ofTheMonth.prefix(p[i+n:])
	}
	if n := timeLength(p[i:], before); n > 0 {
		return kindTime, n
	}
	switch {
	case dayParts.has(t) && !before.in("every", "each", "this", "last", "a"):
		return "part of day", 1
	case frequencies.begins(p[i:]) && (frequencies.prefix(p[i:]) > 1 && !isCalendarWord(p.at(i+2)) || !p.at(i+1).isContent()):
		return kindFrequency, frequencies.prefix(p[i:])
	case t.is(number) && p.at(i+1).in("times") && p.at(i+2).in("a"):
		return kindFrequency, 3
	case version.MatchString(t.word):
		return kindVersion, 1
	case t.is(number) && isStreet(p[i+1:i+1+nameLength(p[i+1:])]):
		return kindName, 1 + nameLength(p[i+1:])
	case t.is(number):
		return quantityAt(p, i)
	case t.isName():
		return kindName, nameLength(p[i:])
	}
	return "", 0
}

func dateLength(p phrase, before token) int {
	isDay := func(t token) bool { return t.is(number) && dayOfMonth.MatchString(t.word) }
	isMonth := func(t token) bool { return months.has(t) && !t.is(auxiliary) }
	n := 0
	switch t := p[0]; {
	case weekdays.has(t) && len(p) > 1:
		rest := p[1:].trimmed().bare()
		if len(rest) == 0 || weekdays.has(rest[0]) {
			return 0
		}
		if n = dateLength(rest, p[len(p[1:])-len(p[1:].bare())]); n > 0 {
			return n + len(p) - len(p[1:].bare())
		}
		return 0
	case t.is(number) && fullDate.MatchString(t.word):
		return 1
	case isDay(t) && isMonth(p.at(1)), isMonth(t) && isDay(p.at(1)):
		n = 2
	case isDay(t) && p.at(1).word == "of" && isMonth(p.at(2)):
		n = 3
	case isMonth(t) && (t.text != t.word || before.is(preposition)):
		n = 1
	case t.is(number) && ordinal.MatchString(t.word) && before.word == "the" && !p.at(1).isContent():
		return 1
	default:
		return 0
	}
	if year.MatchString(p.at(n).word) {
		n++
	}
	return n
}

// dayLength reads "Tuesdays", "Monday and Friday mornings" or "Thursday at 6:30pm" as one value.
func dayLength(p phrase) int {
	if !weekdays.has(p.first()) {
		return 0
	}
	n := 1
	for (p.at(n).is(conjunction|punctuation) || p.at(n).word == "to") && weekdays.has(p.at(n+1)) {
		n += 2
	}
	if dayParts.has(p.at(n)) {
		n++
	}
	at := n
	if p.at(at).word == "at" {
		at++
	}
	if clock := timeLength(p.from(at), p.at(at-1)); clock > 0 {
		return at + clock
	}
	return n
}

func timeLength(p phrase, before token) int {
	t, next := p.first(), p.at(1)
	switch {
	case t.is(number) && meridiems.has(next):
		return 2
	case t.is(number) && clockTime.MatchString(t.word), t.word == "noon", t.word == "midday", t.word == "midnight":
		return 1
	case hour.MatchString(t.lemma) && timePrepositions.has(before) && (!next.isContent() || timeWords.has(next) && units[next.lemma] == ""):
		return 1
	}
	return 0
}

// quantityAt reads a number with its unit. A bare one takes its kind from a label before it, as in "port 5433".
func quantityAt(p phrase, i int) (kind string, length int) {
	t, before := p[i], p.at(i-1)
	n := 1
	for p.at(i+n).is(number) || multipliers.has(p.at(i+n)) {
		n++
	}
	if (p.at(i+n).in("to", "-")) && p.at(i+n+1).is(number) && before.word != "from" {
		n += 2
	}
	if unitQualifiers.has(p.at(i + n)) {
		n++
	}
	unit := units[p.at(i+n).lemma]
	switch {
	case unit == kindDuration && p.at(i+n+1).word == "old":
		return "age", n + 2
	case unit != "":
		return unit, n + 1
	case t.word == "one" && (!p.at(i+1).isContent() || before.is(determiner) || before.isContent() && !before.is(baseForm|thirdPerson)):
		return "", 0
	case labels.has(before):
		return before.lemma, 1
	case year.MatchString(t.word) && (before.is(preposition|determiner|possessive) && !before.in("to", "at") || timeWords.has(before)):
		return kindYear, 1
	case ordinal.MatchString(t.word):
		return "rank", 1
	}
	if suffix := strings.TrimLeft(t.lemma, "0123456789,.-+"); units[suffix] != "" && suffix != "m" { // "2m" is as often millions.
		return units[suffix], n
	}
	return kindAmount, n
}

const longestName = 10

// nameLength reads "Vera Lind", "Bank of Riga", "Dr. Holt" or "Dock 41" as one name.
func nameLength(p phrase) int {
	n := 0
	for n < longestName && p.at(n).isName() {
		n++
		joint := p.at(n)
		joins := nameJoiners.has(joint) && !professions.has(p[n-1]) || joint.in(".") && abbreviations.has(p[n-1])
		if joins && p.at(n+1).is(name) || numbersAName(joint, p.at(n+1)) {
			n++
		}
	}
	return n
}

// numbersAName reports whether a number after a name is part of it, rather than a quantity, a date or a time.
func numbersAName(t, next token) bool {
	return t.is(number) && len(t.word) <= 5 && units[next.lemma] == "" && !months.has(next) && !clockTime.MatchString(t.word)
}

// isDescription reports whether p is one adjective, which says what a thing is like and not which it is: "Scottish", "stressful".
func isDescription(p phrase) bool {
	if len(p) != 1 || professions.has(p[0]) {
		return false
	}
	suffixed := hasSuffix(p[0].word, "-made", "-built") || !p[0].is(name) && hasSuffix(p[0].word, "ful", "ous", "ive", "less", "able")
	return suffixed || adjectives.has(p[0])
}

func isStreet(p phrase) bool { return len(p) > 1 && streets.has(p.last()) }

// hasFigure reports whether p gives a quantity, a date or a time.
func hasFigure(p phrase) bool {
	return slices.ContainsFunc(findValues(p), value.isFigure)
}
