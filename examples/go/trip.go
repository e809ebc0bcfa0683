package main

import (
	"fmt"

	"go.temporal.io/sdk/workflow"

	"github.com/lore/lore/schemas"
	"github.com/lore/lore/starter"
)

// trip is a planner and a booker, who share one space. Their work is scripted: real agents would ask a model in an activity.
type trip struct {
	lore            starter.Workflow
	planner, booker schemas.Caller
	// stale gets a schemas.Stale when the booker holds a fact that has changed.
	stale workflow.ReceiveChannel
	story []string
}

// PlanTrip has the planner change its mind after the booker has started, and returns what happened.
func PlanTrip(ctx workflow.Context, space string) (story []string, err error) {
	t := &trip{planner: schemas.Caller{Space: space, Agent: "planner"}, booker: schemas.Caller{Space: space, Agent: "booker"}}
	if t.stale, err = t.lore.Watch(ctx, space, "", t.booker.Agent); err != nil {
		return nil, err
	}
	for _, step := range []func(workflow.Context) error{t.assign, t.decide("Lisbon"), t.look, t.decide("Barcelona"), t.catchUp, t.report} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return t.story, nil
}

func (t *trip) tell(format string, args ...any) {
	t.story = append(t.story, fmt.Sprintf(format, args...))
}

func (t *trip) assign(ctx workflow.Context) error {
	subtask := &schemas.Subtask{Agent: t.booker.Agent, Text: "Book a hotel"}
	_, err := t.lore.Post(ctx, schemas.PostRequest{BoardRequest: schemas.BoardRequest{Caller: t.planner}, Subtask: subtask})
	t.tell("planner asks %s: %s", subtask.Agent, subtask.Text)
	return err
}

func (t *trip) decide(city string) func(workflow.Context) error {
	return func(ctx workflow.Context) error {
		fact := schemas.NewFact{Text: "The trip goes to " + city + ".", Subject: "the trip", Attribute: "destination", Value: city}
		_, err := t.lore.State(ctx, schemas.StateRequest{Caller: t.planner, Facts: []schemas.NewFact{fact}})
		t.tell("planner decides: %s", fact.Text)
		return err
	}
}

func (t *trip) look(ctx workflow.Context) error {
	found, err := t.lore.Recall(ctx, schemas.RecallRequest{Reading: schemas.Reading{Caller: t.booker}, Query: "Where does the trip go?"})
	if err != nil {
		return err
	}
	for _, hit := range found.Hits {
		t.tell("booker reads: %s", hit.Text)
	}
	return nil
}

// catchUp waits for lore's signal, where a real orchestrator would select on it beside the booker's work.
func (t *trip) catchUp(ctx workflow.Context) error {
	var stale schemas.Stale
	t.stale.Receive(ctx, &stale)
	t.tell("lore signals: %s is stale", stale.Agent)
	synced, err := t.lore.Sync(ctx, schemas.SyncRequest{Reading: schemas.Reading{Caller: t.booker}, Summary: "I am booking a hotel for the trip."})
	if err != nil {
		return err
	}
	for _, correction := range synced.Corrections {
		t.tell("booker is corrected: %q is now %q", correction.Was, correction.Now.Text)
	}
	return nil
}

func (t *trip) report(ctx workflow.Context) error {
	_, err := t.lore.RecordOutcome(ctx, schemas.OutcomeRequest{
		Caller: t.booker, TaskType: "book a hotel", Steps: []string{"recall", "sync", "book"}, Success: new(true), With: []string{t.planner.Agent},
	})
	t.tell("booker reports success")
	return err
}
