package schemas

import "slices"

// Step is one stage of a session's background work, and the name of its activity.
type Step string

// The steps.
const (
	ExtractStep   Step = "Extract"
	ReconcileStep Step = "Reconcile"
	DecideStep    Step = "Decide"
	LinkStep      Step = "Link"
	EmbedStep     Step = "Embed"
	ObserveStep   Step = "Observe"
)

// Steps is the order in which a session takes them. Embedding follows extraction so that one batch covers turns and facts.
var Steps = []Step{ExtractStep, ReconcileStep, LinkStep, EmbedStep, ObserveStep, DecideStep}

// Indexes reports whether the step only feeds an index. Such a step waits out an outage instead of failing.
func (s Step) Indexes() bool { return s == LinkStep || s == EmbedStep }

// The activities that are not steps.
const (
	PlanActivity  = "Plan"
	StoreActivity = "Store"
	HoldActivity  = "Hold"
	RuleActivity  = "Rule"
)

// Plan says what a session has left to do.
type Plan struct {
	Pending []Step `json:"pending"`
	// Slow lists the steps that may take long, as they call a model or another server.
	Slow []Step `json:"slow,omitempty"`
}

// Has reports whether a step has work.
func (p Plan) Has(step Step) bool { return slices.Contains(p.Pending, step) }

// StepReport is what one step did, in counts and ids.
type StepReport struct {
	Counts map[string]int `json:"counts,omitempty"`
	// Facts holds the first few ids of the facts that it stored or ended.
	Facts []string `json:"facts,omitempty"`
	// Cases are the conflicts that Decide found for a policy's activity.
	Cases []Case `json:"cases,omitempty"`
	Plan
}

// Case is a conflict for a policy's activity to rule on.
type Case struct {
	Clash     Clash  `json:"clash"`
	TaskQueue string `json:"task_queue"`
	Activity  string `json:"activity"`
}

// CaseRuling is the input of the activity that records a ruling.
type CaseRuling struct {
	SessionKey
	Incoming string `json:"incoming"`
	Ruling
}

// StepFailure is the input of the activity that records why a step could not be done.
type StepFailure struct {
	SessionKey
	Step  Step   `json:"step"`
	Cause string `json:"cause"`
	// Permanent means that trying again unaided will not help.
	Permanent bool `json:"permanent"`
}

// SessionInput is the input of a Session. Callers give only the key.
type SessionInput struct {
	SessionKey
	// Carried is what a session hands to its next run.
	Carried *SessionStatus `json:"carried,omitempty"`
}

// SessionStatus answers the status query.
type SessionStatus struct {
	// State is "idle", "closed", or the step in progress.
	State  string   `json:"state"`
	Agents []string `json:"agents,omitempty"`
	// Turns counts those stored since the session last opened.
	Turns int `json:"turns"`
	// Done sums the counts of each step, since the session last opened.
	Done      map[Step]map[string]int `json:"done"`
	Pending   []Step                  `json:"pending"`
	LastError string                  `json:"last_error,omitempty"`
}

// Wake is the payload of WakeSignal.
type Wake struct {
	Agents []string `json:"agents,omitempty"`
	Turns  int      `json:"turns,omitempty"`
}
