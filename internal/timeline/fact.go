// Package timeline computes what held when. Status is never stored: it is a function of the statements about one thing
// that one reader may see, and of what has been decided about them.
package timeline

import (
	"slices"
	"time"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/schemas"
)

// Why a fact ended or is disputed, when no event gives the reason.
const (
	newerValue  = "a later statement gave the same subject and attribute another value"
	underReview = "it differs from the standing value, and the attribute's policy asks for a review"
	underRule   = "it differs from a rule, and only a rule replaces a rule"
	overruled   = "another value was accepted"
)

// Fact is a run of equal statements, and the time during which it held.
type Fact struct {
	// Statements are those that still have their words, oldest first. The first gives the fact its id and text.
	// With none, the fact is hidden, but what it replaced stays replaced.
	Statements []*item.Stated
	From       time.Time
	// To is zero until it ends. A fact that never held ends where it starts.
	To time.Time
	// By is the statement that ended it, if one did.
	By *item.Stated
	// Replaces holds the facts of the same timeline that this one ended.
	Replaces []*Fact
	Reason   string
	// Disputed is true while it waits beside a standing value.
	Disputed bool

	value int64
	rule  bool
}

// Head is the statement that gives the fact its id and text. A hidden fact has none.
func (f *Fact) Head() *item.Stated { return f.Statements[0] }

// Hidden reports whether all its statements have been forgotten.
func (f *Fact) Hidden() bool { return len(f.Statements) == 0 }

// Status is where the fact stands at a time.
func (f *Fact) Status(at time.Time) schemas.Status {
	switch {
	case !f.To.IsZero() && (!at.Before(f.To) || !f.To.After(f.From)):
		return schemas.Replaced
	case f.Disputed:
		return schemas.Disputed
	case at.Before(f.From):
		return schemas.Upcoming
	default:
		return schemas.Current
	}
}

// binds reports whether the fact is a rule that had not expired when a statement was written.
func (f *Fact) binds(s *item.Stated) bool {
	return f.rule && slices.ContainsFunc(f.Statements, func(own *item.Stated) bool {
		return own.Kind == schemas.RuleKind && !access.Expired(own.Scope, s.Recorded)
	})
}

func (f *Fact) end(at time.Time, by *item.Stated, reason string) {
	f.To, f.By, f.Reason = latest(at, f.From), by, reason
}

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// Timeline is the facts about one thing.
type Timeline struct {
	// Facts are in order of their start, hidden ones included.
	Facts []*Fact
	of    map[*item.Stated]*Fact
}

// Of returns the fact that a statement belongs to, or nil if it is not of this timeline.
func (t *Timeline) Of(s *item.Stated) *Fact { return t.of[s] }

// Omit takes statements out of their facts, as forgetting them would, but leaves each fact's times as they are.
func (t *Timeline) Omit(unwanted func(*item.Stated) bool) {
	for _, fact := range t.Facts {
		fact.Statements = slices.DeleteFunc(fact.Statements, unwanted)
	}
	for _, fact := range t.Facts {
		fact.Replaces = slices.DeleteFunc(fact.Replaces, (*Fact).Hidden)
	}
}

// Decision is an event whose statements the reader may see. Other may belong to another timeline.
type Decision struct {
	*item.Event
	Target, Other *item.Stated
}
