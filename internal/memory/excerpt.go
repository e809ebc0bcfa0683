package memory

import (
	"context"
	"slices"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/timeline"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// Excerpt returns a turn among its neighbours, each with the facts that it states.
func (s *Service) Excerpt(ctx context.Context, p access.Principal, req schemas.ExcerptRequest) (*schemas.ExcerptReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	if err != nil {
		return nil, err
	}
	return look(ctx, s, c.lens(), func(v *view.View) (*schemas.ExcerptReply, error) {
		for _, session := range []view.Session{v.Session(req.Session), v.SharedSession(req.Session)} {
			turns := slices.Collect(session.After(0))
			at := slices.IndexFunc(turns, func(t *item.Said) bool { return req.Turn == "" || t.ID == req.Turn })
			if at < 0 {
				continue
			}
			return excerptOf(v, session, turns, at, req.Around), nil
		}
		if req.Turn == "" {
			return nil, schemas.Errorf(schemas.NotFound, "there is no session %s for this user", schemas.Quote(req.Session))
		}
		return nil, schemas.Errorf(schemas.NotFound, "there is no turn %s in session %s for this user", schemas.Quote(req.Turn), schemas.Quote(req.Session))
	})
}

// excerptOf widens from one turn by up to around on each side, for as long as their text is less than a page.
func excerptOf(v *view.View, session view.Session, turns []*item.Said, at, around int) *schemas.ExcerptReply {
	first, last, size := at, at, len(turns[at].Text)
	for range around {
		if last+1 < len(turns) && size < schemas.MaxPageBytes {
			last++
			size += len(turns[last].Text)
		}
		if first > 0 && size < schemas.MaxPageBytes {
			first--
			size += len(turns[first].Text)
		}
	}
	reply := &schemas.ExcerptReply{Session: summary(session)}
	for _, t := range turns[first : last+1] {
		reply.Turns = append(reply.Turns, stating(v, t))
	}
	if first > 0 {
		reply.Earlier = turns[first-1].ID
	}
	if last+1 < len(turns) {
		reply.Later = turns[last+1].ID
	}
	return reply
}

func stating(v *view.View, t *item.Said) schemas.StatingTurn {
	turn, seen := schemas.StatingTurn{Turn: view.RenderTurn(t), Facts: []schemas.Fact{}}, map[*timeline.Fact]bool{}
	for _, statement := range v.StatedBy(t) {
		if fact := v.FactOf(statement); !seen[fact] {
			turn.Facts, seen[fact] = append(turn.Facts, v.Render(fact)), true
		}
	}
	return turn
}
