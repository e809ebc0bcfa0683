package workflows

import (
	"errors"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/lore/lore/schemas"
)

// spacesAtOnce is below any worker's number of activity slots, so that live writes always find one free.
const spacesAtOnce = 2

// A chore's attempts ride out a fault of some seconds. What lasts longer is reported, and left to the next night.
// Retention has minutes, since it fails for as long as the erasures that it has ordered are running.
const choreAttempts, retentionAttempts = 7, 40

// Consolidate does the upkeep of one space, or of every space that is due. What fails is in the report, and stops nothing else.
func Consolidate(ctx workflow.Context, input schemas.ConsolidateInput) (schemas.ConsolidateReport, error) {
	if input.Space == "" {
		return consolidateAll(ctx, input.Carried)
	}
	var report schemas.ConsolidateReport
	if err := refusal(schemas.CheckID("space", input.Space)); err != nil {
		return report, err
	}
	if err := tagSpace(ctx, input.Space); err != nil {
		return report, err
	}
	visit(ctx, []schemas.Chore{{Space: input.Space, Thorough: true}}, &report)
	return report, ctx.Err()
}

func consolidateAll(ctx workflow.Context, night *schemas.Night) (schemas.ConsolidateReport, error) {
	if night == nil {
		night = &schemas.Night{}
		attempt(ctx, &night.Report, schemas.CheckIndexesActivity, schemas.Chore{}, &night.Drifted)
	}
	for {
		var page schemas.SpacesPage
		if err := chore(ctx, schemas.DueSpacesActivity, night.SpacesQuery).Get(ctx, &page); err != nil {
			return night.Report, err
		}
		visit(ctx, page.Due, &night.Report)
		night.After = page.Next
		if page.Next == "" {
			break
		}
		if workflow.GetInfo(ctx).GetContinueAsNewSuggested() {
			return night.Report, workflow.NewContinueAsNewError(ctx, schemas.ConsolidateWorkflow, schemas.ConsolidateInput{Carried: night})
		}
	}
	var expired schemas.ChoreReport
	attempt(ctx, &night.Report, schemas.ExpireReceiptsActivity, schemas.Chore{}, &expired)
	night.Report.Add(schemas.ConsolidateReport{Counts: expired.Counts})
	return night.Report, ctx.Err()
}

// visit runs a child for each space, a few at a time.
func visit(ctx workflow.Context, spaces []schemas.Chore, report *schemas.ConsolidateReport) {
	children, running := workflow.NewSelector(ctx), 0
	for _, space := range spaces {
		if running++; running > spacesAtOnce {
			children.Select(ctx)
			running--
		}
		options := workflow.ChildWorkflowOptions{TypedSearchAttributes: temporal.NewSearchAttributes(SpaceAttribute.ValueSet(space.Space))}
		child := workflow.ExecuteChildWorkflow(workflow.WithChildOptions(ctx, options), schemas.ConsolidateSpaceWorkflow, schemas.SpaceNight{Chore: space})
		children.AddFuture(child, func(done workflow.Future) {
			var part schemas.ConsolidateReport
			if err := done.Get(ctx, &part); err != nil {
				part = givenUp(space.Space, schemas.ConsolidateSpaceWorkflow, err)
			}
			part.Spaces = 1
			report.Add(part)
		})
	}
	for range running {
		children.Select(ctx)
	}
}

// ConsolidateSpace takes one space through the chores, a page at a time. One that fails does not stop those after it.
func ConsolidateSpace(ctx workflow.Context, night schemas.SpaceNight) (schemas.ConsolidateReport, error) {
	for night.Step < len(schemas.Chores) && ctx.Err() == nil {
		if workflow.GetInfo(ctx).GetContinueAsNewSuggested() {
			return night.Report, workflow.NewContinueAsNewError(ctx, schemas.ConsolidateSpaceWorkflow, night)
		}
		var page schemas.ChoreReport
		attempt(ctx, &night.Report, schemas.Chores[night.Step], night.Chore, &page)
		night.Report.Add(schemas.ConsolidateReport{Counts: page.Counts})
		if page.Next != nil {
			night.Chore = *page.Next
		} else {
			night.Step, night.After = night.Step+1, 0
		}
	}
	return night.Report, ctx.Err()
}

// chore runs an activity that gives way to all other queued work.
func chore(ctx workflow.Context, activity string, input any) workflow.Future {
	const last = 5
	retries := &temporal.RetryPolicy{InitialInterval: 100 * time.Millisecond, MaximumInterval: 10 * time.Second, MaximumAttempts: choreAttempts}
	if activity == schemas.RetentionActivity {
		retries.MaximumAttempts = retentionAttempts
	}
	return queued(ctx, retries, temporal.Priority{PriorityKey: last}, activity, input)
}

// attempt runs a chore, and reports it if it fails.
func attempt(ctx workflow.Context, report *schemas.ConsolidateReport, activity string, input schemas.Chore, result any) {
	if err := chore(ctx, activity, input).Get(ctx, result); err != nil {
		report.Add(givenUp(input.Space, activity, err))
	}
}

func givenUp(space, step string, err error) schemas.ConsolidateReport {
	cause := err.Error()
	if failure, ok := errors.AsType[*temporal.ApplicationError](err); ok {
		cause = failure.Message()
	}
	return schemas.ConsolidateReport{Failed: 1, Failures: []schemas.ChoreFailure{{Space: space, Step: step, Cause: cause}}}
}
