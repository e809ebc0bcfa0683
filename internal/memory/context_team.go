package memory

import (
	"cmp"
	"context"
	"slices"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/prompt"
	"github.com/lore/lore/internal/team"
	"github.com/lore/lore/internal/view"
)

// promptActions is how many of a board's newest actions a context has.
const promptActions = 5

// teamContext puts the corrections and the caller's boards in the parts of a prompt. A correction that a session has been
// given stays, since the session's own history still holds the old value.
func (s *Service) teamContext(ctx context.Context, c *call, v *view.View, session string, parts *prompt.Request) (*checkup, error) {
	due, err := s.corrections(ctx, v, c.reader(session))
	if err != nil {
		return nil, err
	}
	var told []ledger.Holding
	var entries []*team.Entry
	v.Unlocked(func() {
		if entries, err = s.entries(ctx, c, c.teams(), team.BoardKinds...); err == nil && session != "" {
			told, err = s.Ledger.Corrected(ctx, due.reader, staying)
		}
	})
	listed := map[item.Ref]bool{}
	for _, fix := range due.owed {
		parts.Corrections, listed[fix.ref()] = append(parts.Corrections, fix.entry()), true
	}
	for _, fix := range retold(v, told) {
		if !listed[fix.ref()] {
			parts.Reminders, listed[fix.ref()] = append(parts.Reminders, fix.entry()), true
		}
	}
	if !v.KnownAt.IsZero() { // A repeat shows nothing that was posted after the first call.
		entries = slices.DeleteFunc(entries, func(e *team.Entry) bool { return e.At.After(v.KnownAt) })
	}
	parts.Board = boardLines(entries, c.Agent)
	return due, err
}

// entry gives what holds now, and then what it replaces: the old value alone, if the two have one key.
func (c correction) entry() prompt.Entry {
	if c.now == nil {
		return prompt.Entry{Ref: c.ref(), Lead: "no longer holds", Text: c.was.Text}
	}
	now := c.now.Head()
	e := prompt.Entry{Ref: c.ref(), Text: now.Text}
	switch {
	case c.was.Forgotten():
	case c.was.Slot == now.Slot && c.was.Value != "":
		e.Remark = "was " + c.was.Value
	default:
		e.Remark = "was: " + c.was.Text
	}
	return e
}

// boardLines puts the reader's own subtasks first, then goals, others' subtasks, observations and the newest actions.
func boardLines(entries []*team.Entry, reader string) []prompt.Entry {
	var own, goals, others, observations, actions []prompt.Entry
	for _, e := range entries {
		add := func(lines *[]prompt.Entry, lead string) {
			*lines = append(*lines, prompt.Entry{Lead: lead, Text: e.Text})
		}
		switch author := cmp.Or(e.Author, "the admin"); {
		case e.Kind == team.Goal:
			add(&goals, "goal")
		case e.Kind == team.Subtask && e.With[0] == reader:
			add(&own, "your subtask")
		case e.Kind == team.Subtask:
			add(&others, "subtask of "+e.With[0])
		case e.Kind == team.Observation:
			add(&observations, author+" saw")
		default:
			add(&actions, author+" did")
		}
	}
	return slices.Concat(own, goals, others, observations, actions[max(0, len(actions)-promptActions):])
}
