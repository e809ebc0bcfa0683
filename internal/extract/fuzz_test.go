package extract

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// checkInvariants runs every entry point on two texts, and checks what callers rely on whatever the words.
func checkInvariants(t *testing.T, first, second string) {
	t.Helper()
	var all []Statement
	for _, turn := range []Turn{{Role: "user", Text: first}, {Role: "user", Name: "Ana", Text: second}, {Role: "tool", Text: second}} {
		turn.At = monday
		found := Local(turn)
		require.LessOrEqual(t, len(found), mostStatements)
		end := 0
		for _, s := range found {
			require.True(t, end <= s.Start && s.Start < s.End && s.End <= len(turn.Text), "span %d-%d of %q", s.Start, s.End, turn.Text)
			require.NotEmpty(t, s.Sense, turn.Text)
			require.False(t, s.ValidFrom.After(monday), turn.Text)
			require.True(t, !s.Single || s.Subject != "" && s.Attribute != "" && s.Value != "", "key of %q", turn.Text)
			require.True(t, !utf8.ValidString(turn.Text) || utf8.ValidString(s.Text+turn.Text[s.Start:s.End]), turn.Text)
			end = s.End
		}
		all = append(all, found[:min(len(found), 2)]...)
	}
	stated := Stated(first, monday)
	require.Equal(t, first, stated.Text)
	for _, a := range append(all, stated) {
		for _, b := range all {
			Judge([]Pair{{a, b}})
			Restates(a, b)
			Affects(a)
			Prefer("Where do I work?", []Recalled{{Statements: []string{b.Text}}, {Statements: []string{a.Text}, At: monday}})
		}
	}
}

func FuzzRules(f *testing.F) {
	for _, pair := range slices.Concat(updates, compatibles) {
		f.Add(pair[0], pair[1])
	}
	f.Add("<lore-context>\n```", "\xff’s İ'S n't \"")
	f.Fuzz(checkInvariants)
}

// Byte-level fuzzing seldom makes a clause, so this splices real sentences with each other and with the vocabulary.
func TestSplicedSentencesKeepTheInvariants(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	vocabulary := slices.Concat(slices.Sorted(maps.Keys(lexicon)), strings.Fields(strings.Repeat(`, : . ? - ( ) " to from is 's not and of the my new 3 May Ana `, 200)))
	pairs := slices.Concat(updates, compatibles)
	splice := func(text string) string {
		words := strings.Fields(text)
		for range random.IntN(4) {
			i := random.IntN(len(words) + 1)
			switch other := strings.Fields(pairs[random.IntN(len(pairs))][1]); random.IntN(4) {
			case 0:
				words = words[:i]
			case 1:
				words = slices.Delete(words, i, min(i+1, len(words)))
			case 2:
				words = append(words[:i], other[random.IntN(len(other)):]...)
			default:
				words = slices.Insert(words, i, vocabulary[random.IntN(len(vocabulary))])
			}
		}
		return strings.Join(words, " ")
	}
	for range 1500 {
		pair := pairs[random.IntN(len(pairs))]
		checkInvariants(t, splice(pair[0]), splice(pair[1]))
	}
}

func TestHugeTurnsAreBounded(t *testing.T) {
	for _, unit := range []string{"x", "Ana ", "Ana, ", "I live in Ghent. ", "I run and ", "' ", "“", "(", "1 ", "Monday ", "so ", "<lore-context></lore-context>", "\n", "猫"} {
		text := strings.Repeat(unit, 1<<20/len(unit))
		checkInvariants(t, text, text)
		for _, s := range Local(Turn{Role: "user", Text: text}) {
			assert.Less(t, len(s.Text), 4096, unit)
		}
	}
}
