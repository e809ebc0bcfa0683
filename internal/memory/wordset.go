package memory

import (
	"maps"
	"slices"
	"strings"

	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/terms"
)

// wordSet holds folded words, none of them a stop word.
type wordSet map[string]bool

// addBut adds the words of a text that another lacks.
func (w wordSet) addBut(text, other string) {
	spared := terms.Words(other)
	for _, word := range terms.Words(text) {
		if !slices.Contains(spared, word) {
			w[word] = true
		}
	}
}

// drop removes the words of a text.
func (w wordSet) drop(text string) {
	for _, word := range terms.Words(text) {
		delete(w, word)
	}
}

// allIn reports whether the set has words, and a text has them all.
func (w wordSet) allIn(text string) bool {
	lacking := maps.Clone(w)
	lacking.drop(text)
	return len(w) > 0 && len(lacking) == 0
}

// count is how many of a text's words are in the set.
func (w wordSet) count(text string) int {
	return len(slices.DeleteFunc(terms.Words(text), func(word string) bool { return !w[word] }))
}

// blank puts a gap in place of each run of non-spaces that holds one of the words.
func (w wordSet) blank(text string) string {
	fields, changed := strings.Fields(text), false
	for i, field := range fields {
		if w.count(field) > 0 {
			fields[i], changed = ledger.Gap, true
		}
	}
	if !changed {
		return text
	}
	return strings.Join(fields, " ")
}
