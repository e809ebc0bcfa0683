package prompt

import (
	"sort"

	"github.com/lore/lore/internal/fence"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/notes"
	"github.com/lore/lore/internal/notes/digest"
	"github.com/lore/lore/internal/tokens"
)

// conversation fills the room that is left with the open turns: the latest word for word, and those before condensed.
func (d *draft) conversation(open []*item.Said) string {
	raw := len(open)
	if d.cost(open, d.room+1) > d.room {
		raw, d.Cut = d.keptRaw(open), true
	}
	older, latest := open[:len(open)-raw], open[len(open)-raw:]
	block := d.spend(d.verbatim(latest))
	earlier := d.condensed(older, latest)
	for _, turn := range latest {
		d.Shown = append(d.Shown, Shown{Section: Latest, Ref: turn.Ref})
	}
	return earlier + block
}

// keptRaw returns how many of the last turns stay word for word when not all can.
func (d *draft) keptRaw(open []*item.Said) int {
	// A token of digest tells more than a raw one, so the digest is served first, up to a quarter of what it condenses.
	const plenty = 600
	size := 0
	for _, turn := range open {
		size += tokens.Estimate(turn.Text)
	}
	limit := max(d.room/8, d.room-min(size/4, max(plenty, d.room/4)))
	candidates := len(notes.Newest(open, 2*limit))
	if raw := sort.Search(candidates, func(n int) bool { return d.cost(open[len(open)-n-1:], limit+1) > limit }); raw > 0 {
		return raw
	}
	// The newest turn is what the model must answer. Only a tool's output gives way to the turns before it.
	newest := open[len(open)-1:]
	limit = d.room
	if newest[0].Role == "tool" && len(open) > 1 {
		limit /= 3
	}
	if d.cost(newest, limit+1) <= limit {
		return 1
	}
	return 0
}

func (d *draft) verbatim(turns []*item.Said) string {
	entries := make([]Entry, len(turns))
	for i, turn := range turns {
		entries[i] = Entry{Lead: notes.Speaker(turn), Text: turn.Text, At: turn.At}
	}
	return d.dated(Latest, entries)
}

// cost returns the tokens that turns take word for word, or most if that is less.
func (d *draft) cost(turns []*item.Said, most int) int {
	if cost, ok := tokens.Within(d.verbatim(turns), most); ok {
		return cost
	}
	return most
}

// condensed returns a digest of older turns in all the room that is left.
func (d *draft) condensed(older, latest []*item.Said) string {
	if len(older) == 0 {
		return ""
	}
	scores := map[item.Ref]float64{}
	for _, e := range d.Recalled {
		scores[e.Ref] = e.Score
	}
	req := digest.Request{Query: d.Query, Budget: d.room - overhead(Earlier), Count: escapedCount}
	for i, turn := range older {
		const halfLife, floor = 8, 0.2
		passage := notes.Passage(turn)
		passage.Weight *= max(digest.Fade(len(older)-i, halfLife, floor), scores[turn.Ref])
		req.Passages = append(req.Passages, passage)
	}
	for _, turn := range latest {
		req.Shown = append(req.Shown, notes.Passage(turn))
	}
	condensed := digest.Condense(req)
	for _, line := range condensed.Lines {
		d.Shown = append(d.Shown, Shown{Earlier, older[line.Passage].Ref, line.Spans})
	}
	return d.spend(fence.Wrap(string(Earlier), fence.Escape(condensed.Text)))
}
