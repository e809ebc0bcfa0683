package schemas

import "cmp"

// SyncWorkflow is POST /v1/sync as a workflow.
const SyncWorkflow = "Sync"

// The limits of what an agent publishes.
const (
	// MaxEntryBytes bounds a summary, a belief's value, an entry of a board and a step of an outcome.
	MaxEntryBytes = 4 << 10
	// MaxBeliefs bounds the beliefs of one call, and those that are kept of one agent.
	MaxBeliefs = 256
)

// Diverged is the cosine distance between two summaries above which their authors have drifted apart.
const Diverged = 0.25

// SyncRequest asks what the calling agent has got wrong, and may publish where it stands.
type SyncRequest struct {
	Reading
	Summary string   `json:"summary,omitempty" doc:"What the agent is doing, in a sentence or two. It takes the place of its last."`
	Beliefs []Belief `json:"beliefs,omitempty" doc:"Each takes the place of the agent's last about the same subject and attribute."`
}

// Belief is a value that an agent is working with. Publishing it never makes it a fact.
type Belief struct {
	Subject   string `json:"subject"`
	Attribute string `json:"attribute"`
	Value     string `json:"value"`
}

// Validate implements Request.
func (r SyncRequest) Validate() error {
	return cmp.Or(
		r.Reading.Validate(),
		CheckSize("summary", len(r.Summary), MaxEntryBytes, "bytes"),
		CheckList("beliefs", r.Beliefs, MaxBeliefs, func(field string, b Belief) error {
			return cmp.Or(
				CheckText(field+".subject", b.Subject, MaxIDBytes),
				CheckText(field+".attribute", b.Attribute, MaxIDBytes),
				CheckText(field+".value", b.Value, MaxEntryBytes),
			)
		}),
	)
}

// SyncReply says where an agent differs from the facts and from its teammates.
type SyncReply struct {
	Receipt     string       `json:"receipt"`
	Divergence  float64      `json:"divergence" doc:"The largest cosine distance between this summary and a teammate's latest; 0 with none."`
	Diverging   []Teammate   `json:"diverging" doc:"The teammates whose distance is above 0.25, farthest first."`
	Corrections []Correction `json:"corrections"`
	Withdrawn   []Withdrawal `json:"withdrawn"`
	Disputes    []Dispute    `json:"disputes"`
	Outage
}

// Teammate is another agent's latest summary, and how far it is from the caller's.
type Teammate struct {
	Agent    string  `json:"agent"`
	Summary  string  `json:"summary"`
	Distance float64 `json:"distance"`
}

// Correction replaces something that an agent was shown, or believes.
type Correction struct {
	Was string `json:"was" doc:"The old fact or the belief, as text. It is […] if that has been forgotten."`
	Now Fact   `json:"now"`
}

// Withdrawal is a fact that an agent was shown, and that has ended with nothing in its place.
type Withdrawal struct {
	ID  string `json:"id"`
	Was string `json:"was"`
}

// Dispute is something on which teammates' latest beliefs differ, and that no fact settles.
type Dispute struct {
	Subject   string     `json:"subject"`
	Attribute string     `json:"attribute"`
	Values    []Position `json:"values"`
}

// Position is one agent's side of a dispute.
type Position struct {
	Agent string `json:"agent"`
	Value string `json:"value"`
}
