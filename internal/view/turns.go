package view

import (
	"iter"
	"slices"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/schemas"
)

// Turn returns a turn, or nil.
func (v *View) Turn(ref item.Ref) *item.Said {
	if p := v.part(ref.Memory); p != nil {
		if n, ok := p.turnAt(ref.Pos); ok && v.shows(&p.turns[n].Record) {
			return p.turns[n]
		}
	}
	return nil
}

// from returns the parts that a list goes through after a cursor, each with the first position to give.
func (v *View) from(after item.Ref) iter.Seq2[*part, int64] {
	return func(yield func(*part, int64) bool) {
		first := max(0, slices.IndexFunc(v.parts, func(p part) bool { return p.place.Memory == after.Memory }))
		for i, pos := first, after.Pos+1; i < len(v.parts) && yield(&v.parts[i], pos); i++ {
			pos = 1
		}
	}
}

// Turns yields the turns that follow a Ref, in the order of writing, shared ones first. The zero Ref is the start.
func (v *View) Turns(after item.Ref) iter.Seq[*item.Said] {
	return func(yield func(*item.Said) bool) {
		for p, pos := range v.from(after) {
			first, _ := p.turnAt(pos)
			for _, t := range p.turns[first:] {
				if v.shows(&t.Record) && !yield(t) {
					return
				}
			}
		}
	}
}

// Session is what one reader may see of one session.
type Session struct {
	// Key identifies it.
	Key  schemas.SessionKey
	view *View
	*session
}

// Session returns a session of the call's own memory. It is empty if there is none.
func (v *View) Session(id string) Session { return v.session(v.own(), id) }

// SharedSession returns a session that has no user.
func (v *View) SharedSession(id string) Session { return v.session(&v.parts[0], id) }

// SessionOf returns the session that a turn belongs to.
func (v *View) SessionOf(t *item.Said) Session { return v.session(v.part(t.Memory), t.SessionID) }

func (v *View) session(p *part, id string) Session {
	s := p.sessions[v.ledger.Session(p.place, id)]
	if s == nil {
		s = &session{}
	}
	return Session{Key: schemas.SessionKey{Space: v.Space, User: p.place.User, Session: id}, view: v, session: s}
}

// Sessions yields the sessions whose first write follows a Ref, each with the Ref of that write. Some may show no turn.
func (v *View) Sessions(after item.Ref) iter.Seq2[item.Ref, Session] {
	return func(yield func(item.Ref, Session) bool) {
		for p, pos := range v.from(after) {
			for _, s := range p.sessionOrder {
				if len(s.turns) > 0 && s.turns[0].Pos >= pos && !yield(s.turns[0].Ref, v.session(p, s.turns[0].SessionID)) {
					return
				}
			}
		}
	}
}

// After yields the turns that follow a position, in order.
func (s Session) After(pos int64) iter.Seq[*item.Said] {
	return s.shown(slices.All(s.turns[s.upTo(pos):]))
}

// Before yields the turns that precede a position, latest first.
func (s Session) Before(pos int64) iter.Seq[*item.Said] {
	return s.shown(slices.Backward(s.turns[:s.upTo(pos-1)]))
}

// upTo counts the turns at or before a position.
func (s Session) upTo(pos int64) int {
	n, _ := slices.BinarySearchFunc(s.turns, pos, func(t *item.Said, pos int64) int {
		if t.Pos <= pos {
			return -1
		}
		return 1
	})
	return n
}

func (s Session) shown(turns iter.Seq2[int, *item.Said]) iter.Seq[*item.Said] {
	return func(yield func(*item.Said) bool) {
		for _, t := range turns {
			if s.view.shows(&t.Record) && !yield(t) {
				return
			}
		}
	}
}

// RenderTurn is a turn as the API gives it.
func RenderTurn(t *item.Said) schemas.Turn {
	return schemas.Turn{
		ID: t.ID, Session: t.SessionID, Role: t.Role, Name: t.Name, Text: t.Text,
		At: schemas.Time{Time: t.At}, RecordedAt: schemas.Time{Time: t.Recorded}, Author: t.Author, Scope: t.Scope,
	}
}

// UserNames returns the names under which a user spoke in the view's own memory before a position, in order of spelling.
func (v *View) UserNames(before int64) (names []string) {
	for _, t := range v.own().introductions {
		if t.Pos < before && v.shows(&t.Record) {
			names = append(names, t.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
