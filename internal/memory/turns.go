package memory

import (
	"context"
	"iter"
	"slices"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// Turns lists turns, in the order of writing.
func (s *Service) Turns(ctx context.Context, p access.Principal, req schemas.SessionPageRequest) (*schemas.TurnsReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	if err != nil {
		return nil, err
	}
	reply := &schemas.TurnsReply{}
	reply.Turns, reply.Paged, err = page(ctx, s, c.lens(), req.PageRequest, func(v *view.View, after item.Ref, add func(item.Ref, func() schemas.Turn) bool) {
		turns := v.Turns(after)
		if req.Session != "" {
			turns = sessionNamed(v, req.Session).After(after.Pos)
		}
		for t := range turns {
			if !add(t.Ref, func() schemas.Turn { return view.RenderTurn(t) }) {
				return
			}
		}
	})
	return reply, err
}

// sessionNamed returns the user's session of that id or, if the reader sees none, the shared one.
func sessionNamed(v *view.View, id string) view.Session {
	if own := v.Session(id); nonEmpty(own.After(0)) {
		return own
	}
	return v.SharedSession(id)
}

func nonEmpty[T any](items iter.Seq[T]) bool {
	for range items {
		return true
	}
	return false
}

// Sessions lists the sessions of which the reader may see a turn.
func (s *Service) Sessions(ctx context.Context, p access.Principal, req schemas.PageRequest) (*schemas.SessionsReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	if err != nil {
		return nil, err
	}
	reply := &schemas.SessionsReply{}
	reply.Sessions, reply.Paged, err = page(ctx, s, c.lens(), req, func(v *view.View, after item.Ref, add func(item.Ref, func() schemas.Session) bool) {
		for ref, session := range v.Sessions(after) {
			if nonEmpty(session.After(0)) && !add(ref, func() schemas.Session { return summary(session) }) {
				return
			}
		}
	})
	return reply, err
}

func summary(session view.Session) schemas.Session {
	turns := slices.Collect(session.After(0))
	return schemas.Session{
		ID: session.Key.Session, User: session.Key.User, WorkflowID: session.Key.WorkflowID(), Turns: len(turns),
		FirstAt: schemas.Time{Time: turns[0].At}, LastAt: schemas.Time{Time: turns[len(turns)-1].At},
	}
}
