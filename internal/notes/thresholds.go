// Package notes keeps a long session small. The Observer turns older turns into notes, and the Reflector rewrites the
// notes when they grow. Both work with no model. Neither changes a turn.
package notes

import (
	"sort"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/tokens"
)

// Thresholds are in estimated tokens.
type Thresholds struct {
	// ObserveAt is the most raw turns that a context shows. Notes stand in for those before them.
	ObserveAt int
	// ReflectAt is the size at which those notes are rewritten.
	ReflectAt int
}

// Stretch is how much of a session one observation covers.
func (t Thresholds) Stretch() int {
	const largest = 1000
	return min(t.ObserveAt/2, largest)
}

// Lead is how long a session grows before it is first observed. It is well under ObserveAt, so notes are ready before
// they are needed, and over the length of most sessions, which never need any.
func (t Thresholds) Lead() int {
	return max(t.ObserveAt/5, t.Stretch())
}

// Due returns the complete stretches of turns that no note covers yet.
func (t Thresholds) Due(turns []*item.Said, written []*item.Note) (stretches [][]*item.Said) {
	open := Uncovered(turns, written)
	total, size, start := 0, 0, 0
	for i, turn := range open {
		n := sizeOf(turn)
		total, size = total+n, size+n
		if size >= t.Stretch() {
			stretches = append(stretches, open[start:i+1])
			size, start = 0, i+1
		}
	}
	if len(written) == 0 && total < t.Lead() {
		return nil
	}
	return stretches
}

// Uncovered returns the turns after the last note. Notes leave no gap, so they cover every turn before these.
func Uncovered(turns []*item.Said, written []*item.Note) []*item.Said {
	if len(written) == 0 {
		return turns
	}
	last := written[len(written)-1].Last
	return turns[sort.Search(len(turns), func(i int) bool { return turns[i].Pos > last }):]
}

// standing returns the notes that must stand in for their turns if at most window tokens are to stay raw. The newest turn
// always stays raw.
func standing(turns []*item.Said, written []*item.Note, window int) []*item.Note {
	if len(written) == 0 {
		return nil
	}
	older := len(turns) - len(Newest(turns, window))
	if older == 0 {
		return nil
	}
	edge, newest := turns[older-1].Pos, turns[len(turns)-1].Pos
	return written[:sort.Search(len(written), func(i int) bool { return written[i].First > edge || written[i].Last >= newest })]
}

// Newest returns the last turns that together fit in limit tokens.
func Newest(turns []*item.Said, limit int) []*item.Said {
	for i := len(turns) - 1; i >= 0; i-- {
		limit -= sizeOf(turns[i])
		if limit < 0 {
			return turns[i+1:]
		}
	}
	return turns
}

// MostTurns is more turns than can fit in that many tokens.
func MostTurns(limit int) int {
	return limit/speakerTokens + 1
}

const speakerTokens = 2

// sizeOf estimates a turn's tokens, with its speaker's.
func sizeOf(turn *item.Said) int {
	return speakerTokens + tokens.Estimate(turn.Name) + tokens.Estimate(turn.Text)
}

// Size estimates the tokens of notes.
func Size(written []*item.Note) (total int) {
	for _, note := range written {
		total += tokens.Estimate(note.Text)
	}
	return total
}
