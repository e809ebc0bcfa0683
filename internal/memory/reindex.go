package memory

import (
	"context"
	"slices"
	"time"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/model"
	"github.com/lore/lore/schemas"
)

const (
	// rebuildStint is how long one activity of a reindex works before it reports.
	rebuildStint = 2 * time.Second
	// noSession is the number of no session, so a batch under it finishes no job.
	noSession = -1
)

// Reindexer is what a reindex needs of Temporal.
type Reindexer interface {
	// StartReindex starts the workflow, unless it is running.
	StartReindex(ctx context.Context) error
	// LatestReindex returns nil if Temporal knows of none.
	LatestReindex(ctx context.Context) (*schemas.ReindexReply, error)
}

// reindexRequest keeps the request_id of another call from standing for a reindex.
type reindexRequest struct{ schemas.Caller }

// Reindex starts rebuilding the indexes of every space, unless that is under way.
func (s *Service) Reindex(ctx context.Context, p access.Principal, req schemas.Caller) (*schemas.ReindexReply, error) {
	c, err := s.begin(ctx, p, reindexRequest{req}, schemas.Admin)
	if err != nil {
		return nil, err
	}
	// A repeat starts it too, since the first attempt may have failed just there. It changes no index that is whole.
	_, err = s.once(ctx, c, &schemas.Done{}, func(tx *ledger.Tx) error { return tx.AddAct(ctx, c.Space, c.Agent, "reindex", "") })
	if err == nil {
		err = s.Workflows.StartReindex(ctx)
	}
	if err != nil {
		return nil, err
	}
	return s.Reindexing(ctx, p, req)
}

// Reindexing reports on the latest reindex.
func (s *Service) Reindexing(ctx context.Context, p access.Principal, req schemas.Caller) (*schemas.ReindexReply, error) {
	if _, err := s.begin(ctx, p, req, schemas.Admin); err != nil {
		return nil, err
	}
	reply, err := s.Workflows.LatestReindex(ctx)
	if err == nil && reply == nil {
		err = schemas.Errorf(schemas.NotFound, "there has been no reindex lately")
	}
	return reply, err
}

// The steps of a reindex follow. Each may be repeated.

// PlanReindex says which embedder the reindex ends on.
func (s *Service) PlanReindex(ctx context.Context, r schemas.Reindexing) (_ schemas.Reindexing, err error) {
	if err := s.Embedders.follow(ctx); err != nil {
		return r, err
	}
	if r.Embedder = s.Embedders.next().Name(); r.Embedder != s.Embedders.inUse().Name() {
		r.From = s.Embedders.inUse().Name()
	}
	r.Memories, err = s.Ledger.CountMemories(ctx)
	return r, err
}

// Rebuild carries the pass on for a stint. It adds only what an index lacks, so work that was cut short is not done again.
func (s *Service) Rebuild(ctx context.Context, r schemas.Reindexing) (schemas.Reindexing, error) {
	embedder, err := s.Embedders.named(r.Embedder)
	if err != nil {
		return r, err
	}
	for began := time.Now(); time.Since(began) < rebuildStint; {
		place, found, err := s.Ledger.MemoryAfter(ctx, r.After)
		if r.Passed = !found; err != nil || r.Passed {
			return r, err
		}
		whole, err := s.rebuild(ctx, place, embedder, &r)
		if err != nil {
			return r, err
		}
		if whole {
			r.After, r.Checked = place.Memory, r.Checked+1
		}
	}
	return r, nil
}

// rebuild works on one memory for a stint, and reports whether both indexes now have all that it held at the start.
func (s *Service) rebuild(ctx context.Context, place ledger.Place, embedder model.Embedder, r *schemas.Reindexing) (bool, error) {
	before, err := s.Ledger.Versions(ctx, place.Memory, place.Memory)
	if err != nil {
		return false, err
	}
	for _, index := range []struct {
		fed
		fill  func(context.Context, *batch) error
		added *int
	}{
		{s.fedGraph(), s.link, &r.Linked},
		{s.fedVectors(embedder), func(ctx context.Context, b *batch) error { return s.embedWith(ctx, b, embedder) }, &r.Embedded},
	} {
		began := time.Now()
		removed, missing, err := s.prune(ctx, index.fed, place.Memory)
		if err != nil {
			return false, err
		}
		r.Removed += removed
		// The next stint must compare the whole memory again, so a large one gets longer stints.
		end := time.Now().Add(max(rebuildStint, 20*time.Since(began)))
		for positions := range slices.Chunk(missing, s.step(index.step).size) {
			if time.Now().After(end) {
				return false, nil
			}
			queue := ledger.Queue{Memory: place.Memory, Session: noSession, Step: index.step}
			report := &schemas.StepReport{Counts: map[string]int{}}
			if err := index.fill(ctx, &batch{Place: place, queue: queue, positions: positions, report: report}); err != nil {
				return false, err
			}
			*index.added += len(positions)
		}
	}
	// A batch that met an erasure was dropped.
	after, err := s.Ledger.Versions(ctx, place.Memory, place.Memory)
	return after[0].Epoch == before[0].Epoch, err
}

// SwitchEmbedder turns reads and writes to the new vectors, and begins the pass that adds what was written meanwhile.
func (s *Service) SwitchEmbedder(ctx context.Context, r schemas.Reindexing) (schemas.Reindexing, error) {
	r.Switched, r.Passed, r.After, r.Checked = true, false, 0, 0
	return r, s.Embedders.use(ctx, r.Embedder)
}

// DropOldVectors removes the index of the embedder that was left, if there is one.
func (s *Service) DropOldVectors(ctx context.Context, r schemas.Reindexing) (schemas.Reindexing, error) {
	old := []string{r.From}
	for _, embedder := range s.Embedders.given { // An earlier reindex may have been stopped after its switch.
		old = append(old, embedder.Name())
	}
	if err := s.Embedders.follow(ctx); err != nil {
		return r, err
	}
	for _, name := range old {
		if name != "" && name != r.Embedder && name != s.Embedders.inUse().Name() {
			if err := s.Vectors.Index(name).Drop(ctx); err != nil {
				return r, err
			}
		}
	}
	return r, nil
}
