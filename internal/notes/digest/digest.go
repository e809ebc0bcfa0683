// Package digest condenses a stretch of conversation to a token budget, with no model.
//
// It only leaves things out: prose keeps whole sentences, and JSON keeps chosen fields under their keys, in the compact
// notation key{name=value, name=value; value, value}. A digest can be condensed again.
package digest

import (
	"sort"
	"time"
)

// Role is the sort of speaker that a passage has.
type Role int

// People and agents make the dialogue. Tools only answer it.
const (
	Person Role = iota
	Agent
	Tool
)

// Passage is one turn, or one line of an earlier digest.
type Passage struct {
	At time.Time
	// Speaker starts the passage's line. It may be empty.
	Speaker string
	Text    string
	Role    Role
	// Weight is how much the passage matters beside the others.
	Weight float64
}

// Request is what to condense, and for what.
type Request struct {
	// Passages are in the order in which they were said.
	Passages []Passage
	// Shown follows the digest in full. The digest repeats none of it, and favours what it refers to.
	Shown []Passage
	// Query, if any, favours the sentences and records that share its words.
	Query string
	// Obsolete reports sentences to leave out. It may be nil.
	Obsolete func(sentence string) bool
	Budget   int
	// Count measures text against Budget.
	Count func(string) int
}

// Digest is condensed text.
type Digest struct {
	// Text has a line for each passage that it draws on, under a line for each date.
	Text  string
	Lines []Line
}

// Line is what a digest kept of one passage.
type Line struct {
	// Passage indexes the request's passages.
	Passage int
	// Spans are the parts of the passage that it keeps, in order.
	Spans []Span
}

// Condense returns what is most worth keeping within the budget. The same request always gives the same digest.
func Condense(req Request) Digest {
	passages := make([]*node, len(req.Passages))
	for i, passage := range req.Passages {
		passages[i] = parse(passage)
	}
	steps := choose(appraise(req, passages), req.Budget)
	steps = sort.Search(steps, func(n int) bool {
		return req.Count(render(req.Passages, passages, n+1).Text) > req.Budget
	})
	digest := render(req.Passages, passages, steps)
	for i, line := range digest.Lines {
		digest.Lines[i].Spans = spans(passages[line.Passage], steps)
	}
	return digest
}
