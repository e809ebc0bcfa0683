package schemas

import "cmp"

// The workflows that are POST /v1/outcomes and GET /v1/advice.
const (
	OutcomeWorkflow = "Outcome"
	AdviceWorkflow  = "Advice"
)

// MaxSteps bounds the steps of one outcome.
const MaxSteps = 256

// OutcomeRequest records how the calling agent's attempt at a task ended.
type OutcomeRequest struct {
	Caller
	Session  string   `json:"session,omitempty" doc:"Forgetting this session also takes the outcome."`
	TaskType string   `json:"task_type" doc:"Compared without case."`
	Steps    []string `json:"steps" doc:"What was done, in order. Equal lists are one strategy."`
	Success  *bool    `json:"success"`
	With     []string `json:"with,omitempty" doc:"The agents that it worked with."`
	Receipt  string   `json:"receipt,omitempty" doc:"One of the agent's own reads. What that showed gains weight on success, and loses it on failure."`
}

// Validate implements Request.
func (r OutcomeRequest) Validate() error {
	if r.Success == nil {
		return Errorf(Invalid, "success is required: true or false")
	}
	return cmp.Or(
		CheckOptionalID("session", r.Session),
		CheckText("task_type", r.TaskType, MaxIDBytes),
		CheckList("steps", r.Steps, MaxSteps, func(field, step string) error { return CheckText(field, step, MaxEntryBytes) }),
		CheckList("with", r.With, MaxNames, CheckID),
		CheckOptionalID("receipt", r.Receipt),
	)
}

// OutcomeReply identifies a recorded outcome.
type OutcomeReply struct {
	ID string `json:"id"`
	// Weighed counts the memories whose weight it moved.
	Weighed int `json:"weighed"`
}

// AdviceRequest asks who should do a task, and how.
type AdviceRequest struct {
	Caller
	TaskType string `json:"task_type" query:"task_type" required:"true"`
}

// Validate implements Request.
func (r AdviceRequest) Validate() error { return CheckText("task_type", r.TaskType, MaxIDBytes) }

// Advice is what the outcomes up to the last consolidation say about a type of task. Each list is best first.
type Advice struct {
	Agent      *string    `json:"agent" doc:"The best agent that has 2 tries and over 50% success, or null."`
	Agents     []Profile  `json:"agents"`
	Strategies []Strategy `json:"strategies" doc:"Those with 3 tries and 70% success."`
	SimilarTo  string     `json:"similar_to,omitempty" doc:"Set when the task type is unknown, and the advice is for this close one."`
	Outage
}

// Tally counts attempts.
type Tally struct {
	Tries     int `json:"tries"`
	Successes int `json:"successes"`
}

// Profile is how one agent does at a type of task.
type Profile struct {
	ID string `json:"id"`
	Tally
	With []Profile `json:"with,omitempty" doc:"How it does beside each agent that it has worked with."`
}

// Strategy is a sequence of steps that tends to work.
type Strategy struct {
	Steps []string `json:"steps"`
	Tally
}
