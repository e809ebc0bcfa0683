package schemas

import (
	"cmp"
	"encoding/json"
	"reflect"
)

// ExportFormat is the version of the export that this lore writes, and the newest that it reads.
const ExportFormat = 1

// Record is one line of an export. Exactly one field other than User is set. The first line is the Header and the last
// the End, so a file that was cut short shows.
type Record struct {
	Header    *ExportHeader      `json:"lore,omitempty"`
	User      string             `json:"user,omitempty"`
	Agent     *ExportedAgent     `json:"agent,omitempty"`
	Policy    *Policy            `json:"policy,omitempty"`
	Retention *Retention         `json:"retention,omitempty"`
	Turn      *ExportedTurn      `json:"turn,omitempty"`
	Statement *ExportedStatement `json:"statement,omitempty"`
	Event     *ExportedEvent     `json:"event,omitempty"`
	Annex     *ExportedAnnex     `json:"annex,omitempty"`
	End       *ExportEnd         `json:"end,omitempty"`
}

// ExportHeader opens an export.
type ExportHeader struct {
	Format int    `json:"format"`
	Space  string `json:"space"`
	At     Time   `json:"at"`
}

// ExportEnd closes an export.
type ExportEnd struct {
	// Records counts the lines between the header and this one.
	Records int `json:"records"`
}

// ExportedAgent is an agent whose key goes on working after a move.
type ExportedAgent struct {
	Agent
	KeyHash string `json:"key_hash"`
}

// ExportedTurn is a turn.
type ExportedTurn struct {
	Turn
	// Unread is true if its facts had not been extracted yet.
	Unread bool `json:"unread,omitempty"`
}

// ExportedStatement is one statement of a fact, or the wordless marker of a forgotten one.
type ExportedStatement struct {
	Memory
	Subject    string        `json:"subject,omitempty"`
	Attribute  string        `json:"attribute,omitempty"`
	Value      string        `json:"value,omitempty"`
	Sense      string        `json:"sense,omitempty"`
	Keyed      bool          `json:"keyed,omitempty"`
	Review     bool          `json:"review,omitempty"`
	Entities   []NamedEntity `json:"entities,omitempty"`
	ValidFrom  Time          `json:"valid_from"`
	HappenedAt Time          `json:"happened_at,omitzero" required:"false"`
	RecordedAt Time          `json:"recorded_at"`
	Source     *Source       `json:"source,omitempty"`
	Span       [2]int        `json:"span,omitzero" required:"false"`
	// Forgotten marks a marker. SlotOf then names a statement about the same thing, and SameAs one of the same value.
	Forgotten bool   `json:"forgotten,omitempty"`
	SlotOf    string `json:"slot_of,omitempty"`
	SameAs    string `json:"same_as,omitempty"`
}

// NamedEntity is an entity as one statement names it.
type NamedEntity struct {
	Name string `json:"name"`
	Kind string `json:"kind,omitempty"`
}

// ExportedEvent is something that was decided about a statement.
type ExportedEvent struct {
	Kind       string `json:"kind"`
	Target     string `json:"target"`
	Other      string `json:"other,omitempty"`
	Reason     string `json:"reason"`
	RecordedAt Time   `json:"recorded_at"`
}

// ExportedAnnex is a record that is kept beside the memories, such as an entry of a team's board.
type ExportedAnnex struct {
	Kind string          `json:"kind"`
	Data json.RawMessage `json:"data"`
}

// ImportRequest stores records of an export, which must come in its order. Those already stored are skipped.
// With a User, the records of the export's one user go to that user.
type ImportRequest struct {
	Caller
	Records []Record `json:"records"`
}

// Validate implements Request.
func (r ImportRequest) Validate() error {
	return cmp.Or(CheckGiven("records", r.Records), CheckList("records", r.Records, MaxTurns, CheckRecord))
}

// CheckRecord checks one record, whose own field name is given.
func CheckRecord(field string, r Record) error {
	if n := r.parts(); n != 1 {
		return Errorf(Invalid, "%s is not a record of an export: a record holds one thing, and this holds %d", field, n)
	}
	err := CheckOptionalID(field+".user", r.User)
	switch {
	case err != nil, r.End != nil:
		return err
	case r.Header != nil && r.Header.Format > ExportFormat:
		return Errorf(Invalid, "%s: the export has format %d, and this lore reads up to %d: upgrade lore", field, r.Header.Format, ExportFormat)
	case r.Header != nil:
		return nil
	case r.Agent != nil:
		return AgentRequest{ID: r.Agent.ID, Teams: r.Agent.Teams, Role: r.Agent.Role}.Validate()
	case r.Policy != nil:
		return r.Policy.Check()
	case r.Retention != nil:
		return RetentionRequest{Days: &r.Retention.Days}.Validate()
	case r.Turn != nil:
		t := r.Turn
		return cmp.Or(CheckID(field+".id", t.ID), CheckID(field+".session", t.Session), CheckGiven(field+".scope.audience", t.Scope.Audience),
			t.Scope.Validate(), CheckTurn(field, NewTurn{Role: t.Role, Name: t.Name, Text: t.Text}))
	case r.Statement != nil:
		s := r.Statement
		return cmp.Or(CheckID(field+".id", s.ID), CheckChoice(field+".kind", s.Kind, FactKind, RuleKind),
			CheckGiven(field+".scope.audience", s.Scope.Audience), s.Scope.Validate(), CheckSize(field+".text", len(s.Text), MaxTurnBytes, "bytes"))
	case r.Event != nil:
		return CheckID(field+".target", r.Event.Target)
	default:
		return CheckID(field+".kind", r.Annex.Kind)
	}
}

// parts counts the fields that are set, other than User.
func (r Record) parts() (n int) {
	for _, field := range reflect.ValueOf(r).Fields() {
		if field.Kind() == reflect.Pointer && !field.IsNil() {
			n++
		}
	}
	return n
}
