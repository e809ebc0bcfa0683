// Package secrets masks the credentials in text before it is stored or sent to a model.
package secrets

import (
	"cmp"
	"slices"
	"strings"
)

const markerPrefix = "[secret:"

// Mask replaces each credential in text by a marker that names its kind, such as [secret:github-pat].
// It leaves every other byte as it is, and masking its result changes nothing. It is safe for concurrent use.
func Mask(text string) string {
	for {
		found := find(text)
		if len(found) == 0 {
			return text
		}
		text = replace(text, found) // this can bring a label and a value within reach of each other
	}
}

// MaskValue is Mask for a value that is kept apart from its name. Away from that, a password looks like any word.
func MaskValue(name, value string) string {
	opening := `"` + name + `": "`
	masked, intact := strings.CutPrefix(Mask(opening+value+`"`), opening)
	if !intact {
		return Mask(value)
	}
	return strings.TrimSuffix(masked, `"`)
}

// stretch is a half-open range of bytes.
type stretch struct{ start, end int }

type finding struct {
	stretch
	rule int
}

// find runs each rule over only the stretches of text near its keywords, and over no byte twice.
func find(text string) []finding {
	words := oddWords(text)
	if len(words) == 0 {
		return nil
	}
	book := loadRules()
	var found []finding
	open := map[int]stretch{}
	search := func(rule int, window stretch) {
		for _, secret := range book.rules[rule].find(text, window) {
			found = append(found, finding{secret, rule})
		}
	}
	book.keywords.Walk(lowerASCII(text), func(last, length, keyword int64) bool {
		hit := stretch{int(last - length + 1), int(last + 1)}
		for _, rule := range book.rulesOf[keyword] {
			window, ok := book.rules[rule].window(hit, words, len(text))
			if !ok {
				continue
			}
			if before, ok := open[rule]; ok && window.start <= before.end {
				window = stretch{min(before.start, window.start), max(before.end, window.end)}
			} else if ok {
				search(rule, before)
			}
			open[rule] = window
		}
		return true
	})
	for rule, window := range open {
		search(rule, window)
	}
	return found
}

// replace writes one marker for each run of overlapping findings, named after the earliest and most specific.
func replace(text string, found []finding) string {
	slices.SortFunc(found, func(a, b finding) int { return cmp.Or(a.start-b.start, a.rule-b.rule) })
	var masked strings.Builder
	done := 0
	for _, f := range found {
		if f.start >= done {
			masked.WriteString(text[done:f.start] + markerPrefix + loadRules().rules[f.rule].ID + "]")
		}
		done = max(done, f.end)
	}
	masked.WriteString(text[done:])
	return masked.String()
}

// shortestOddWord is the length below which a word cannot be or hold a credential.
const shortestOddWord = 8

// oddWords returns the runs between spaces that are not plain words: they have a digit, an inner capital or an inner mark.
// Most chat has none, and then the rules are not even loaded.
func oddWords(text string) []stretch {
	var words []stretch
	for start, i := 0, 0; i <= len(text); i++ {
		if i < len(text) && text[i] > ' ' {
			continue
		}
		if i-start >= shortestOddWord && isOdd(text[start:i]) {
			words = append(words, stretch{start, i})
		}
		start = i + 1
	}
	return words
}

func isOdd(word string) bool {
	inner := strings.TrimRight(word[1:], `.,:;!?)"'*`)
	return strings.ContainsFunc(inner, func(c rune) bool { return c < 'a' && c != '\'' })
}

// lowerASCII keeps every offset, which strings.ToLower does not.
func lowerASCII(text string) []byte {
	lower := []byte(text)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return lower
}
