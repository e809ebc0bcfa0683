package notes

import (
	"context"
	"strings"
	"time"

	"github.com/lore/lore/internal/fence"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/model"
	"github.com/lore/lore/internal/notes/digest"
	"github.com/lore/lore/internal/tokens"
)

const (
	// compression is how many times smaller a note is than its turns.
	compression = 4
	// smallestNote leaves room for a sentence or two, however little a label said in a stretch.
	smallestNote = 60
	// largestReading is the most tokens of turns that a model is given. More are condensed to that first.
	largestReading = 3000
)

// Outcome is what the Observer or the Reflector wrote. The notes have no id or position yet.
type Outcome struct {
	Notes []*item.Note
	// Rejected counts the model's answers that were not fit to keep.
	Rejected int
}

// Observe writes the notes of one stretch: one for each label in it, so that no note mixes scopes. Each has the whole
// stretch as its range. chat may be nil. If it gives nothing fit to keep, the note is written as if it were.
func Observe(ctx context.Context, chat model.Chat, stretch []*item.Said) (Outcome, error) {
	var outcome Outcome
	for _, turns := range byLabel(stretch, func(t *item.Said) string { return t.Key }) {
		passages, size := make([]digest.Passage, len(turns)), 0
		for i, turn := range turns {
			passages[i], size = Passage(turn), size+sizeOf(turn)
		}
		budget := min(max(size/compression, smallestNote), largestReading/compression)
		var text string
		if chat != nil && size > 2*smallestNote {
			written, rejected, err := write(ctx, chat, observerInstructions, reading(passages, size), turns[0].At, budget, size/2)
			if err != nil {
				return Outcome{}, err
			}
			text, outcome.Rejected = written, outcome.Rejected+rejected
		}
		if text == "" {
			text = condense(passages, budget)
		}
		outcome.Notes = append(outcome.Notes, &item.Note{
			Record:   item.Record{Label: turns[0].Label, Text: text},
			Session:  turns[0].Session,
			First:    stretch[0].Pos,
			Last:     stretch[len(stretch)-1].Pos,
			At:       turns[0].At,
			Priority: turns[0].Scope.Importance(),
		})
	}
	return outcome, nil
}

func condense(passages []digest.Passage, budget int) string {
	return digest.Condense(digest.Request{Passages: passages, Budget: budget, Count: tokens.Estimate}).Text
}

// reading writes out turns of that size for a model.
func reading(passages []digest.Passage, size int) string {
	if size > largestReading {
		return fence.Wrap("turns", fence.Escape(condense(passages, largestReading)))
	}
	var lines strings.Builder
	for _, p := range passages {
		lines.WriteString(p.At.Format(time.DateOnly) + " " + p.Speaker + ": " + p.Text + "\n")
	}
	return fence.Wrap("turns", fence.Escape(lines.String()))
}

// byLabel groups items by the key of their label, in order of first appearance.
func byLabel[T any](items []T, key func(T) string) (groups [][]T) {
	places := map[string]int{}
	for _, it := range items {
		place, seen := places[key(it)]
		if !seen {
			place, groups = len(groups), append(groups, nil)
			places[key(it)] = place
		}
		groups[place] = append(groups[place], it)
	}
	return groups
}
