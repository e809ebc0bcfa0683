package digest

import (
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lore/lore/internal/terms"
)

// kind sorts words by how hard they are to do without. Nobody can guess an identifier.
type kind int

const (
	plain  kind = iota
	name        // capitalised
	symbol      // a name from a program, such as in_transit
	number
	clock // a time of day, or a timestamp
	amount
	date
	identifier
)

var (
	isoDate   = regexp.MustCompile(`^\d{4}-\d\d-\d\d$|^\d\d?[/.]\d\d?[/.]\d{4}$`)
	timeOfDay = regexp.MustCompile(`\d:\d\d`)
	// quantity also matches a number with a short unit or ending, such as 5kg and 21st.
	quantity  = regexp.MustCompile(`^[-+]?\d[\d,.]*([a-z]{1,3}|%)?$`)
	idKey     = regexp.MustCompile(`(^|[_.-])(id|ID|uuid|sku|ref|key)s?$|[a-z]I[dD]s?$`)
	amountKey = regexp.MustCompile(`(?i)amount|price|cost|total|balance`)
)

// kindOf classifies a word, which may be the value of a key.
func kindOf(key, word string) kind {
	const shortestCode, shortestSerial = 5, 6
	first, _ := utf8.DecodeRuneInString(word)
	digits := strings.ContainsFunc(word, unicode.IsDigit)
	switch {
	case word == "" || word == "null" || strings.Contains(word, " "):
		return plain
	case key != "" && idKey.MatchString(key):
		return identifier
	case !digits && len(word) >= shortestCode && strings.Trim(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == "":
		return identifier
	case !digits && strings.ContainsAny(word, "@/") && strings.Contains(word, "."):
		return identifier
	case !digits && strings.Contains(word, "_"):
		return symbol
	case !digits && unicode.IsUpper(first):
		return name
	case !digits:
		return plain
	case isoDate.MatchString(word):
		return date
	case timeOfDay.MatchString(word):
		return clock
	case unicode.Is(unicode.Sc, first):
		return amount
	case !quantity.MatchString(word):
		return identifier
	case amountKey.MatchString(key):
		return amount
	case len(word) >= shortestSerial && strings.Trim(word, "0123456789") == "":
		return identifier
	default:
		return number
	}
}

// wordsOf yields the words of text that carry meaning. A value such as "ana@example.org" or "$1,200.50" is one word.
func wordsOf(text string) iter.Seq[string] {
	apart := func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(`()[]{}<>"=|;`, r)
	}
	return func(yield func(string) bool) {
		for chunk := range strings.FieldsFuncSeq(text, apart) {
			chunk = strings.Trim(chunk, ".,:!?'`*#")
			if strings.ContainsAny(chunk, "0123456789_@/") && !strings.ContainsFunc(chunk, isIdeograph) {
				if !yield(chunk) {
					return
				}
				continue
			}
			for _, word := range terms.Split(chunk) {
				if !terms.IsStop(strings.ToLower(word)) && !yield(word) {
					return
				}
			}
		}
	}
}

func isIdeograph(r rune) bool {
	return r > unicode.MaxASCII && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}
