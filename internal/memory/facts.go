package memory

import (
	"cmp"
	"context"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/timeline"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// Facts lists facts and rules.
func (s *Service) Facts(ctx context.Context, p access.Principal, req schemas.FactsRequest) (*schemas.FactsReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	if err != nil {
		return nil, err
	}
	lens, status := view.Lens{Actor: c.Actor, AsOf: req.AsOf.Time, KnownAt: req.KnownAt.Time}, cmp.Or(req.Status, schemas.Current)
	reply := &schemas.FactsReply{}
	reply.Facts, reply.Paged, err = page(ctx, s, lens, req.PageRequest, func(v *view.View, after item.Ref, add func(item.Ref, func() schemas.Fact) bool) {
		statements, first := v.Statements(after), (*timeline.Fact).Head
		if req.Entity != "" {
			key := view.NameKey(req.Entity)
			statements, first = v.Naming(key, after), func(f *timeline.Fact) *item.Stated { return firstNaming(v, f, key) }
		}
		for statement := range statements {
			fact := v.FactOf(statement)
			wanted := (status == schemas.AnyStatus || status == v.Status(fact)) && cmp.Or(req.Kind, fact.Head().Kind) == fact.Head().Kind
			if wanted && first(fact) == statement && !add(statement.Ref, func() schemas.Fact { return v.Render(fact) }) {
				return
			}
		}
	})
	return reply, err
}

// firstNaming returns the first statement of a fact that names an entity. Repeats may be worded differently.
func firstNaming(v *view.View, fact *timeline.Fact, key string) *item.Stated {
	key = v.Canonical(key)
	for _, s := range fact.Statements {
		for _, entity := range s.Entities {
			if v.Canonical(view.NameKey(entity.Name)) == key {
				return s
			}
		}
	}
	return nil
}

// Fact returns one fact with its history.
func (s *Service) Fact(ctx context.Context, p access.Principal, req schemas.IDRequest) (*schemas.FactHistory, error) {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	if err != nil {
		return nil, err
	}
	return look(ctx, s, c.lens(), func(v *view.View) (*schemas.FactHistory, error) {
		fact, err := factByID(v, req.ID)
		if err != nil {
			return nil, err
		}
		reply := &schemas.FactHistory{Fact: v.Render(fact)}
		for _, other := range v.History(fact) {
			reply.History = append(reply.History, v.Render(other))
		}
		return reply, nil
	})
}

// factByID takes the id of any of a fact's statements. What is hidden gets the same error as what is absent.
func factByID(v *view.View, id string) (*timeline.Fact, error) {
	statement := v.ByID(id)
	if statement == nil {
		return nil, schemas.Errorf(schemas.NotFound, "there is no fact %s for this user", schemas.Quote(id))
	}
	return v.FactOf(statement), nil
}
