package worker

import (
	"context"
	"errors"
	"fmt"
	"time"
	_ "time/tzdata" // A container may have no database of time zones.

	"github.com/cenkalti/backoff/v5"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/lore/lore/activities"
	"github.com/lore/lore/schemas"
	"github.com/lore/lore/workflows"
)

const (
	// A night that was missed is made up within nightCatchUp, so a laptop consolidates when it wakes.
	nightCatchUp = 20 * time.Hour
	// nightTimeout ends a run that is stuck, which would make the schedule skip every later one.
	nightTimeout = 23 * time.Hour
)

// addConsolidation adds the workflows of the night, and their schedule.
func (w *Worker) addConsolidation(ctx context.Context, tasks worker.Worker) error {
	tasks.RegisterWorkflowWithOptions(workflows.Consolidate, workflow.RegisterOptions{Name: schemas.ConsolidateWorkflow})
	tasks.RegisterWorkflowWithOptions(workflows.ConsolidateSpace, workflow.RegisterOptions{Name: schemas.ConsolidateSpaceWorkflow})
	activities.RegisterChores(tasks, w.service)
	w.background(w.service.Alert)

	spec, err := nightlySpec(w.config.NightlyAt, w.config.NightlyZone)
	if err != nil {
		return err
	}
	action := &client.ScheduleWorkflowAction{
		ID: schemas.NightlySchedule, Workflow: schemas.ConsolidateWorkflow, Args: []any{schemas.ConsolidateInput{}},
		TaskQueue: w.config.TaskQueue, WorkflowExecutionTimeout: nightTimeout,
	}
	_, err = w.temporal.Client.ScheduleClient().Create(ctx, client.ScheduleOptions{
		ID: schemas.NightlySchedule, Spec: spec, Action: action, Overlap: enums.SCHEDULE_OVERLAP_POLICY_SKIP, CatchupWindow: nightCatchUp,
	})
	if errors.Is(err, temporal.ErrScheduleAlreadyRunning) {
		// An update waits for Temporal's scheduler, which may still be starting.
		w.background(func(ctx context.Context) { w.reschedule(ctx, spec, action) })
	} else if err != nil {
		return fmt.Errorf("cannot create the schedule %s: %w", schemas.NightlySchedule, err)
	}
	return nil
}

func nightlySpec(at, zone string) (client.ScheduleSpec, error) {
	clock, err := time.Parse("15:04", at)
	if err != nil {
		return client.ScheduleSpec{}, fmt.Errorf("--nightly-at must be a time such as 03:00, not %q", at)
	}
	if _, err := time.LoadLocation(zone); err != nil || zone == "Local" {
		return client.ScheduleSpec{}, fmt.Errorf("--nightly-zone must be a time zone such as Europe/Riga, not %q", zone)
	}
	daily := client.ScheduleCalendarSpec{Hour: []client.ScheduleRange{{Start: clock.Hour()}}, Minute: []client.ScheduleRange{{Start: clock.Minute()}}}
	return client.ScheduleSpec{Calendars: []client.ScheduleCalendarSpec{daily}, TimeZoneName: zone}, nil
}

// reschedule gives the schedule this worker's settings. Its state stays, so an operator's pause does too.
func (w *Worker) reschedule(ctx context.Context, spec client.ScheduleSpec, action client.ScheduleAction) {
	update := client.ScheduleUpdateOptions{DoUpdate: func(input client.ScheduleUpdateInput) (*client.ScheduleUpdate, error) {
		schedule := input.Description.Schedule
		schedule.Spec, schedule.Action = &spec, action
		return &client.ScheduleUpdate{Schedule: &schedule}, nil
	}}
	handle := w.temporal.Client.ScheduleClient().GetHandle(ctx, schemas.NightlySchedule)
	_, err := backoff.Retry(ctx, func() (struct{}, error) { return struct{}{}, handle.Update(ctx, update) })
	if err != nil && ctx.Err() == nil {
		w.config.Log.WarnContext(ctx, "cannot update the nightly schedule, which keeps its old time", "cause", err)
	}
}
