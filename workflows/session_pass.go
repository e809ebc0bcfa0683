package workflows

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/lore/lore/schemas"
)

var (
	// stepRetries is the one layer of retries around a model.
	stepRetries = &temporal.RetryPolicy{InitialInterval: 500 * time.Millisecond, MaximumAttempts: 5}
	// indexRetries gives up soon, so that an outage holds up no other step. The jobs stay in the ledger until it is over.
	indexRetries = &temporal.RetryPolicy{InitialInterval: 50 * time.Millisecond, MaximumAttempts: 2}
)

// rulingPatience bounds the wait for a policy's activity, whose worker may be absent.
const rulingPatience = time.Minute

// pass takes each step that has work in turn, a batch at a time, until none has or the run is too long.
func (s *session) pass(ctx workflow.Context) error {
	s.stale = false
	s.begun++
	var plan schemas.Plan
	if err := local(ctx, untilDone, schemas.PlanActivity, s.key).Get(ctx, &plan); err != nil {
		return err
	}
	var held []schemas.Step
	for worked := true; worked; {
		worked = false
		for _, step := range schemas.Steps {
			if !plan.Has(step) || slices.Contains(held, step) {
				continue
			}
			s.status.State, s.status.Pending, worked = string(step), plan.Pending, true
			next, err := s.take(ctx, step, slices.Contains(plan.Slow, step))
			if temporal.IsCanceledError(err) {
				return err
			}
			if err != nil {
				failure := s.failure(step, err)
				if !failure.Permanent {
					held = append(held, step)
				}
				s.status.LastError = string(step) + ": " + failure.Cause
				if err := local(ctx, untilDone, schemas.HoldActivity, failure).Get(ctx, &next); err != nil {
					return err
				}
			}
			plan = next
		}
		if err := s.readSignals(ctx); err != nil {
			return err
		}
		if worked && s.long(ctx) && workflow.AllHandlersFinished(ctx) && s.closing.Len() == 0 {
			s.stale = true
			break
		}
	}
	s.status.State, s.status.Pending = idle, plan.Pending
	s.ended++
	return nil
}

// take does one batch of a step, and returns what is left.
func (s *session) take(ctx workflow.Context, step schemas.Step, slow bool) (schemas.Plan, error) {
	retries := stepRetries
	if step.Indexes() {
		retries = indexRetries
	}
	var result workflow.Future
	// A run that is due to hand over keeps its steps local. No update arrives meanwhile, so those that wait can all finish.
	if slow && !s.long(ctx) {
		result = queued(ctx, retries, s.fairShare(), string(step), s.key)
	} else {
		result = local(ctx, retries, string(step), s.key)
	}
	var report schemas.StepReport
	if err := result.Get(ctx, &report); err != nil {
		return schemas.Plan{}, err
	}
	s.tally(step, report.Counts)
	for _, c := range report.Cases {
		var err error
		if report.Plan, err = s.refer(ctx, c); err != nil {
			return schemas.Plan{}, err
		}
	}
	return report.Plan, nil
}

// fairShare lets spaces take turns at the task queue. A fairness key is at most 64 bytes, and a space's name may be longer.
func (s *session) fairShare() temporal.Priority {
	key := strconv.QuoteToASCII(s.key.Space)
	return temporal.Priority{FairnessKey: key[:min(len(key), 64)]}
}

func (s *session) tally(step schemas.Step, counts map[string]int) {
	if s.status.Done == nil {
		s.status.Done = map[schemas.Step]map[string]int{}
	}
	if s.status.Done[step] == nil {
		s.status.Done[step] = map[string]int{}
	}
	//workflowcheck:ignore (the keys are sorted)
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		s.status.Done[step][name] += counts[name]
	}
}

// refer asks a policy's own activity about a conflict, and records its ruling.
func (s *session) refer(ctx workflow.Context, c schemas.Case) (plan schemas.Plan, err error) {
	ruling := schemas.CaseRuling{SessionKey: s.key, Incoming: c.Clash.Incoming}
	theirs := workflow.WithActivityOptions(ctx, workflow.ActivityOptions{TaskQueue: c.TaskQueue, ScheduleToCloseTimeout: rulingPatience, RetryPolicy: stepRetries})
	if err := workflow.ExecuteActivity(theirs, c.Activity, c.Clash).Get(ctx, &ruling.Ruling); err != nil {
		return plan, err
	}
	err = local(ctx, untilDone, schemas.RuleActivity, ruling).Get(ctx, &plan)
	return plan, err
}

// failure tells faults that pass, whose work stays pending, from those that need a retry to be asked for.
func (s *session) failure(step schemas.Step, err error) schemas.StepFailure {
	failure := schemas.StepFailure{SessionKey: s.key, Step: step, Cause: "the step broke down"}
	application, _ := errors.AsType[*temporal.ApplicationError](err)
	switch {
	case application != nil:
		failure.Cause = application.Message()
		failure.Permanent = application.NonRetryable() || !step.Indexes() && application.Type() != string(schemas.Unavailable)
	case temporal.IsTimeoutError(err) && step == schemas.DecideStep:
		failure.Cause, failure.Permanent = "the policy's activity did not answer in time: is its worker running?", true
	case temporal.IsTimeoutError(err):
		failure.Cause = "the step's worker stopped answering"
	default:
		failure.Permanent = true
	}
	return failure
}
