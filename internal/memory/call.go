package memory

import (
	"context"
	"encoding/json"
	"reflect"
	"strings"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/secrets"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// call is an operation that has been authorised and whose request is valid.
type call struct {
	access.Actor
	// place is the memory that it names.
	place   ledger.Place
	request ledger.Request
}

// begin opens every operation. It checks the caller before the request, so that an outsider learns nothing from errors.
func (s *Service) begin(ctx context.Context, p access.Principal, req schemas.Request, need schemas.Role) (*call, error) {
	s.embedding.noteCall()
	from := req.From()
	if err := schemas.CheckCaller(from); err != nil {
		return nil, err
	}
	actor, err := s.actor(ctx, p, from)
	if err != nil {
		return nil, err
	}
	if err := actor.Need(need, "make this call"); err != nil {
		return nil, err
	}
	if err := req.Validate(); err != nil {
		return nil, err
	}
	c := &call{Actor: actor, place: s.Ledger.Place(actor.Space, actor.User)}
	if from.RequestID != "" {
		body, err := json.Marshal(req)
		if err != nil {
			return nil, err
		}
		c.request = ledger.Request{
			Memory: c.place.Memory,
			Handle: s.Ledger.Hash("request", c.Agent, reflect.TypeOf(req).Name(), from.RequestID),
			Digest: s.Ledger.Hash("body", string(body)),
		}
	}
	return c, nil
}

func (s *Service) actor(ctx context.Context, p access.Principal, from schemas.Caller) (access.Actor, error) {
	actor, err := p.Act(from, nil)
	if err != nil || !p.IsAdmin() || from.Agent == "" {
		return actor, err
	}
	named, err := s.Ledger.Agent(ctx, actor.Space, from.Agent)
	if err != nil || named == nil {
		return actor, err
	}
	return p.Act(from, &named.Agent)
}

// once runs fn, which fills in memo, in a transaction. For a repeated request_id it restores the first memo instead.
func (s *Service) once(ctx context.Context, c *call, memo any, fn func(*ledger.Tx) error) (repeat bool, err error) {
	err = s.Ledger.Write(ctx, func(tx *ledger.Tx) (err error) {
		repeat, err = tx.Once(ctx, c.request, memo, func() error { return fn(tx) })
		return err
	})
	return repeat, err
}

// appendOnce is once with the call's memory locked.
func (s *Service) appendOnce(ctx context.Context, c *call, memo any, fn func(*ledger.Appender) error) (repeat bool, err error) {
	return s.once(ctx, c, memo, func(tx *ledger.Tx) error { return tx.Append(ctx, c.place, fn) })
}

// look runs fn on a view, and closes it.
func look[T any](ctx context.Context, s *Service, lens view.Lens, fn func(*view.View) (T, error)) (T, error) {
	v, err := s.views.Open(ctx, lens)
	if err != nil {
		return *new(T), err
	}
	defer v.Close()
	return fn(v)
}

// lens is how the caller sees lists: by audience alone, at present.
func (c *call) lens() view.Lens { return view.Lens{Actor: c.Actor} }

// recalling is how the caller sees what recall, context and reread draw on.
func (c *call) recalling(r schemas.Reading) view.Lens {
	return view.Lens{Actor: c.Actor, Recalling: true, Conditions: r.Conditions}
}

// whole is how lore's own background work sees a memory.
func whole(p ledger.Place) view.Lens {
	return view.Lens{Actor: access.Actor{Space: p.Space, User: p.User, Role: schemas.Admin}}
}

// clean is the gate for all incoming text, before it is stored or sent to a model. Postgres cannot store NUL.
func clean(text string) string {
	return secrets.Mask(strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD"))
}
