package item

import (
	"time"

	"github.com/lore/lore/schemas"
)

// Label is all that decides who may see an item. Items of one memory that have equal labels share one Label.
type Label struct {
	// Author is the agent that wrote the item, or empty for the admin.
	Author string
	// Scope has its audience and priority filled in.
	Scope schemas.Scope
	// Key stands for the label in indexes.
	Key string
	// Number counts the labels of one memory, from 0.
	Number int32
}

// Record is what turns, statements and notes have in common.
type Record struct {
	Ref
	*Label
	ID       string
	Text     string
	Recorded time.Time
}

// Forgotten reports whether only a wordless marker is left.
func (r *Record) Forgotten() bool { return r.Text == "" }

// Said is a turn.
type Said struct {
	Record
	// Session is a keyed hash of SessionID.
	Session    int64
	SessionID  string
	Role, Name string
	At         time.Time
}

// Stated is one statement of a fact or rule. Statements never change, except that forgetting takes their words.
type Stated struct {
	Record
	Kind                      schemas.Kind
	Subject, Attribute, Value string
	// Sense is the normal form of the value.
	Sense string
	// Keyed means that subject and attribute have one value at a time.
	Keyed bool
	// Review means that it may not replace a different value until it is accepted.
	Review bool
	// Slot is a keyed hash of what the statement is about, and Same of its Sense. Both outlive a forget.
	Slot, Same int64
	Entities   []schemas.NamedEntity
	ValidFrom  time.Time
	HappenedAt time.Time
	// Turn is the position of its source in the same memory, or 0. Start and End bound the bytes that state it.
	Turn       int64
	Start, End int
}

// Source addresses the turn that stated it. Its Pos is 0 if there is none.
func (s *Stated) Source() Ref { return Ref{Memory: s.Memory, Pos: s.Turn} }

// Note stands in for older turns of one session and label.
type Note struct {
	Record
	Session int64
	// First and Last are the positions of the turns that it covers.
	First, Last int64
	At          time.Time
	Priority    int
	// Generation rises with each reflection.
	Generation int
}

// EventKind is what an Event decides.
type EventKind string

// The kinds of event. Those with an Other count only for readers who see both statements.
const (
	// Retire ends the target.
	Retire EventKind = "retire"
	// Accept makes the target current again, or despite a dispute.
	Accept EventKind = "accept"
	// Apart lets the target hold beside the standing value.
	Apart EventKind = "apart"
	// Replace ends the target when the other begins.
	Replace EventKind = "replace"
	// Join says that the two are about the same thing, though their slots differ.
	Join EventKind = "join"
	// Repeat is a Join of two that also have the same value.
	Repeat EventKind = "repeat"
)

// Event is a decision about a statement. One in a user's memory may target a shared statement, for that user alone.
type Event struct {
	Ref
	Kind          EventKind
	Target, Other Ref
	// Reason is a fixed phrase, with none of the user's words.
	Reason   string
	Recorded time.Time
}
