package team

import (
	"slices"
	"strings"

	"github.com/lore/lore/internal/terms"
)

var (
	// filler can come and go without changing what a statement claims.
	filler = []string{"the", "a", "an", "really", "currently", "also", "still", "actually", "indeed"}
	// openers begin a phrase that says the same at either end of a sentence.
	openers = []string{"on", "in", "at", "during", "every", "each", "since", "for", "after", "before", "when", "if"}
	// copulas say the same whichever of their sides comes first.
	copulas = []string{"is", "are", "was", "were"}
)

// longestRewording bounds the words of the statements that are compared.
const longestRewording = 64

// wording returns who spoke, and the words without their case, punctuation and filler. A lone capital is a name: "plan A".
func wording(text string) (speaker string, words []string) {
	if name, rest, said := strings.Cut(text, ": "); said {
		speaker, text = terms.Fold(name), rest
	}
	for i, field := range strings.Fields(text) {
		field = strings.TrimRight(strings.Trim(field, `,;"“”()`), ".!")
		if word := terms.Fold(field); word != "" && (!slices.Contains(filler, word) || field == "A" && i > 0) {
			words = append(words, word)
		}
	}
	return speaker, words
}

// Reworded reports whether two statements differ only in filler, in a phrase that moved to the front, or in the order of
// the sides of "is". It compares structure and not likeness: a correction looks like its target, and must not be merged.
func Reworded(a, b string) bool {
	speakerA, x := wording(a)
	speakerB, y := wording(b)
	if speakerA != speakerB || len(x) != len(y) || len(x) < 3 || len(x) > longestRewording {
		return false
	}
	return slices.Equal(x, y) || rearranged(x, y) || rearranged(y, x)
}

func rearranged(x, y []string) bool {
	for i, word := range x {
		if slices.Contains(openers, word) && slices.Equal(slices.Concat(x[i:], x[:i]), y) ||
			slices.Contains(copulas, word) && slices.Equal(slices.Concat(x[i+1:], x[i:i+1], x[:i]), y) {
			return true
		}
	}
	return false
}
