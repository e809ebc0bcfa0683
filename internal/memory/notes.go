package memory

import (
	"cmp"
	"context"
	"slices"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// Notes lists the notes that no reflection has rewritten, in the order of writing.
func (s *Service) Notes(ctx context.Context, p access.Principal, req schemas.SessionPageRequest) (*schemas.NotesReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	if err != nil {
		return nil, err
	}
	reply := &schemas.NotesReply{}
	reply.Notes, reply.Paged, err = page(ctx, s, c.lens(), req.PageRequest, func(v *view.View, after item.Ref, add func(item.Ref, func() schemas.Note) bool) {
		order := listOrder(v.Place.Memory)
		all := notesIn(v, req.Session)
		slices.SortFunc(all, func(a, b sessionNote) int { return order(a.Ref, b.Ref) })
		for _, note := range all {
			if order(note.Ref, after) > 0 && !add(note.Ref, func() schemas.Note { return note.session.RenderNote(note.Note) }) {
				return
			}
		}
	})
	return reply, err
}

// listOrder is the order of every list: the shared memory first, then the call's own, each in the order of writing.
func listOrder(own int64) func(a, b item.Ref) int {
	return func(a, b item.Ref) int {
		switch {
		case a.Memory == own && b.Memory != own:
			return 1
		case a.Memory != own && b.Memory == own:
			return -1
		}
		return cmp.Compare(a.Pos, b.Pos)
	}
}

type sessionNote struct {
	*item.Note
	session view.Session
}

// notesIn returns the notes of one session or, given no id, of all.
func notesIn(v *view.View, id string) (all []sessionNote) {
	collect := func(session view.Session) {
		for _, note := range session.Notes() {
			all = append(all, sessionNote{note, session})
		}
	}
	if id != "" {
		collect(sessionNamed(v, id))
		return all
	}
	for _, session := range v.Sessions(item.Ref{}) {
		collect(session)
	}
	return all
}
