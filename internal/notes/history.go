package notes

import (
	"cmp"
	"slices"

	"github.com/lore/lore/internal/item"
)

// History is all the notes of a session in the order of writing, also those that a reflection has rewritten.
type History []*item.Note

// Live returns the notes that no reflection has rewritten, in the order of their turns.
func (h History) Live() (live []*item.Note) {
	rewritten := map[*item.Label]int64{}
	for _, note := range slices.Backward(h) {
		if note.Last <= rewritten[note.Label] {
			continue
		}
		live = append(live, note)
		if isReflection(note) {
			rewritten[note.Label] = note.Last
		}
	}
	slices.SortFunc(live, func(a, b *item.Note) int { return cmp.Or(cmp.Compare(a.First, b.First), cmp.Compare(a.Pos, b.Pos)) })
	return live
}

// Standing returns the history up to the last observation that must stand in for its turns, if at most window tokens are
// to stay raw. As a session grows, the result only grows at its end.
func (h History) Standing(turns []*item.Said, window int) History {
	observed := standing(turns, slices.DeleteFunc(slices.Clone(h), isReflection), window)
	if len(observed) == 0 {
		return nil
	}
	return h[:slices.Index(h, observed[len(observed)-1])+1]
}

func isReflection(note *item.Note) bool { return note.Generation > 0 }
