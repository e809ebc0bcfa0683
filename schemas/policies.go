package schemas

import "cmp"

// The ways to settle two values of one attribute.
const (
	NewestPolicy   = "newest"
	AllPolicy      = "all"
	ReviewPolicy   = "review"
	ActivityPolicy = "activity"
)

// Policy says how later statements of an attribute meet earlier ones, throughout a space.
type Policy struct {
	Attribute string `json:"attribute"`
	Conflict  string `json:"conflict" enum:"newest,all,review,activity"`
	TaskQueue string `json:"task_queue,omitempty" doc:"For activity: where your worker listens."`
	Activity  string `json:"activity,omitempty" doc:"For activity: its name. It takes a Clash and returns a Ruling."`
}

// Check checks a policy.
func (p Policy) Check() error {
	check := CheckOptionalID
	if p.Conflict == ActivityPolicy {
		check = CheckID
	}
	return cmp.Or(
		CheckID("attribute", p.Attribute),
		CheckChoice("conflict", p.Conflict, NewestPolicy, AllPolicy, ReviewPolicy, ActivityPolicy),
		check("task_queue", p.TaskQueue),
		check("activity", p.Activity),
	)
}

// PolicyRequest sets a policy.
type PolicyRequest struct {
	Caller
	Policy
}

// Validate implements Request.
func (r PolicyRequest) Validate() error { return r.Check() }

// PoliciesReply lists a space's policies.
type PoliciesReply struct {
	Policies []Policy `json:"policies"`
}

// Clash is the input of a policy's activity. It holds ids, since workflow history holds no text: read the two facts
// with GET /v1/facts/{id}.
type Clash struct {
	Space    string `json:"space"`
	User     string `json:"user,omitempty"`
	Standing string `json:"standing"`
	Incoming string `json:"incoming"`
}

// What a policy's activity can decide.
const (
	ReplaceVerdict = "replace"
	KeepVerdict    = "keep"
	BothVerdict    = "both"
	DisputeVerdict = "dispute"
)

// Ruling is the result of a policy's activity.
type Ruling struct {
	Verdict string `json:"verdict"`
}
