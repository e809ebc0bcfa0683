package schemas

import (
	"cmp"
	"strings"
)

// Kind is the kind of a memory.
type Kind string

// The kinds of memory.
const (
	FactKind Kind = "fact"
	RuleKind Kind = "rule"
	TurnKind Kind = "turn"
	NoteKind Kind = "note"
)

// Status is where a fact stands for one reader at one time.
type Status string

// The statuses of a fact. A retired fact is Replaced, by nothing; an Upcoming one holds from a later date.
const (
	Current  Status = "current"
	Replaced Status = "replaced"
	Disputed Status = "disputed"
	Upcoming Status = "upcoming"
	// AnyStatus asks a list for them all.
	AnyStatus Status = "all"
)

// NewFact is a fact to keep as stated.
type NewFact struct {
	Text      string   `json:"text"`
	Subject   string   `json:"subject,omitempty" doc:"With attribute, a key for what has one value at a time."`
	Attribute string   `json:"attribute,omitempty"`
	Value     string   `json:"value,omitempty"`
	At        Time     `json:"at,omitzero" required:"false" doc:"Since when it holds. Now by default."`
	Kind      Kind     `json:"kind,omitempty" enum:"fact,rule"`
	Replaces  []string `json:"replaces,omitempty" doc:"The ids of facts that this one ends."`
}

// CheckFact checks one fact, whose own field name is given.
func CheckFact(field string, f NewFact) error {
	if f.Attribute != "" && (strings.TrimSpace(f.Subject) == "" || strings.TrimSpace(f.Attribute) == "") {
		return Errorf(Invalid, "%s has attribute %s, but a key needs both a subject and an attribute", field, Quote(f.Attribute))
	}
	return cmp.Or(
		CheckText(field+".text", f.Text, MaxFactBytes),
		CheckOptionalID(field+".subject", f.Subject),
		CheckOptionalID(field+".attribute", f.Attribute),
		CheckSize(field+".value", len(f.Value), MaxFactBytes, "bytes"),
		CheckChoice(field+".kind", cmp.Or(f.Kind, FactKind), FactKind, RuleKind),
		CheckList(field+".replaces", f.Replaces, MaxNames, CheckID),
	)
}

// StateRequest stores facts.
type StateRequest struct {
	Caller
	Facts []NewFact `json:"facts"`
	Scope Scope     `json:"scope,omitzero" required:"false"`
}

// Validate implements Request.
func (r StateRequest) Validate() error {
	return cmp.Or(CheckGiven("facts", r.Facts), CheckList("facts", r.Facts, MaxFacts, CheckFact), r.Scope.Validate())
}

// StateReply holds one reconciled fact per input.
type StateReply struct {
	Facts []StatedFact `json:"facts"`
	Outage
}

// StatedFact is a fact that was just stored.
type StatedFact struct {
	Fact
	Similar []Fact `json:"similar" doc:"A few current facts that it may conflict with."`
}

// Fact is one statement, or equal ones in a row, as one reader sees it.
type Fact struct {
	Memory
	FactDetail
}

// Memory is what facts, notes and hits have in common.
type Memory struct {
	ID     string `json:"id"`
	Kind   Kind   `json:"kind" enum:"fact,rule,turn,note"`
	Text   string `json:"text"`
	Author string `json:"author" doc:"The agent that wrote it; empty for the admin."`
	Scope  Scope  `json:"scope"`
}

// FactDetail is what only a fact has.
type FactDetail struct {
	Subject    string   `json:"subject"`
	Attribute  string   `json:"attribute"`
	Value      string   `json:"value"`
	Status     Status   `json:"status" enum:"current,replaced,disputed,upcoming"`
	ValidFrom  Time     `json:"valid_from" doc:"When it was said, or the date that the text gives for the change."`
	ValidTo    Time     `json:"valid_to"`
	HappenedAt Time     `json:"happened_at" doc:"The date that the text mentions, if any."`
	RecordedAt Time     `json:"recorded_at"`
	Sources    []Source `json:"sources"`
	Replaces   []string `json:"replaces"`
	ReplacedBy *string  `json:"replaced_by"`
	Reason     string   `json:"reason,omitempty" doc:"Why it ended or is disputed."`
}

// Source is a turn that stated a fact.
type Source struct {
	Session string `json:"session"`
	ID      string `json:"id"`
}

// FactsRequest lists facts and rules.
type FactsRequest struct {
	PageRequest
	Status  Status `json:"status,omitempty" query:"status" doc:"current (the default), replaced, disputed, upcoming or all."`
	Kind    Kind   `json:"kind,omitempty" query:"kind" doc:"fact or rule; both by default."`
	Entity  string `json:"entity,omitempty" query:"entity" doc:"Only those that name this entity."`
	AsOf    Time   `json:"as_of,omitzero" query:"as_of" doc:"The date at which status is judged. The present by default."`
	KnownAt Time   `json:"known_at,omitzero" query:"known_at" doc:"Ignore what was recorded after this."`
}

// Validate implements Request.
func (r FactsRequest) Validate() error {
	return cmp.Or(
		r.PageRequest.Validate(),
		CheckChoice("status", cmp.Or(r.Status, Current), Current, Replaced, Disputed, Upcoming, AnyStatus),
		CheckChoice("kind", cmp.Or(r.Kind, FactKind), FactKind, RuleKind),
		CheckOptionalID("entity", r.Entity),
	)
}

// FactsReply is a page of facts, in the order of writing.
type FactsReply struct {
	Facts []Fact `json:"facts"`
	Paged
}

// FactHistory is a fact with its whole timeline.
type FactHistory struct {
	Fact
	History []Fact `json:"history" doc:"Every value of the same thing, this one included, oldest first."`
}
