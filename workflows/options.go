// Package workflows holds lore's deterministic orchestration, a file per workflow. Activities are called by name.
//
// Histories of running workflows must keep replaying: guard each change in the order or kind of calls with workflow.GetVersion.
package workflows

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/lore/lore/schemas"
)

// The search attributes by which operators find lore's workflows.
var (
	SpaceAttribute = temporal.NewSearchAttributeKeyKeyword(schemas.SpaceAttribute)
	AgentAttribute = temporal.NewSearchAttributeKeyKeywordList(schemas.AgentAttribute)
)

// HeartbeatTimeout is how soon Temporal notices that the worker of a long activity has died.
const HeartbeatTimeout = 10 * time.Second

// untilDone retries for as long as it takes. It is for faults that pass, such as a store that is restarting.
var untilDone = &temporal.RetryPolicy{InitialInterval: 250 * time.Millisecond, MaximumInterval: 10 * time.Second}

// whileDown is untilDone for a call that somebody waits on, who should hear of a fault that will not pass.
var whileDown = &temporal.RetryPolicy{
	InitialInterval: untilDone.InitialInterval, MaximumInterval: untilDone.MaximumInterval,
	NonRetryableErrorTypes: []string{string(schemas.Internal), "PanicError"},
}

// local runs a quick activity in this worker, which costs a tenth of a round through the task queue.
func local(ctx workflow.Context, retries *temporal.RetryPolicy, activity string, input any) workflow.Future {
	options := workflow.LocalActivityOptions{StartToCloseTimeout: 3 * time.Minute, ScheduleToCloseTimeout: 24 * time.Hour, RetryPolicy: retries}
	return workflow.ExecuteLocalActivity(workflow.WithLocalActivityOptions(ctx, options), activity, input)
}

// queued runs an activity that may take long, on whichever worker is free.
func queued(ctx workflow.Context, retries *temporal.RetryPolicy, priority temporal.Priority, activity string, input any) workflow.Future {
	options := workflow.ActivityOptions{StartToCloseTimeout: time.Hour, HeartbeatTimeout: HeartbeatTimeout, RetryPolicy: retries, Priority: priority}
	return workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, options), activity, input)
}

// tagSpace makes a run findable by its space, unless whoever started it has done so.
func tagSpace(ctx workflow.Context, space string) error {
	if _, tagged := workflow.GetTypedSearchAttributes(ctx).GetKeyword(SpaceAttribute); tagged {
		return nil
	}
	return workflow.UpsertTypedSearchAttributes(ctx, SpaceAttribute.ValueSet(space))
}

// discard reads all signals of one name, so that the run does not end with a warning about them.
func discard(ctx workflow.Context, signal string) {
	for signals := workflow.GetSignalChannel(ctx, signal); signals.Len() > 0; {
		signals.ReceiveAsync(nil)
	}
}

// refusal is an error of the caller's making, as Temporal carries it.
func refusal(err error) error {
	if err == nil {
		return nil
	}
	return temporal.NewNonRetryableApplicationError(err.Error(), string(schemas.CodeOf(err)), nil)
}
