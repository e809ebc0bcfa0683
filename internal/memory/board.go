package memory

import (
	"context"
	"slices"
	"strings"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/team"
	"github.com/lore/lore/schemas"
)

// teams returns the audiences that the caller works with: its teams, or the space for one that is in none.
func (c *call) teams() []string { return c.Label(schemas.Scope{}).Scope.Audience }

// entries returns those that the caller may see of its own memory's entries, oldest first.
func (s *Service) entries(ctx context.Context, c *call, topics []string, kinds ...team.Kind) ([]*team.Entry, error) {
	all, err := s.Ledger.TeamEntries(ctx, ledger.Shelf{Memory: c.place.Memory, Kinds: kinds, Topics: topics})
	return c.seen(all), err
}

func (c *call) seen(entries []*team.Entry) []*team.Entry {
	return slices.DeleteFunc(entries, func(e *team.Entry) bool { return !c.Sees(e.Label()) })
}

// boardOf returns the audience of the board that a call names.
func (c *call) boardOf(name string) (string, error) {
	if name == "" && len(c.Teams) == 0 {
		return schemas.SpaceAudience, nil
	}
	if name == "" {
		name = c.Teams[0]
	}
	audience := schemas.TeamAudience + name
	if !c.Sees(&item.Label{Scope: schemas.Scope{Audience: []string{audience}}}) {
		return "", schemas.Errorf(schemas.Forbidden, "%s is not in the team %s", schemas.Quote(c.Agent), schemas.Quote(name))
	}
	return audience, nil
}

// Board returns a team's board.
func (s *Service) Board(ctx context.Context, p access.Principal, req schemas.BoardRequest) (*schemas.Board, error) {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	if err != nil {
		return nil, err
	}
	audience, err := c.boardOf(req.Team)
	if err != nil {
		return nil, err
	}
	return s.board(ctx, c, audience)
}

func (s *Service) board(ctx context.Context, c *call, audience string) (*schemas.Board, error) {
	entries, err := s.entries(ctx, c, []string{audience}, team.BoardKinds...)
	list := func(kind team.Kind) []schemas.BoardEntry {
		listed := []schemas.BoardEntry{}
		for _, e := range entries {
			if e.Kind != kind {
				continue
			}
			line := schemas.BoardEntry{ID: e.ID, Agent: e.Author, Text: e.Text, At: schemas.Time{Time: e.At}}
			if kind == team.Subtask {
				line.Agent = e.With[0]
			}
			listed = append(listed, line)
		}
		return listed
	}
	board := &schemas.Board{Goals: list(team.Goal), Subtasks: list(team.Subtask), Observations: list(team.Observation), Actions: list(team.Action)}
	if name, ok := strings.CutPrefix(audience, schemas.TeamAudience); ok {
		board.Team = name
	}
	return board, err
}

// Post makes one change to a team's board, and returns the board.
func (s *Service) Post(ctx context.Context, p access.Principal, req schemas.PostRequest) (*schemas.Board, error) {
	c, err := s.begin(ctx, p, req, schemas.Writer)
	if err != nil {
		return nil, err
	}
	audience, err := c.boardOf(req.Team)
	if err != nil {
		return nil, err
	}
	entry := &team.Entry{Topic: audience, Author: c.Agent, Session: req.Session, Body: team.Body{Audience: []string{audience}}}
	switch {
	case req.Goal != "":
		entry.Kind, entry.Text = team.Goal, req.Goal
	case req.Subtask != nil:
		entry.Kind, entry.Text, entry.With = team.Subtask, req.Subtask.Text, []string{req.Subtask.Agent}
	case req.Observation != "":
		entry.Kind, entry.Text = team.Observation, req.Observation
	default:
		entry.Kind, entry.Text = team.Action, req.Action
	}
	entry.Reword(clean)
	_, err = s.appendOnce(ctx, c, &schemas.Done{}, func(a *ledger.Appender) error {
		if req.Done != "" {
			return takeOff(ctx, a, audience, req.Done)
		}
		return pin(ctx, a, entry)
	})
	if err != nil {
		return nil, err
	}
	return s.board(ctx, c, audience)
}

// pin puts an entry on its board, and takes off what it pushes out.
func pin(ctx context.Context, a *ledger.Appender, entry *team.Entry) error {
	alike, err := a.TeamEntries(ctx, ledger.Shelf{Memory: a.Memory, Kinds: []team.Kind{entry.Kind}, Topics: []string{entry.Topic}})
	if err != nil {
		return err
	}
	var out []*team.Entry
	switch {
	case entry.Kind == team.Action:
		out = alike[:max(0, len(alike)+1-schemas.BoardActions)]
	case entry.Kind == team.Observation:
		out = slices.DeleteFunc(alike, func(e *team.Entry) bool { return e.Author != entry.Author })
	case len(alike) >= schemas.MaxOpenEntries:
		return schemas.Errorf(schemas.Conflict, "the board has %d open %ss, which is the limit: mark some as done", len(alike), entry.Kind)
	}
	if err := a.RemoveTeamEntries(ctx, out); err != nil {
		return err
	}
	_, err = a.AddTeamEntry(ctx, entry)
	return err
}

func takeOff(ctx context.Context, a *ledger.Appender, audience, id string) error {
	open, err := a.TeamEntries(ctx, ledger.Shelf{Memory: a.Memory, Kinds: []team.Kind{team.Goal, team.Subtask}, Topics: []string{audience}})
	if err != nil {
		return err
	}
	open = slices.DeleteFunc(open, func(e *team.Entry) bool { return e.ID != id })
	if len(open) == 0 {
		return schemas.Errorf(schemas.NotFound, "the board has no goal or subtask %s", schemas.Quote(id))
	}
	return a.RemoveTeamEntries(ctx, open)
}
