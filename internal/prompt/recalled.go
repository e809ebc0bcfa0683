package prompt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/notes/digest"
	"github.com/lore/lore/internal/notes/quote"
	"github.com/lore/lore/internal/tokens"
)

const (
	// lifted is how many of the best hits are read sentence by sentence if they are long.
	lifted = 20
	// mostMisses is how many hits may find no room before the block counts as full.
	mostMisses = 10
	// plausible is the part of the best score from which a hit may fill room that nothing else wants.
	plausible = 0.25
	// shortestExcerpt is the fewest tokens that a long turn is cut to, if the room allows.
	shortestExcerpt = 120
)

// pick is a recalled entry that has been given room, perhaps with its text cut.
type pick struct {
	Entry
	cost int
	// spans is nil unless the text was cut.
	spans []digest.Span
}

// states reports whether p is a turn that a fact was drawn from.
func (p pick) states(fact pick) bool { return slices.Contains(fact.Sources, p.Ref) }

// recalled returns a block of the best hits that fit in limit tokens, in the order in which they were said.
// With a conversation to make room for, only relevant hits count.
func (d *draft) recalled(limit int, contested bool) string {
	var picks []pick
	left := limit - overhead(Recalled)
	days := map[day]bool{}
	candidates := d.candidates(contested)
	factOf := map[item.Ref]pick{}
	for _, p := range slices.Backward(candidates) {
		for _, turn := range p.Sources {
			factOf[turn] = p
		}
	}
	misses := 0
	for _, p := range candidates {
		if misses == mostMisses {
			break
		}
		// Once the best hits have half the room, a fact stands in for its turn, so that more of the rest fit.
		if fact, ok := factOf[p.Ref]; ok && left < limit/2 {
			p = fact
		}
		if d.repeats(p.Entry, picks) {
			continue
		}
		head := 0
		if !days[dayOf(p.At)] {
			head = tokens.Count(heading(p.At, d.Now))
		}
		// A turn that is shown whole takes the place of the facts drawn from it.
		drawn := func(fact pick) bool { return p.Remark == "" && p.states(fact) }
		freed := 0
		for _, fact := range picks {
			if drawn(fact) {
				freed += fact.cost
			}
		}
		most := max(limit/6, shortestExcerpt)
		if cost, whole := tokens.Within(p.line(), min(left+freed-head, most)); whole {
			p.cost, picks, left = cost, slices.DeleteFunc(picks, drawn), left+freed
		} else if fits := d.shorten(&p, left-head, most); !fits {
			d.Cut, misses = d.Cut || p.Score >= quote.Relevant, misses+1
			continue
		}
		picks, left = append(picks, p), left-head-p.cost
		days[dayOf(p.At)] = true
	}
	return d.place(picks, limit)
}

// candidates orders the hits: the relevant ones by priority, then the rest.
func (d *draft) candidates(contested bool) (picks []pick) {
	for i, e := range d.Recalled {
		if i < lifted {
			e.Score = quote.Lift(e.Text, e.Score, d.Relevance)
		}
		if e.Score >= quote.Relevant || !contested && e.Score >= plausible*d.Recalled[0].Score {
			picks = append(picks, pick{Entry: e})
		}
	}
	standing := func(p pick) int {
		if p.Score < quote.Relevant {
			return -1
		}
		return p.Priority
	}
	slices.SortStableFunc(picks, func(a, b pick) int { return cmp.Compare(standing(b), standing(a)) })
	return picks
}

// repeats reports whether the prompt has what an entry says, or will have.
func (d *draft) repeats(e Entry, picks []pick) bool {
	if d.placed[e.Ref] || d.said[e.Text] || slices.ContainsFunc(e.Sources, func(turn item.Ref) bool { return d.placed[turn] }) {
		return true
	}
	return slices.ContainsFunc(picks, func(p pick) bool {
		return p.Ref == e.Ref || p.Text == e.Text && p.Lead == e.Lead && dayOf(p.At) == dayOf(e.At) ||
			p.Remark == "" && p.spans == nil && slices.Contains(e.Sources, p.Ref)
	})
}

// shorten cuts a long entry to its relevant part, and reports whether that fits in left tokens.
func (d *draft) shorten(p *pick, left, most int) bool {
	const least, marks = 8, 4
	frame := p.Entry
	frame.Text = ""
	room := min(left, most) - tokens.Count(frame.line()) - marks
	if room < least {
		return false
	}
	span := quote.Excerpt(p.Text, d.Relevance, room)
	part := p.Text[span.Start:span.End]
	if part == "" || left < most && d.Relevance(part) == 0 {
		return false
	}
	if strings.TrimSpace(p.Text[:span.Start]) != "" {
		part = "… " + part
	}
	if strings.TrimSpace(p.Text[span.End:]) != "" {
		part += " …"
	}
	p.Text, p.spans = part, []digest.Span{span}
	d.Cut = d.Cut || p.Score >= quote.Relevant
	var fits bool
	p.cost, fits = tokens.Within(p.line(), left)
	return fits
}

// place writes the picks in order of time. Their costs were counted apart, so the last may turn out not to fit.
func (d *draft) place(picks []pick, limit int) string {
	for ; len(picks) > 0; picks, d.Cut = picks[:len(picks)-1], true {
		inOrder := slices.SortedStableFunc(slices.Values(picks), func(a, b pick) int {
			return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Ref.Pos, b.Ref.Pos))
		})
		entries := make([]Entry, len(inOrder))
		for i, p := range inOrder {
			entries[i] = p.Entry
		}
		if block := d.dated(Recalled, entries); tokens.Count(block) <= limit {
			for _, p := range inOrder {
				d.show(Recalled, p.Entry, p.spans)
			}
			return d.spend(block)
		}
	}
	return ""
}
