package memory

import (
	"context"
	"slices"

	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/schemas"
)

// batch is some jobs of one step. A step may run twice on the same batch, even at once: ledger.Tx.Finish says whose result counts.
type batch struct {
	ledger.Place
	queue     ledger.Queue
	positions []int64
	report    *schemas.StepReport
}

// reportedFacts bounds the ids in a report, which goes into workflow history.
const reportedFacts = 10

func (b *batch) count(name string, n int) {
	if n > 0 {
		b.report.Counts[name] += n
	}
}

func (b *batch) mention(fact string) {
	if len(b.report.Facts) < reportedFacts && !slices.Contains(b.report.Facts, fact) {
		b.report.Facts = append(b.report.Facts, fact)
	}
}

type step struct {
	run func(context.Context, *batch) error
	// size is the most jobs in a batch.
	size int
	slow bool
}

func (s *Service) step(name schemas.Step) step {
	llm := s.Chat != nil
	switch name {
	case schemas.ExtractStep: // When the cores are taken it queues, so that a burst of writes is not slowed by its own later steps.
		return step{s.extract, s.readingBatch(), llm || s.embedding.behind()}
	case schemas.ReconcileStep:
		return step{s.reconcile, 256, llm}
	case schemas.LinkStep:
		return step{s.link, 512, s.About.RemoteGraph}
	case schemas.EmbedStep:
		return step{s.embed, 128, true}
	case schemas.ObserveStep:
		return step{s.observe, 1024, llm}
	default:
		return step{s.decide, 16, false}
	}
}

func (s *Service) batch(key schemas.SessionKey, step schemas.Step) *batch {
	place := s.Ledger.Place(key.Space, key.User)
	queue := ledger.Queue{Memory: place.Memory, Session: s.Ledger.Session(place, key.Session), Step: step}
	return &batch{Place: place, queue: queue, report: &schemas.StepReport{Counts: map[string]int{}}}
}

// Plan says what a session has left to do.
func (s *Service) Plan(ctx context.Context, key schemas.SessionKey) (plan schemas.Plan, err error) {
	queue := s.batch(key, "").queue
	plan.Pending, err = s.Ledger.Steps(ctx, queue.Memory, queue.Session)
	for _, name := range plan.Pending {
		if s.step(name).slow {
			plan.Slow = append(plan.Slow, name)
		}
	}
	return plan, err
}

// Work does the next batch of one step of a session.
func (s *Service) Work(ctx context.Context, key schemas.SessionKey, name schemas.Step) (*schemas.StepReport, error) {
	defer s.progress.announce(key.Space)
	b, step := s.batch(key, name), s.step(name)
	var err error
	if b.positions, err = s.Ledger.Next(ctx, b.queue, step.size); err != nil {
		return nil, err
	}
	if len(b.positions) > 0 {
		if err := step.run(ctx, b); err != nil {
			return nil, err
		}
	}
	b.report.Plan, err = s.Plan(ctx, key)
	return b.report, err
}

// heldAtOnce bounds the jobs that one outage marks. The rest are marked by later attempts.
const heldAtOnce = 100_000

// Hold records why a step could not be done. If that is permanent its batch has failed; otherwise its jobs stay pending.
func (s *Service) Hold(ctx context.Context, failure schemas.StepFailure) (schemas.Plan, error) {
	defer s.progress.announce(failure.Space)
	failed, size := failure.Permanent, heldAtOnce
	if failed {
		size = s.step(failure.Step).size
	}
	jobs, err := s.Ledger.Hold(ctx, s.batch(failure.SessionKey, failure.Step).queue, size, failure.Cause, failed)
	if err != nil {
		return schemas.Plan{}, err
	}
	s.Log.WarnContext(ctx, "background work is held up", "workflow", failure.WorkflowID(), "step", failure.Step, "jobs", jobs,
		"failed", failed, "cause", failure.Cause)
	return s.Plan(ctx, failure.SessionKey)
}

// finish removes a batch's jobs and runs fn with the memory locked, on the positions whose results count. If something was
// erased since the batch was read, at that epoch, it does nothing: the jobs stay, to be done again on what is left.
func (s *Service) finish(ctx context.Context, b *batch, epoch int64, fn func(a *ledger.Appender, counted map[int64]bool) error) error {
	return s.Ledger.Append(ctx, b.Place, func(a *ledger.Appender) error {
		if a.Epoch != epoch {
			return nil
		}
		positions, err := a.Finish(ctx, b.queue, b.positions)
		if err != nil {
			return err
		}
		counted := make(map[int64]bool, len(positions))
		for _, pos := range positions {
			counted[pos] = true
		}
		return fn(a, counted)
	})
}
