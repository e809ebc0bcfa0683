package memory

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/team"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// The bounds of an overview.
const overviewRuns, overviewTasks = 100, 50

// Overview says where a team stands, for whoever may read its board.
func (s *Service) Overview(ctx context.Context, p access.Principal, req schemas.BoardRequest) (*schemas.TeamOverview, error) {
	c, audience, err := s.beginForTeam(ctx, p, req)
	if err != nil {
		return nil, err
	}
	board, err := s.board(ctx, c, audience)
	if err != nil {
		return nil, err
	}
	reply := &schemas.TeamOverview{Board: *board}
	if reply.Members, err = s.members(ctx, c, audience); err != nil {
		return nil, err
	}
	reply.Tasks, err = s.tasks(ctx, c, audience)
	return reply, err
}

// Disputes lists a team's open disputes, for whoever may read its board.
func (s *Service) Disputes(ctx context.Context, p access.Principal, req schemas.BoardRequest) (*schemas.DisputesReply, error) {
	c, audience, err := s.beginForTeam(ctx, p, req)
	if err != nil {
		return nil, err
	}
	beliefs, err := s.entries(ctx, c, []string{audience}, team.Belief)
	if err != nil {
		return nil, err
	}
	return look(ctx, s, c.lens(), func(v *view.View) (*schemas.DisputesReply, error) {
		return &schemas.DisputesReply{Disputes: s.unsettled(v, team.Latest(beliefs))}, nil
	})
}

// beginForTeam opens a read of what a team shares, and returns the team's audience.
func (s *Service) beginForTeam(ctx context.Context, p access.Principal, req schemas.BoardRequest) (c *call, audience string, err error) {
	if c, err = s.begin(ctx, p, req, schemas.Reader); err == nil {
		audience, err = c.boardOf(req.Team)
	}
	return c, audience, err
}

func (s *Service) members(ctx context.Context, c *call, audience string) ([]schemas.Member, error) {
	summaries, err := s.entries(ctx, c, []string{audience}, team.Summary)
	if err != nil {
		return nil, err
	}
	members := map[string]schemas.Member{}
	summaries = team.Latest(summaries)
	for _, summary := range summaries {
		member := schemas.Member{ID: summary.Author, Summary: summary.Text, SummaryAt: schemas.Time{Time: summary.At}}
		for _, other := range summaries {
			if a, b := summary.Meaning, other.Meaning; a != nil && b != nil && a.Embedder == b.Embedder && other != summary {
				member.Divergence = max(member.Divergence, team.Distance(a.Vector, b.Vector))
			}
		}
		members[member.ID] = member
	}
	runs, err := s.Ledger.LatestReaders(ctx, c.place.Memory, c.Agent, overviewRuns)
	if err != nil {
		return nil, err
	}
	for _, run := range runs {
		reader, err := s.begin(ctx, access.Admin, schemas.Caller{Space: c.Space, User: c.User, Agent: run.Agent}, schemas.Reader)
		if schemas.CodeOf(err) == schemas.Forbidden || err == nil && !slices.Contains(reader.teams(), audience) {
			continue // It has since been bound to another user, or is in other teams.
		} else if err != nil {
			return nil, err
		}
		owed, err := s.owedTo(ctx, reader, run.Session)
		if err != nil {
			return nil, err
		}
		member := members[run.Agent]
		if member.ID = run.Agent; len(owed.Corrections)+len(owed.Withdrawn) > 0 {
			member.Stale = append(member.Stale, schemas.StaleRun{Session: run.Session, Corrections: owed.Corrections, Withdrawn: owed.Withdrawn})
		}
		members[member.ID] = member
	}
	listed := slices.AppendSeq([]schemas.Member{}, maps.Values(members))
	slices.SortFunc(listed, func(a, b schemas.Member) int { return cmp.Compare(a.ID, b.ID) })
	return listed, nil
}

// owedTo returns the corrections that a sync would give a run now. It keeps no receipt, so they stay owed.
func (s *Service) owedTo(ctx context.Context, reader *call, session string) (*schemas.SyncReply, error) {
	return look(ctx, s, reader.lens(), func(v *view.View) (*schemas.SyncReply, error) {
		due, err := s.corrections(ctx, v, reader.reader(session))
		if err != nil {
			return nil, err
		}
		reply := &schemas.SyncReply{}
		tell(v, due.owed, &ledger.Receipt{}, reply)
		return reply, nil
	})
}

// tasks returns what has been learned from the outcomes that an audience may see, most tried first.
func (s *Service) tasks(ctx context.Context, c *call, audience string) ([]schemas.TaskAdvice, error) {
	tallies, tries := map[string][]*team.Entry{}, map[string]int{}
	for _, memory := range s.memories(c) {
		for _, kind := range team.LearnedKinds {
			err := s.Ledger.EachTeamEntry(ctx, memory, kind, func(tally *team.Entry) error {
				if slices.Contains(tally.Audience, audience) && c.Sees(tally.Label()) {
					if tallies[tally.Text] = append(tallies[tally.Text], tally); kind == team.Profile {
						tries[tally.Text] += tally.Tally.Tries
					}
				}
				return nil
			})
			if err != nil {
				return nil, err
			}
		}
	}
	names := slices.SortedFunc(maps.Keys(tries), func(a, b string) int { return cmp.Or(tries[b]-tries[a], cmp.Compare(a, b)) })
	tasks := []schemas.TaskAdvice{}
	for _, name := range names[:min(len(names), overviewTasks)] {
		tasks = append(tasks, schemas.TaskAdvice{TaskType: name, Advice: team.Advise(tallies[name])})
	}
	return tasks, nil
}
