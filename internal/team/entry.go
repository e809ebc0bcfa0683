// Package team holds the rules by which teammates compare what they believe, and learn from how their work ended,
// and the one by which the night merges rewordings.
package team

import (
	"cmp"
	"time"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/schemas"
)

// Kind is what an Entry is.
type Kind string

// The kinds that agents write.
const (
	Goal        Kind = "goal"
	Subtask     Kind = "subtask"
	Observation Kind = "observation"
	Action      Kind = "action"
	Summary     Kind = "summary"
	Belief      Kind = "belief"
	Outcome     Kind = "outcome"
)

// The kinds that Learn makes of outcomes. Each tallies those of one author and audience, at one type of task.
const (
	// Profile tallies them all, Pairing those with one other agent, and Strategy those that took the same steps.
	Profile  Kind = "profile"
	Pairing  Kind = "pairing"
	Strategy Kind = "strategy"
)

// The kinds by group.
var (
	BoardKinds   = []Kind{Goal, Subtask, Observation, Action}
	WrittenKinds = []Kind{Goal, Subtask, Observation, Action, Summary, Belief, Outcome}
	LearnedKinds = []Kind{Profile, Pairing, Strategy}
)

// Entry is one thing that is kept for a team.
type Entry struct {
	ID   string `json:"id"`
	Kind Kind   `json:"kind"`
	// Topic is what it is found by: the audience of a board's entry, a summary or a belief, or a hash of a tally's task.
	Topic   string    `json:"topic,omitempty"`
	Author  string    `json:"author"`
	Session string    `json:"session,omitempty"`
	At      time.Time `json:"at"`
	Body
}

// Body is what an Entry says. Each kind uses a few of the fields.
type Body struct {
	Audience []string `json:"audience"`
	// Text is a belief's value, an outcome's or a tally's type of task, and otherwise the entry itself.
	Text      string   `json:"text"`
	Subject   string   `json:"subject,omitempty"`
	Attribute string   `json:"attribute,omitempty"`
	Steps     []string `json:"steps,omitempty"`
	// With is who is to do a subtask, or who else worked on a task.
	With  []string      `json:"with,omitempty"`
	Tally schemas.Tally `json:"tally,omitzero"`
	// Overruled is when a fact corrected a belief, if one has.
	Overruled time.Time `json:"overruled,omitzero"`
	// Meaning is the embedding of a summary, if it has been made.
	Meaning *Meaning `json:"meaning,omitempty"`
}

// Meaning is a unit vector, and the name of the embedder that made it.
type Meaning struct {
	Embedder string    `json:"embedder"`
	Vector   []float32 `json:"vector"`
}

// Label decides who may see the entry.
func (e *Entry) Label() *item.Label {
	return &item.Label{Author: e.Author, Scope: schemas.Scope{Audience: e.Audience}}
}

// Reword passes all of the entry's free text through change, and reports whether any differs. It then has no Meaning.
func (e *Entry) Reword(change func(string) string) (changed bool) {
	texts := []*string{&e.Text, &e.Subject, &e.Attribute}
	for i := range e.Steps {
		texts = append(texts, &e.Steps[i])
	}
	for _, text := range texts {
		if reworded := change(*text); reworded != *text {
			*text, e.Meaning, changed = reworded, nil, true
		}
	}
	return changed
}

// Check checks an entry that comes from an export.
func (e *Entry) Check() error {
	var shape error
	switch e.Kind {
	case Subtask:
		shape = schemas.CheckGiven("a subtask's with", e.With)
	case Outcome:
		shape = cmp.Or(schemas.CheckRange("an outcome's tries", e.Tally.Tries, 1, 1), schemas.CheckRange("an outcome's successes", e.Tally.Successes, 0, 1))
	}
	return cmp.Or(
		shape,
		schemas.CheckID("a team entry's id", e.ID),
		schemas.CheckChoice("a team entry's kind", e.Kind, WrittenKinds...),
		schemas.CheckOptionalID("a team entry's author", e.Author),
		schemas.CheckOptionalID("a team entry's session", e.Session),
		schemas.CheckGiven("a team entry's audience", e.Audience),
		e.Label().Scope.Validate(),
	)
}
