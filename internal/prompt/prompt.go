// Package prompt assembles what one reader may see into the best prompt that fits a budget.
package prompt

import (
	"math/bits"
	"time"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/notes"
	"github.com/lore/lore/internal/notes/digest"
	"github.com/lore/lore/internal/notes/quote"
	"github.com/lore/lore/internal/tokens"
	"github.com/lore/lore/schemas"
)

// Request holds everything that could go into a prompt.
type Request struct {
	Budget int
	// Now is what ages count from. Only the fresh part depends on it.
	Now        time.Time
	Thresholds notes.Thresholds

	Rules []Entry
	// Turns are the session's, in order. Those before the last Reach may be left out.
	Turns []*item.Said
	Notes notes.History
	// Corrections, Reminders and Board are most important first. Reminders are corrections that have been given before.
	Corrections, Reminders, Board []Entry

	Query string
	// Recalled is what the query found, best first. Relevance must be set if there is any.
	Recalled  []Entry
	Relevance quote.Relevance
}

// Reach is the most tokens of a session's end that a prompt draws on directly. It keeps a call's time from growing with
// a backlog that the Observer has yet to get to.
func (r Request) Reach() int {
	return max(r.Budget, 2*r.Thresholds.Lead())
}

// Hits is how many hits of each kind are worth recalling for the request.
func (r Request) Hits() int {
	const tokensPerHit, most = 10, 200
	return min(r.recallRoom()/tokensPerHit, most)
}

// recallRoom bounds the recalled block. In a session that has outgrown the budget it keeps to the best hits, since it is
// the one part of the prompt that is paid for in full on every call.
func (r Request) recallRoom() int {
	const handful = 200
	if len(r.Notes.Standing(r.Turns, r.Budget)) == 0 {
		return r.Budget
	}
	return max(r.Budget/20, handful)
}

// Entry is one memory, or one line of the team's state.
type Entry struct {
	// Ref addresses the turn or statement, if it is one.
	Ref item.Ref
	// Lead starts the line: a speaker, or a word such as "fact".
	Lead string
	Text string
	// Remark follows the text in brackets.
	Remark   string
	At       time.Time
	Score    float64
	Priority int
	// Turn is set for a recalled turn, and Outdated if something that it states has been replaced.
	Turn, Outdated bool
	// Source is the turn that a fact was drawn from, if any.
	Source item.Ref
}

// Section is a part of a prompt, and the title of its block.
type Section string

// The sections, in order.
const (
	Rules       Section = "rules"
	Notes       Section = "notes"
	Corrections Section = "corrections"
	Board       Section = "board"
	Recalled    Section = "recalled"
	Earlier     Section = "condensed"
	Latest      Section = "turns"
)

// Shown is a turn, statement or note that a prompt holds.
type Shown struct {
	Section Section
	item.Ref
	// Spans are the parts of its text that were shown, if not all of it.
	Spans []digest.Span
}

// Prompt is Stable followed by Fresh.
type Prompt struct {
	Stable, Fresh string
	Tokens        int
	// Cut reports that something relevant was shortened or left out.
	Cut   bool
	Shown []Shown
}

// Assembler builds prompts. It is safe for concurrent use.
type Assembler struct {
	notebooks *notebooks
}

// New returns an Assembler.
func New() *Assembler {
	return &Assembler{notebooks: newNotebooks()}
}

// Assemble returns a prompt within the budget. It fails only if the rules alone exceed it.
func (a *Assembler) Assemble(req Request) (Prompt, error) {
	d := draft{Request: req, room: req.Budget, said: map[string]bool{}, placed: map[item.Ref]bool{}}
	rules := d.rules()
	if d.room < 0 {
		return Prompt{}, schemas.Errorf(schemas.Invalid, "the rules alone take %d tokens, over the budget of %d: raise it, or retire a rule",
			req.Budget-d.room, req.Budget)
	}
	shares := divide(d.room, req.Thresholds)
	standing := req.Notes.Standing(req.Turns, shares.window)
	d.Stable = rules + d.notes(a.notebooks.after(standing, shares.notes))
	d.Fresh = d.fresh(notes.Uncovered(req.Turns, standing))
	d.Tokens = tokens.Count(d.Stable + d.Fresh)
	return d.Prompt, nil
}

// draft is a prompt in the making.
type draft struct {
	Request
	Prompt
	// room is what is left of the budget. Blocks end in a line break, so their counts add up exactly.
	room int
	// said and placed hold the texts and items that need not be shown again.
	said   map[string]bool
	placed map[item.Ref]bool
}

// spend takes a block out of the budget.
func (d *draft) spend(block string) string {
	d.room -= tokens.Count(block)
	return block
}

// shares divides what the rules leave. It depends on nothing that changes between calls, so the notes hold still.
type shares struct {
	// window is how much of the session's end no note stands in for.
	window int
	notes  int
}

func divide(room int, t notes.Thresholds) shares {
	window := min(room/2, t.ObserveAt)
	if window < t.Stretch() {
		// Not even one stretch fits raw. Condensing with the query in hand then keeps more than notes would.
		return shares{window: t.Lead(), notes: rounded(room / 4)}
	}
	return shares{window: window, notes: rounded(room*9/10 - window)}
}

// rounded takes at most a sixteenth off a size, so that budgets which differ a little share their notes.
func rounded(size int) int {
	const significantBits = 5
	drop := max(bits.Len(uint(size))-significantBits, 0)
	return size >> drop << drop
}
