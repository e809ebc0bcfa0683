package memory

import (
	"context"
	"slices"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/team"
	"github.com/lore/lore/schemas"
)

// Advise says who should do a type of task and how, from the outcomes that the caller may see.
func (s *Service) Advise(ctx context.Context, p access.Principal, req schemas.AdviceRequest) (*schemas.Advice, error) {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	if err != nil {
		return nil, err
	}
	task, similar, outage := team.TaskKey(clean(req.TaskType)), "", schemas.Outage{}
	tallies, err := s.tallies(ctx, c, task)
	if err == nil && len(tallies) == 0 {
		if similar, err = s.similarTask(ctx, c, task, &outage); similar != "" {
			tallies, err = s.tallies(ctx, c, similar)
		}
	}
	advice := team.Advise(tallies)
	advice.SimilarTo, advice.Outage = similar, outage
	return &advice, err
}

// memories returns the space's shared memory and the caller's user's.
func (s *Service) memories(c *call) []int64 {
	return slices.Compact([]int64{s.Ledger.Place(c.Space, "").Memory, c.place.Memory})
}

func (s *Service) tallies(ctx context.Context, c *call, task string) (all []*team.Entry, err error) {
	for _, memory := range s.memories(c) {
		some, err := s.Ledger.TeamEntries(ctx, ledger.Shelf{Memory: memory, Kinds: team.LearnedKinds, Topics: []string{s.Ledger.TaskTopic(task)}})
		if err != nil {
			return nil, err
		}
		all = append(all, c.seen(some)...)
	}
	return all, nil
}

// similarTask returns the known type of task that is close to an unknown one, or "".
func (s *Service) similarTask(ctx context.Context, c *call, task string, outage *schemas.Outage) (string, error) {
	tries := map[string]int{}
	for _, memory := range s.memories(c) {
		err := s.Ledger.EachTeamEntry(ctx, memory, team.Profile, func(profile *team.Entry) error {
			if c.Sees(profile.Label()) {
				tries[profile.Text] += profile.Tally.Tries
			}
			return nil
		})
		if err != nil {
			return "", err
		}
	}
	return team.SimilarTask(task, tries, func(texts []string) [][]float32 { return meanings(ctx, s.Embedders.inUse(), texts, outage) }), nil
}
