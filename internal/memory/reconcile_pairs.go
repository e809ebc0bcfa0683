package memory

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lore/lore/internal/extract"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// neighbours is how many similar statements each new one is judged against.
const neighbours = 10

// pair is two statements for a judge. cause is the one being reconciled.
type pair struct{ newer, older, cause *item.Stated }

func pairOf(cause, other *item.Stated) pair {
	order := cmp.Or(other.ValidFrom.Compare(cause.ValidFrom), other.Recorded.Compare(cause.Recorded), cmp.Compare(other.Pos, cause.Pos))
	if order > 0 {
		return pair{newer: other, older: cause, cause: cause}
	}
	return pair{newer: cause, older: other, cause: cause}
}

// pairs returns the statements, similar or of the same area of life, that one may end, repeat or be ended by.
// Two of the same batch are paired once.
func (s *Service) pairs(v *view.View, statement *item.Stated, batch []*item.Stated, policies policies) (pairs []pair) {
	audience := v.Through(view.Lens{Actor: audienceOf(v.Place, statement.Label)})
	others := s.similar(v, statement, neighbours)
	for _, area := range extract.Affects(asExtracted(statement)) {
		for _, other := range v.LatestIn(statement.Subject, area, neighbours) {
			if !slices.Contains(others, other) && v.Timeline(statement).Of(other) == nil {
				others = slices.Insert(others, 0, other)
			}
		}
	}
	for _, other := range others {
		pairedLater := other.Pos > statement.Pos && slices.Contains(batch, other)
		if p := pairOf(statement, other); !pairedLater && mayJudge(v, audience, p, policies) {
			pairs = append(pairs, p)
		}
	}
	return pairs
}

// mayJudge reports whether a judge's verdict on the pair could count. audience is the view of those who see its cause.
func mayJudge(v, audience *view.View, p pair, policies policies) bool {
	unclear := func(s *item.Stated) bool { return audience.Ambiguous(view.NameKey(s.Subject)) }
	switch {
	case p.older.Turn != 0 && p.older.Source() == p.newer.Source(), // What one turn says side by side holds together.
		unclear(p.newer) || unclear(p.older),
		p.older.Kind == schemas.RuleKind && p.newer.Kind != schemas.RuleKind,
		policies.of(p.older).Conflict != schemas.NewestPolicy || v.FactOf(p.newer).Disputed,
		!maps.Equal(p.older.Scope.When, p.newer.Scope.When):
		return false
	}
	return stood(v, p) || audience.Statement(p.older.Ref) != nil && stood(audience, p) // What ended it may be hidden from them.
}

// stood reports whether the older of a pair was current when the newer began.
func stood(v *view.View, p pair) bool {
	return v.FactOf(p.older).Status(p.newer.ValidFrom) == schemas.Current
}

// similar returns up to n statements of other timelines that share rare words with one, nearest first.
func (s *Service) similar(v *view.View, statement *item.Stated, n int) (others []*item.Stated) {
	own := v.Timeline(statement)
	for _, hit := range s.Ranker.Similar(statement.Text, v.Sources(), n+1) {
		if other := v.Statement(v.RefOf(hit.Source, hit.Doc)); other != nil && own.Of(other) == nil && len(others) < n {
			others = append(others, other)
		}
	}
	return others
}
