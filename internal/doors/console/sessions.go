package console

import (
	"cmp"

	"github.com/lore/lore/schemas"
)

const turnsAround = 40

func sessionsPage(v *visit) (any, error) { return call(v, v.service.Sessions, v.paging()) }

type session struct {
	*schemas.ExcerptReply
	// Focus is the turn to scroll to.
	Focus string
	Notes []schemas.Note
	// Covered is the tokens of the turns that the notes stand in for, and Saved how many fewer the notes take.
	Covered, Saved int
}

// sessionPage marks the turn named by "turn". Paging names one by "near", which is only scrolled to.
func sessionPage(v *visit) (_ any, err error) {
	page, id := session{Focus: cmp.Or(v.Param("near"), v.Param("turn"))}, v.Param("id")
	page.ExcerptReply, err = call(v, v.service.Excerpt, schemas.ExcerptRequest{Caller: v.Lens, Session: id, Turn: page.Focus, Around: turnsAround})
	if err != nil {
		return nil, err
	}
	request := schemas.SessionPageRequest{PageRequest: schemas.PageRequest{Caller: v.Lens, Limit: schemas.MaxLimit}, Session: id}
	for next := new(""); next != nil; {
		request.Cursor = *next
		notes, err := call(v, v.service.Notes, request)
		if err != nil {
			return nil, err
		}
		page.Notes, next = append(page.Notes, notes.Notes...), notes.Next
	}
	for _, note := range page.Notes {
		page.Covered, page.Saved = page.Covered+note.TurnTokens, page.Saved+note.TurnTokens-note.Tokens
	}
	return page, nil
}
