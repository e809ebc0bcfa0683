package extract

import (
	"slices"
	"strings"
	"time"
)

// Turn is one message to read.
type Turn struct {
	Role, Name, Agent, Text string
	At                      time.Time
	// Previous is the session's previous turn. It explains a short answer and is never a source of words.
	Previous string
	// Users are the names that the user is known by. An assistant or a tool states nothing about them.
	Users []string
}

// speaksForUser reports whether a statement of an agent's turn is about the user.
func (t Turn) speaksForUser(s Statement) bool {
	owner, _, _ := strings.Cut(s.Subject, "'s ")
	isUser := func(name string) bool { return name != "" && (sameName(owner, name) || sameName(s.Value, name)) }
	return t.Role != "user" && (isUser(defaultUser) || slices.ContainsFunc(t.Users, isUser))
}

// Entity is something that a statement names.
type Entity struct {
	Name string
	// Kind is person, place, organisation, product, identifier, or empty when the words do not tell.
	Kind string
}

// Statement is one thing that a turn asserts.
type Statement struct {
	// Text reads on its own. Words that depend on who said them follow the speaker's name: "Ana: I live in Ghent."
	Text                      string
	Subject, Attribute, Value string
	// Single means that the attribute has one value at a time, so Key(Subject, Attribute) replaces exactly.
	Single bool
	// Sense is a normal form. Statements with equal key and Sense are repeats, as are keyless ones with equal Sense.
	Sense string
	// Start and End bound the bytes of the turn that state it. Local gives spans that never overlap.
	Start, End int
	// ValidFrom is when it was said, or the date that it gives for a change.
	ValidFrom time.Time
	// HappenedAt is the date that it mentions, if any.
	HappenedAt *time.Time
	// Entities begins with the subject, if that is one.
	Entities []Entity
}

// clip keeps at most n bytes of text, and no broken character.
func clip(text string, n int) string {
	return strings.ToValidUTF8(text[:min(len(text), n)], "")
}
