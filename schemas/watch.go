package schemas

import (
	"cmp"
	"strings"
)

const (
	// WatchWorkflow is POST /v1/watches as a workflow.
	WatchWorkflow = "Watch"
	// StaleSignal is the default name of the signal that carries a Stale, and the name of its server-sent event.
	StaleSignal = "lore-stale"
)

// WatchRequest asks for a signal whenever an agent that reads for the call's user goes stale. It lasts until the workflow ends.
type WatchRequest struct {
	Caller
	Watch
}

// Watch says which workflow to tell, and about whom. A workflow has one for each user.
type Watch struct {
	WorkflowID string   `json:"workflow_id" doc:"A running workflow in lore's namespace."`
	Signal     string   `json:"signal,omitempty" doc:"lore-stale by default."`
	Agents     []string `json:"agents,omitempty" doc:"All by default."`
}

// Validate implements Request.
func (r WatchRequest) Validate() error {
	if strings.ContainsFunc(r.WorkflowID, func(c rune) bool { return c < ' ' || c > '~' }) { // Temporal's Go client puts it in a header.
		return Errorf(Invalid, "workflow_id %s must be printable ASCII", Quote(r.WorkflowID))
	}
	return cmp.Or(CheckID("workflow_id", r.WorkflowID), CheckOptionalID("signal", r.Signal), CheckList("agents", r.Agents, MaxNames, CheckID))
}

// Stale says that an agent holds facts which no longer hold. Its next sync or context has the corrections.
type Stale struct {
	Space   string `json:"space"`
	User    string `json:"user,omitempty"`
	Agent   string `json:"agent"`
	Session string `json:"session,omitempty"`
	// Facts holds the ids of the first few.
	Facts []string `json:"facts"`
}
