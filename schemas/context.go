package schemas

import "cmp"

// The budgets of context and reread, in tokens.
const (
	MaxBudget           = 10_000_000
	DefaultRereadBudget = 2000
)

// ContextRequest asks for the best prompt that fits a budget.
type ContextRequest struct {
	Reading
	Query  string `json:"query,omitempty" doc:"What to recall from all of memory."`
	Budget int    `json:"budget" minimum:"1" maximum:"10000000" doc:"The most o200k_base tokens that stable and fresh may take together."`
	Now    Time   `json:"now,omitzero" required:"false" doc:"Anchors ages, and words such as \"last week\" in the query."`
}

// Validate implements Request.
func (r ContextRequest) Validate() error {
	return cmp.Or(
		r.Reading.Validate(),
		CheckSize("query", len(r.Query), MaxQueryBytes, "bytes"),
		CheckRange("budget", r.Budget, 1, MaxBudget),
	)
}

// ContextReply is a prompt: Stable, then Fresh.
type ContextReply struct {
	Receipt string `json:"receipt"`
	Stable  string `json:"stable" doc:"Rules, then notes. Between reflections and changes of rule it only grows at its end, so it can be cached."`
	Fresh   string `json:"fresh" doc:"Corrections, the team's board, what the query recalled, and the newest turns."`
	Tokens  int    `json:"tokens"`
	Cut     bool   `json:"cut" doc:"Something relevant was shortened or left out."`
	Outage
}

// RereadRequest asks for exact quotations from raw turns.
type RereadRequest struct {
	Reading
	Query  string `json:"query"`
	Budget int    `json:"budget,omitempty" minimum:"1" maximum:"10000000" doc:"The most tokens of all passages together: 2000 by default."`
	Now    Time   `json:"now,omitzero" required:"false" doc:"Anchors words such as \"last week\" in the query."`
}

// Validate implements Request.
func (r RereadRequest) Validate() error {
	return cmp.Or(r.Reading.Validate(), CheckText("query", r.Query, MaxQueryBytes), CheckRange("budget", r.Size(), 1, MaxBudget))
}

// Size is the budget, or its default.
func (r RereadRequest) Size() int { return cmp.Or(r.Budget, DefaultRereadBudget) }

// RereadReply holds the quotations, best first, and the later first where they may conflict.
type RereadReply struct {
	Receipt  string    `json:"receipt"`
	Passages []Passage `json:"passages"`
	Outage
}

// Passage is an exact quotation from one turn.
type Passage struct {
	ID   string `json:"id" doc:"The turn's."`
	Text string `json:"text"`
	At   Time   `json:"at"`
	TurnDetail
}

// Note stands in for older turns of a session that have one author and scope.
type Note struct {
	Memory
	Session    string `json:"session"`
	FirstTurn  string `json:"first_turn" doc:"The id of the first turn that it covers."`
	LastTurn   string `json:"last_turn"`
	Turns      int    `json:"turns" doc:"How many it covers."`
	TurnTokens int    `json:"turn_tokens" doc:"An estimate of their size."`
	Tokens     int    `json:"tokens" doc:"Its own size, estimated likewise."`
	At         Time   `json:"at" doc:"When the first of them was said."`
	Priority   int    `json:"priority"`
	Generation int    `json:"generation" doc:"0 from the Observer, and one more with each reflection."`
	RecordedAt Time   `json:"recorded_at"`
}

// NotesReply is a page of notes, in the order of writing. Those that a reflection has rewritten are left out.
type NotesReply struct {
	Notes []Note `json:"notes"`
	Paged
}
