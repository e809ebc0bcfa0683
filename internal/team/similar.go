package team

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/lore/lore/internal/terms"
)

const (
	// closeTasks is the largest cosine distance at which advice for one type of task is given for another.
	closeTasks = 0.2
	// comparedTasks bounds the known types that an unknown one is compared with. The most tried come first.
	comparedTasks = 256
)

// SimilarTask returns the type of task that is closest in meaning to an unknown one, or "" if none is close. tries counts the
// attempts at each known type. Types whose numbers differ are never close. embed returns nil if it cannot.
func SimilarTask(task string, tries map[string]int, embed func([]string) [][]float32) (closest string) {
	known := slices.SortedFunc(maps.Keys(tries), func(a, b string) int { return cmp.Or(tries[b]-tries[a], cmp.Compare(a, b)) })
	known = slices.DeleteFunc(known, func(other string) bool { return !slices.Equal(numbers(other), numbers(task)) })
	known = known[:min(comparedTasks, len(known))]
	if len(known) == 0 {
		return ""
	}
	texts := []string{spaced(task)}
	for _, other := range known {
		texts = append(texts, spaced(other))
	}
	vectors, nearest := embed(texts), closeTasks
	for i := 1; i < len(vectors); i++ {
		if distance := Distance(vectors[0], vectors[i]); distance < nearest {
			closest, nearest = known[i-1], distance
		}
	}
	return closest
}

func numbers(task string) []string {
	return strings.FieldsFunc(task, func(r rune) bool { return !unicode.IsDigit(r) })
}

// spaced returns the words of a text one space apart, so "book_flight" is two. A text with none stays as it is.
func spaced(text string) string {
	var words []string
	for _, word := range terms.Split(text) {
		words = append(words, word)
	}
	return cmp.Or(strings.Join(words, " "), text)
}
