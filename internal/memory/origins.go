package memory

import (
	"context"
	"math"
	"slices"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/timeline"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// Owners says whose memory each of some facts is in; a shared fact's user is empty. It is for doors whose clients name a
// fact without its user. It takes no notice of audiences, so a door must read the fact as that user before it tells anyone.
func (s *Service) Owners(ctx context.Context, p access.Principal, from schemas.Caller, facts []string) (map[string]string, error) {
	c, err := s.begin(ctx, p, from, schemas.Reader)
	if err != nil {
		return nil, err
	}
	return s.Ledger.Owners(ctx, c.Space, facts)
}

// FactsStatedBy returns the facts that some recent turns of a session state, in the order of the turns.
func (s *Service) FactsStatedBy(ctx context.Context, p access.Principal, req schemas.Reading, turns []string) ([]schemas.Fact, error) {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	if err != nil {
		return nil, err
	}
	wanted := map[string]bool{}
	for _, id := range turns {
		wanted[id] = true
	}
	return look(ctx, s, c.lens(), func(v *view.View) (facts []schemas.Fact, _ error) {
		seen := map[*timeline.Fact]bool{}
		for t := range v.Session(req.Session).Before(math.MaxInt64) {
			if len(wanted) == 0 {
				break
			}
			if !wanted[t.ID] {
				continue
			}
			delete(wanted, t.ID)
			for _, statement := range slices.Backward(v.StatedBy(t)) {
				if fact := v.FactOf(statement); !seen[fact] {
					facts, seen[fact] = append(facts, v.Render(fact)), true
				}
			}
		}
		slices.Reverse(facts)
		return facts, nil
	})
}
