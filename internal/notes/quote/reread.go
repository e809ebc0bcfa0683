package quote

import (
	"context"
	"slices"
	"strings"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/model"
	"github.com/lore/lore/internal/notes/digest"
	"github.com/lore/lore/internal/terms"
	"github.com/lore/lore/internal/tokens"
)

const (
	mostPassages = 20
	// shortestQuote is the fewest tokens that a long turn is cut to, if the budget allows.
	shortestQuote = 150
)

// Hit is a turn that a search found.
type Hit struct {
	Turn *item.Said
	// Stretch is the turn with up to Around of its neighbours on each side, in order.
	Stretch  []*item.Said
	Score    float64
	Why      string
	Outdated bool
}

// Passage is an exact quotation.
type Passage struct {
	Hit
	digest.Span
}

// Text returns the quoted words.
func (p Passage) Text() string { return of(p.Turn.Text, p.Span) }

// Request is one rereading.
type Request struct {
	Query     string
	Relevance Relevance
	// Hits are best first.
	Hits []Hit
	// Budget bounds the tokens of all passages together.
	Budget int
	// Wait runs the model's part of the work, which does not call Relevance.
	Wait func(work func())
}

// Reread returns quotations that answer the query, best first, and the later first where they may conflict.
// With a chat model, that model picks them from the stretches around the best hits. If it fails, its error comes
// with the quotations that there would be without it.
func Reread(ctx context.Context, chat model.Chat, req Request) ([]Passage, error) {
	var found []Passage
	for _, hit := range req.Hits[:min(len(req.Hits), mostPassages)] {
		// When no hit is good, half the best score will do.
		if Lift(hit.Turn.Text, hit.Score, req.Relevance) >= min(Relevant, req.Hits[0].Score/2) {
			found = append(found, Passage{hit, digest.Span{End: len(hit.Turn.Text)}})
		}
	}
	var err error
	if chat != nil {
		var quoted []Passage
		if quoted, err = read(ctx, chat, req, stretches(found)); err == nil {
			found = quoted
		}
	}
	return laterFirst(fit(found, req), req.Relevance), err
}

// fit cuts the passages to the budget, and drops those that repeat another or find no room.
func fit(found []Passage, req Request) (kept []Passage) {
	left := req.Budget
	for _, p := range found {
		part := Excerpt(p.Text(), req.Relevance, min(left, max(req.Budget/4, shortestQuote)))
		cut := part.End-part.Start < p.End-p.Start
		p.Span = digest.Span{Start: p.Start + part.Start, End: p.Start + part.End}
		if strings.TrimSpace(p.Text()) == "" || cut && len(kept) > 0 && req.Relevance(p.Text()) == 0 {
			continue
		}
		if !slices.ContainsFunc(kept, func(k Passage) bool { return k.Turn == p.Turn && k.Start < p.End && p.Start < k.End }) {
			kept, left = append(kept, p), left-tokens.Count(p.Text())
		}
	}
	return kept
}

// laterFirst moves each passage ahead of the first that it overrules.
func laterFirst(passages []Passage, relevance Relevance) (ordered []Passage) {
	for _, p := range passages {
		place := slices.IndexFunc(ordered, func(earlier Passage) bool { return overrules(p, earlier, relevance) })
		if place < 0 {
			place = len(ordered)
		}
		ordered = slices.Insert(ordered, place, p)
	}
	return ordered
}

// overrules reports whether p came after another passage, and either that one is known to be outdated, or p answers the
// query as well and in much the same words.
func overrules(p, other Passage, relevance Relevance) bool {
	later := p.Turn.At.After(other.Turn.At) || p.Turn.At.Equal(other.Turn.At) && p.Turn.Pos > other.Turn.Pos
	if !later || p.Outdated && !other.Outdated {
		return false
	}
	const asWell = 0.95
	if !sharesWords(p.Text(), other.Text()) {
		return false
	}
	return other.Outdated || p.Turn.Role == other.Turn.Role && relevance.best(p.Text()) >= asWell*relevance.best(other.Text())
}

// sharesWords reports whether half the words of the shorter text are in the longer.
func sharesWords(a, b string) bool {
	few, many := terms.Words(a), terms.Words(b)
	if len(few) > len(many) {
		few, many = many, few
	}
	slices.Sort(many)
	common := 0
	for _, word := range few {
		if _, found := slices.BinarySearch(many, word); found {
			common++
		}
	}
	return 2*common >= len(few)
}
