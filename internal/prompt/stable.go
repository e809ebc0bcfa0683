package prompt

import (
	"hash/maphash"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/lore/lore/internal/fence"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/notes"
	"github.com/lore/lore/internal/tokens"
)

// rules returns the block of all rules, whether or not it fits.
func (d *draft) rules() string {
	var lines strings.Builder
	for _, rule := range d.Rules {
		if !d.said[rule.Text] {
			lines.WriteString(rule.line())
		}
		d.show(Rules, rule, nil)
	}
	return d.spend(fence.Wrap(string(Rules), lines.String()))
}

// notes returns a block for each note. Whenever those so far outgrow the allowance, they are squeezed to a third of it,
// so the result only grows at its end between such reflections, and every worker arrives at the same text.
func (d *draft) notes(standing []*item.Note, allowance int, known *squeezedNotes) string {
	keys := known.keys(standing, allowance)
	var kept []notes.Traced
	next := len(standing)
	for ; next > 0; next-- {
		if squeezed, ok := known.Get(keys[next-1]); ok {
			kept = []notes.Traced{squeezed}
			break
		}
	}
	third := allowance/3 - overhead(Notes)
	size := tokens.Count(noteBlocks(kept...))
	for i := next; i < len(standing); i++ {
		note := notes.Traced{Note: standing[i]}
		if _, ok := tokens.Within(note.Text, third); !ok {
			note = known.alone(note, third)
		}
		kept = append(kept, note)
		if size += tokens.Count(noteBlocks(note)); size > allowance {
			kept = []notes.Traced{notes.Squeeze(kept, nil, third, escapedCount)}
			known.Add(keys[i], kept[0])
			size = tokens.Count(noteBlocks(kept...))
		}
	}
	for _, note := range kept {
		d.showNote(note)
	}
	return d.spend(noteBlocks(kept...))
}

// showNote records the stored notes, or the lines of them, that a note in the prompt is drawn from.
func (d *draft) showNote(note notes.Traced) {
	if note.Origins == nil {
		d.Shown = append(d.Shown, Shown{Section: Notes, Ref: note.Ref})
		return
	}
	d.Cut = true
	for i, origin := range note.Origins {
		if i == 0 || origin.Note != note.Origins[i-1].Note {
			d.Shown = append(d.Shown, Shown{Section: Notes, Ref: origin.Note})
		}
		last := &d.Shown[len(d.Shown)-1]
		last.Spans = append(last.Spans, origin.Span)
	}
}

func noteBlocks(kept ...notes.Traced) string {
	var blocks strings.Builder
	for _, note := range kept {
		blocks.WriteString(fence.Wrap(string(Notes), fence.Escape(note.Text)))
	}
	return blocks.String()
}

// squeezedNotes remembers reflections made for a budget, so that a call's time does not grow with the session.
type squeezedNotes struct {
	*lru.Cache[squeezeKey, notes.Traced]
	seed maphash.Seed
}

// squeezeKey stands for some notes and the size that they had to fit, negated for a note by itself.
type squeezeKey struct {
	notes uint64
	size  int
}

func newSqueezedNotes() *squeezedNotes {
	const capacity = 1024
	cache, _ := lru.New[squeezeKey, notes.Traced](capacity) // Only a size below 1 fails.
	return &squeezedNotes{cache, maphash.MakeSeed()}
}

// keys returns the key of each prefix of standing. Notes never change, so their addresses identify them.
func (s *squeezedNotes) keys(standing []*item.Note, allowance int) []squeezeKey {
	var hash maphash.Hash
	hash.SetSeed(s.seed)
	keys := make([]squeezeKey, len(standing))
	for i, note := range standing {
		maphash.WriteComparable(&hash, note.Ref)
		keys[i] = squeezeKey{hash.Sum64(), allowance}
	}
	return keys
}

// alone squeezes one note that is too large by itself.
func (s *squeezedNotes) alone(note notes.Traced, size int) notes.Traced {
	key := squeezeKey{maphash.Comparable(s.seed, note.Ref), -size}
	squeezed, ok := s.Get(key)
	if !ok {
		squeezed = notes.Squeeze([]notes.Traced{note}, nil, size, escapedCount)
		s.Add(key, squeezed)
	}
	return squeezed
}
