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
	// mostMisses is how many hits may find no room before the block counts as full.
	mostMisses = 10
	// alwaysInFull is how many of the best hits are never given in brief.
	alwaysInFull = 3
	// The tokens that a long turn is cut to: at least, if the room allows, and in brief.
	shortestExcerpt, briefExcerpt = 120, 40
)

// pick is a recalled entry that has been given room, perhaps with its text cut.
type pick struct {
	Entry
	cost int
	// spans is nil unless the text was cut.
	spans []digest.Span
}

// states reports whether p is a whole turn that says all that a fact does.
func (p pick) states(fact Entry) bool {
	return fact.drawn() && fact.Source == p.Ref && !p.Outdated && p.spans == nil
}

// selection is the recalled block in the making.
type selection struct {
	*draft
	picks []pick
	// limit is the most tokens of the block, and left what the picks and their headings leave of that.
	limit, left int
	days, ages  map[string]bool
}

// recalled returns a block of the best hits that fit in limit tokens, in the order in which they were said. If not all
// fit, the best get a third of the room, and the rest are given in brief so that more of them do.
func (d *draft) recalled(limit int, contested bool) string {
	s := selection{draft: d, limit: limit, left: limit - overhead(Recalled), days: map[string]bool{}, ages: map[string]bool{}}
	hits := d.candidates(contested)
	bestFactOf, wanted := map[item.Ref]Entry{}, 0
	for _, hit := range slices.Backward(hits) {
		if hit.drawn() {
			bestFactOf[hit.Source] = hit
		} else if wanted <= limit && !d.placed[hit.Ref] {
			wanted += tokens.Estimate(hit.Text)
		}
	}
	misses := 0
	for _, hit := range hits {
		brief := wanted > limit && s.left < limit*2/3 && len(s.picks) >= alwaysInFull
		if fact, ok := bestFactOf[hit.Ref]; ok && brief {
			hit, d.Cut = fact, d.Cut || hit.relevant()
		}
		if s.repeats(hit) || s.take(hit, brief) {
			continue
		}
		d.Cut = d.Cut || hit.relevant()
		misses++
		if misses == mostMisses {
			break
		}
	}
	return s.place()
}

// repeats reports whether the prompt has what an entry says, or will have.
func (s *selection) repeats(e Entry) bool {
	return s.placed[e.Ref] || s.placed[e.Source] || s.said[e.Text] || slices.ContainsFunc(s.picks, func(p pick) bool {
		return p.Ref == e.Ref || p.states(e) || p.Text == e.Text && p.Lead == e.Lead && dayOf(p.At) == dayOf(e.At)
	})
}

// take gives a hit room, whole or cut, and reports whether there was any.
func (s *selection) take(hit Entry, brief bool) bool {
	day, age := dayOf(hit.At), ageOf(hit.At, s.Now)
	left := s.left
	if !s.days[day] {
		left -= tokens.Count(heading(day, age, s.ages[age]))
	}
	most := max(s.limit/6, shortestExcerpt)
	var p pick
	var fits bool
	if brief && hit.Turn {
		if _, short := tokens.Within(hit.line(), briefExcerpt); !short {
			p, fits = s.excerpt(hit, left, briefExcerpt)
		}
	}
	if !fits {
		p, fits = s.whole(hit, left, most)
	}
	if !fits {
		p, fits = s.excerpt(hit, left, most)
	}
	if !fits {
		return false
	}
	s.left = left + s.freedBy(p) - p.cost
	s.picks = append(slices.DeleteFunc(s.picks, func(fact pick) bool { return p.states(fact.Entry) }), p)
	s.days[day], s.ages[age] = true, true
	s.Cut = s.Cut || p.spans != nil && p.relevant()
	return true
}

// freedBy returns the tokens of the facts whose place a turn takes.
func (s *selection) freedBy(turn pick) (freed int) {
	for _, fact := range s.picks {
		if turn.states(fact.Entry) {
			freed += fact.cost
		}
	}
	return freed
}

// whole returns a hit as it is, and whether that takes at most most tokens and fits in left.
func (s *selection) whole(hit Entry, left, most int) (p pick, fits bool) {
	p.Entry = hit
	p.cost, fits = tokens.Within(p.line(), min(left+s.freedBy(p), most))
	return p, fits
}

// excerpt is like whole, for a hit that is cut to its relevant part.
func (s *selection) excerpt(hit Entry, left, most int) (p pick, fits bool) {
	const least, marks = 8, 4
	p.Entry = hit
	p.Text = ""
	room := min(left, most) - tokens.Count(p.line()) - marks
	if room < least {
		return p, false
	}
	span := quote.Excerpt(hit.Text, s.Relevance, room)
	p.Text, p.spans = hit.Text[span.Start:span.End], []digest.Span{span}
	if p.Text == "" || min(left, most) < shortestExcerpt && s.Relevance(p.Text) == 0 {
		return p, false
	}
	if strings.TrimSpace(hit.Text[:span.Start]) != "" {
		p.Text = "… " + p.Text
	}
	if strings.TrimSpace(hit.Text[span.End:]) != "" {
		p.Text += " …"
	}
	p.cost, fits = tokens.Within(p.line(), left)
	return p, fits
}

// place writes the picks in order of time. Their costs were counted apart, so the last may turn out not to fit.
func (s *selection) place() string {
	for ; len(s.picks) > 0; s.picks, s.Cut = s.picks[:len(s.picks)-1], true {
		inOrder := slices.SortedStableFunc(slices.Values(s.picks), func(a, b pick) int {
			return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Ref.Pos, b.Ref.Pos))
		})
		entries := make([]Entry, len(inOrder))
		for i, p := range inOrder {
			entries[i] = p.Entry
		}
		if block := s.dated(Recalled, entries); tokens.Count(block) <= s.limit {
			for _, p := range inOrder {
				s.show(Recalled, p.Entry, p.spans)
			}
			return s.spend(block)
		}
	}
	return ""
}
