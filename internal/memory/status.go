package memory

import (
	"context"
	"sync"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/schemas"
)

// Ready reports why writes cannot be taken, if they cannot. An index or a model that is down does not stop them.
func (s *Service) Ready(ctx context.Context) error {
	if err := s.Ledger.Ping(ctx); err != nil {
		return err
	}
	return s.Workflows.Ping(ctx)
}

// Status reports on each part of the deployment, and on the caller's space. Sizes, causes and tokens are the admin's alone.
func (s *Service) Status(ctx context.Context, p access.Principal, req schemas.Caller) (*schemas.StatusReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	if err != nil {
		return nil, err
	}
	reply := &schemas.StatusReply{Version: s.About.Version, Space: c.Space, Parts: s.Parts(ctx), Failures: []schemas.Failure{}}
	if !c.Is(schemas.Admin) {
		for i, part := range reply.Parts {
			if part.Problem != "" {
				reply.Parts[i].Problem = "unavailable"
			}
		}
	}
	if reply.Parts[0].Problem != "" {
		return reply, nil // The rest comes from the ledger.
	}
	if c.Is(schemas.Admin) {
		s.noteGaps(ctx, reply.Parts)
	}
	backlog, err := s.backlog(ctx, c)
	if reply.Backlog = *backlog; err != nil || !c.Is(schemas.Admin) {
		return reply, err
	}
	size, err := s.Ledger.Size(ctx, c.Space, 0)
	if err != nil {
		return nil, err
	}
	settings, err := s.Ledger.SpaceSettings(ctx, c.Space)
	if err != nil {
		return nil, err
	}
	failures, err := s.Ledger.Failures(ctx, c.Space)
	reply.Users, reply.Turns, reply.Statements, reply.LLMTokens = size.Users, size.Turns, size.Statements, settings.LLMTokens
	reply.Failures, reply.TemporalUI = append(reply.Failures, failures...), s.About.TemporalUI
	return reply, err
}

// noteGaps marks the indexes that answer, but have lost their contents.
func (s *Service) noteGaps(ctx context.Context, parts []schemas.Part) {
	indexes := map[string]fed{vectorsPart: s.fedVectors(s.Embedders.inUse()), graphPart: s.fedGraph()}
	for i, part := range parts {
		if index, ok := indexes[part.Name]; ok && part.Problem == "" {
			if err := s.intact(ctx, index); err != nil {
				parts[i].Problem = err.Error()
			}
		}
	}
}

// Parts checks every part at once. The ledger comes first. The LLM is not called: its faults show as failed work.
func (s *Service) Parts(ctx context.Context) []schemas.Part {
	ctx, cancel := context.WithTimeout(ctx, indexPatience)
	defer cancel()
	parts := []schemas.Part{
		{Name: "ledger", Backend: s.Ledger.Backend()},
		{Name: "temporal", Backend: s.About.Temporal},
		{Name: vectorsPart, Backend: s.About.Vectors},
		{Name: graphPart, Backend: s.About.Graph},
		{Name: embedderPart, Backend: s.Embedders.inUse().Name()},
	}
	embeds := func(ctx context.Context) error {
		_, err := s.Embedders.inUse().Embed(ctx, []string{"ping"})
		return err
	}
	var checks sync.WaitGroup
	for i, ping := range []func(context.Context) error{s.Ledger.Ping, s.Workflows.Ping, s.Vectors.Ping, s.Graph.Ping, embeds} {
		checks.Go(func() {
			if err := ping(ctx); err != nil {
				parts[i].Problem = err.Error()
			}
		})
	}
	checks.Wait()
	if s.About.LLM != "" {
		parts = append(parts, schemas.Part{Name: "llm", Backend: s.About.LLM})
	}
	return parts
}
