package dispatch

import (
	"context"
	"time"

	"go.temporal.io/api/enums/v1"

	"github.com/lore/lore/schemas"
)

// glance bounds a look at the schedule, which only reports wait for.
const glance = 4 * time.Second

// Nightly implements memory.Workflows.
func (t *Temporal) Nightly(ctx context.Context) (*schemas.Nightly, error) {
	ctx, cancel := context.WithTimeout(ctx, glance)
	defer cancel()
	schedule, err := t.Client.ScheduleClient().GetHandle(ctx, schemas.NightlySchedule).Describe(ctx)
	if err != nil {
		return nil, down(err)
	}
	night := &schemas.Nightly{Paused: schedule.Schedule.State.Paused}
	if next := schedule.Info.NextActionTimes; len(next) > 0 && !night.Paused {
		night.NextAt.Time = next[0]
	}
	runs := schedule.Info.RecentActions
	if len(runs) == 0 {
		return night, nil
	}
	last := runs[len(runs)-1]
	night.LastAt.Time = last.ActualTime
	run, err := t.Client.DescribeWorkflowExecution(ctx, last.StartWorkflowResult.WorkflowID, "")
	switch status := run.GetWorkflowExecutionInfo().GetStatus(); {
	case err != nil:
		err = ignoreNotFound(err) // Its retention has ended.
	case status == enums.WORKFLOW_EXECUTION_STATUS_RUNNING:
		night.Running = true
	case status == enums.WORKFLOW_EXECUTION_STATUS_COMPLETED:
		err = t.Client.GetWorkflow(ctx, last.StartWorkflowResult.WorkflowID, "").Get(ctx, &night.Report)
	default:
		night.Problem = "the run ended as " + status.String()
	}
	return night, down(err)
}
