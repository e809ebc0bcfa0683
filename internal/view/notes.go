package view

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/notes"
	"github.com/lore/lore/internal/tokens"
	"github.com/lore/lore/schemas"
)

// SessionByHash returns a session of the call's own memory by the number that the ledger knows it by. Its Key is not set.
func (v *View) SessionByHash(hash int64) Session {
	return Session{view: v, session: cmp.Or(v.own().sessions[hash], &session{})}
}

// NoteHistory returns every note that has been written on the session.
func (s Session) NoteHistory() (history notes.History) {
	for _, note := range s.notes {
		if s.view.counts(&note.Record) && s.view.part(note.Memory).shows[note.Number] {
			history = append(history, note)
		}
	}
	return history
}

// Notes returns the notes that no reflection has rewritten, in the order of their turns.
func (s Session) Notes() []*item.Note { return s.NoteHistory().Live() }

// Latest returns the last n turns, in order. The slice must not be changed.
func (s Session) Latest(n int) []*item.Said {
	if len(s.turns) > 0 && s.view.KnownAt.IsZero() {
		if p := s.view.part(s.turns[0].Memory); !slices.Contains(p.shows, false) {
			end := s.upTo(p.Position)
			return s.turns[max(end-n, 0):end:end]
		}
	}
	turns := first(n, s.Before(math.MaxInt64))
	slices.Reverse(turns)
	return turns
}

// Next returns the first n turns that follow a position.
func (s Session) Next(pos int64, n int) []*item.Said { return first(n, s.After(pos)) }

// Around returns a turn with up to n on each side of it, in order.
func (s Session) Around(t *item.Said, n int) []*item.Said {
	turns := first(n, s.Before(t.Pos))
	slices.Reverse(turns)
	return append(turns, s.Next(t.Pos-1, n+1)...)
}

func first(n int, turns iter.Seq[*item.Said]) (taken []*item.Said) {
	for t := range turns {
		taken = append(taken, t)
		if len(taken) == n {
			break
		}
	}
	return taken
}

// RenderNote is a note of this session as the API gives it.
func (s Session) RenderNote(n *item.Note) schemas.Note {
	note := schemas.Note{
		Memory:  schemas.Memory{ID: n.ID, Kind: schemas.NoteKind, Text: n.Text, Author: n.Author, Scope: n.Scope},
		Session: s.Key.Session, Tokens: tokens.Estimate(n.Text), Priority: n.Priority, Generation: n.Generation,
		At: schemas.Time{Time: n.At}, RecordedAt: schemas.Time{Time: n.Recorded},
	}
	for t := range s.After(n.First - 1) {
		if t.Pos > n.Last {
			break
		}
		if t.Label == n.Label {
			note.FirstTurn, note.LastTurn = cmp.Or(note.FirstTurn, t.ID), t.ID
			note.Turns, note.TurnTokens = note.Turns+1, note.TurnTokens+tokens.Estimate(t.Text)
		}
	}
	return note
}
