package workflows

import (
	"cmp"
	"slices"
	"time"

	"go.temporal.io/sdk/workflow"

	"github.com/lore/lore/schemas"
)

const (
	// IdleAfter is how long a session stays open with no write. The next write opens it again.
	IdleAfter = 10 * time.Minute
	// signalsPerRun stays far below Temporal's limit of 10,000, which its suggestion to continue as new does not watch.
	signalsPerRun = 2000
	// agentBytes keeps the list of agents under Temporal's 2 KiB for one search attribute.
	agentBytes = 1500
)

// The states of a session between steps.
const (
	idle   = "idle"
	closed = "closed"
)

// session is the state of one run. It holds no work: that is in the ledger, and any run can take it up.
type session struct {
	key            schemas.SessionKey
	status         schemas.SessionStatus
	wakes, closing workflow.ReceiveChannel
	signals        int
	lastWrite      time.Time
	// stale means that the ledger may hold work which no pass has seen.
	stale bool
	// begun and ended count passes, so that an update can wait for one that saw its turns.
	begun, ended int
}

// Session does the background work of one session, in batches, for as long as writes keep coming.
func Session(ctx workflow.Context, in schemas.SessionInput) (*schemas.SessionStatus, error) {
	in.Space = cmp.Or(in.Space, schemas.DefaultSpace)
	if err := cmp.Or(schemas.CheckCaller(schemas.Caller{Space: in.Space, User: in.User}), schemas.CheckOptionalID("session", in.Session)); err != nil {
		return nil, refusal(err)
	}
	s := &session{
		key: in.SessionKey, stale: true, lastWrite: workflow.Now(ctx),
		wakes: workflow.GetSignalChannel(ctx, schemas.WakeSignal), closing: workflow.GetSignalChannel(ctx, schemas.CloseSignal),
	}
	if in.Carried != nil {
		s.status = *in.Carried
	}
	err := cmp.Or(
		tagSpace(ctx, in.Space),
		workflow.SetQueryHandler(ctx, schemas.StatusQuery, func() (schemas.SessionStatus, error) { return s.status, nil }),
		workflow.SetUpdateHandlerWithOptions(ctx, schemas.RememberUpdate, s.remember, workflow.UpdateHandlerOptions{Validator: s.validate}),
	)
	if err != nil {
		return nil, err
	}
	return s.run(ctx)
}

func (s *session) run(ctx workflow.Context) (*schemas.SessionStatus, error) {
	timer := workflow.NewTimer(ctx, IdleAfter) // One timer for many writes: each new one would add two events to history.
	for {
		if err := s.readSignals(ctx); err != nil {
			return nil, err
		}
		over := false // Asked anew each time, so that a write at the last moment keeps the session open.
		if timer.IsReady() {
			left := IdleAfter - workflow.Now(ctx).Sub(s.lastWrite)
			if over = left <= 0; !over {
				timer = workflow.NewTimer(ctx, left)
			}
		}
		// Nothing blocks between reading the signals and these returns, so none is lost.
		quiet, ending := workflow.AllHandlersFinished(ctx), over || s.closing.Len() > 0
		switch {
		case quiet && ending && !s.stale:
			discard(ctx, schemas.CloseSignal)
			s.status.State = closed
			return &s.status, nil
		case quiet && !ending && s.long(ctx):
			return nil, workflow.NewContinueAsNewError(ctx, schemas.SessionWorkflow, schemas.SessionInput{SessionKey: s.key, Carried: &s.status})
		case s.stale:
			if err := s.pass(ctx); err != nil {
				return nil, err
			}
			continue
		}
		err := workflow.Await(ctx, func() bool {
			changed := workflow.AllHandlersFinished(ctx) != quiet || !ending && (timer.IsReady() || s.closing.Len() > 0)
			return s.stale || s.wakes.Len() > 0 || changed
		})
		if err != nil {
			return nil, err
		}
	}
}

// long reports whether this run should hand over to a new one.
func (s *session) long(ctx workflow.Context) bool {
	return s.signals >= signalsPerRun || workflow.GetInfo(ctx).GetContinueAsNewSuggested()
}

func (s *session) readSignals(ctx workflow.Context) error {
	for s.wakes.Len() > 0 {
		var wake schemas.Wake
		s.wakes.ReceiveAsync(&wake)
		s.signals++
		if err := s.written(ctx, wake); err != nil {
			return err
		}
	}
	return nil
}

// written notes that the ledger has new work, and makes the session findable by the agents that wrote it.
func (s *session) written(ctx workflow.Context, wake schemas.Wake) error {
	s.stale, s.lastWrite = true, workflow.Now(ctx)
	s.status.Turns += wake.Turns
	known, room := len(s.status.Agents), agentBytes
	for _, agent := range s.status.Agents {
		room -= len(agent) + 3
	}
	for _, agent := range wake.Agents {
		if agent != "" && len(agent) < room && !slices.Contains(s.status.Agents, agent) {
			s.status.Agents, room = append(s.status.Agents, agent), room-len(agent)-3
		}
	}
	if len(s.status.Agents) == known {
		return nil
	}
	return workflow.UpsertTypedSearchAttributes(ctx, AgentAttribute.ValueSet(s.status.Agents))
}
