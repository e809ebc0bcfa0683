package memory

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// Recall searches what the caller may see. The receipt is stored before it returns.
func (s *Service) Recall(ctx context.Context, p access.Principal, req schemas.RecallRequest) (*schemas.RecallReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	if err != nil {
		return nil, err
	}
	q := query{text: clean(req.Query), now: req.Now.Or(time.Now()), kinds: req.Kinds, limit: cmp.Or(req.Limit, schemas.DefaultHits)}
	lens := c.recalling(req.Reading)
	lens.AsOf, lens.KnownAt = req.AsOf.Time, req.KnownAt.Time
	receipt := c.receipt("recall", req.Session, q.text)
	reply, err := look(ctx, s, lens, func(v *view.View) (*schemas.RecallReply, error) {
		r := s.search(ctx, v, q)
		r.discountOffSubject(ctx)
		for _, one := range r.hits[:min(q.limit, len(r.hits))] {
			receipt.Shown = append(receipt.Shown, one.shown(v))
		}
		hits := withinPage(hitsOf(v, receipt.Shown))
		receipt.Shown = receipt.Shown[:len(hits)]
		return &schemas.RecallReply{Receipt: receipt.ID, Hits: hits, Outage: r.Outage}, nil
	})
	if err != nil {
		return nil, err
	}
	first, err := s.keep(ctx, c, receipt)
	if err != nil || first == nil {
		return reply, err
	}
	lens.KnownAt = orElse(lens.KnownAt, first.At)
	return look(ctx, s, lens, func(v *view.View) (*schemas.RecallReply, error) {
		return &schemas.RecallReply{Receipt: first.ID, Hits: hitsOf(v, first.Shown)}, nil
	})
}

// withinPage ends the hits early, as a page does, once their text has reached schemas.MaxPageBytes.
func withinPage(hits []schemas.Hit) []schemas.Hit {
	bytes := 0
	for i, hit := range hits {
		if bytes += len(hit.Text); bytes >= schemas.MaxPageBytes {
			return hits[:i+1]
		}
	}
	return hits
}

// shown is a hit as a receipt records it.
func (f found) shown(v *view.View) ledger.Shown {
	stale := !v.AsOf.IsZero() || !v.KnownAt.IsZero()
	return ledger.Shown{Ref: f.ref(), Why: f.Why, Score: math.Floor(f.Score*1e4) / 1e4, Stale: stale}
}

// hitsOf renders what a receipt shows, so that a reply and its receipt cannot differ.
func hitsOf(v *view.View, shown []ledger.Shown) []schemas.Hit {
	hits := make([]schemas.Hit, 0, len(shown))
	for _, one := range shown {
		hit := schemas.Hit{Score: one.Score, Why: one.Why}
		if t := v.Turn(one.Ref); t != nil {
			hit.Memory = schemas.Memory{ID: t.ID, Kind: schemas.TurnKind, Text: t.Text, Author: t.Author, Scope: t.Scope}
			hit.At = schemas.Time{Time: t.At}
			hit.TurnDetail = &schemas.TurnDetail{Session: t.SessionID, Role: t.Role, Name: t.Name, Outdated: len(v.Outdated(t)) > 0}
		} else if fact := v.FactAt(one.Ref); fact != nil {
			rendered := v.Render(fact)
			hit.Memory, hit.FactDetail, hit.At = rendered.Memory, &rendered.FactDetail, rendered.ValidFrom
		} else {
			continue
		}
		hits = append(hits, hit)
	}
	return hits
}
