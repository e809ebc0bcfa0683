package notes

import (
	"strings"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/notes/digest"
	"github.com/lore/lore/internal/terms"
)

// Traced is a note that knows where its lines came from.
type Traced struct {
	*item.Note
	// Origins has an entry for each line of a squeezed note, dates apart. It is nil for a note that is as it was stored.
	Origins []Origin
}

// Origin is a line of a stored note.
type Origin struct {
	Note item.Ref
	digest.Span
}

// Squeeze condenses notes into one of the next generation, with no model. It squeezes the oldest hardest, and leaves
// out the stale sentences.
func Squeeze(old []Traced, stale []string, budget int, count func(string) int) Traced {
	first, last := old[0], old[len(old)-1]
	merged := &item.Note{Session: last.Session, First: first.First, Last: last.Last, At: first.At, Priority: last.Priority}
	req := digest.Request{Budget: budget, Count: count, Obsolete: among(stale)}
	var origins []Origin
	for _, note := range old {
		passages, places := lines(note.Note)
		req.Passages, origins = append(req.Passages, passages...), append(origins, note.Origins...)
		if note.Origins == nil {
			for _, place := range places {
				origins = append(origins, Origin{note.Ref, place})
			}
		}
		merged.Generation = max(merged.Generation, note.Generation+1)
	}
	for i := range req.Passages {
		const oldest = 0.5
		req.Passages[i].Weight *= oldest + (1-oldest)*float64(i+1)/float64(len(req.Passages))
	}
	condensed := digest.Condense(req)
	merged.Text = condensed.Text
	squeezed := Traced{merged, make([]Origin, len(condensed.Lines))}
	for i, line := range condensed.Lines {
		squeezed.Origins[i] = origins[line.Passage]
	}
	return squeezed
}

// among reports whether a sentence has the same words as one of some others.
func among(sentences []string) func(string) bool {
	if len(sentences) == 0 {
		return nil
	}
	wording := func(sentence string) string {
		var words []string
		for _, word := range terms.Split(sentence) {
			words = append(words, terms.Fold(word))
		}
		return strings.Join(words, " ")
	}
	known := make(map[string]bool, len(sentences))
	for _, sentence := range sentences {
		known[wording(sentence)] = true
	}
	return func(sentence string) bool { return known[wording(sentence)] }
}
