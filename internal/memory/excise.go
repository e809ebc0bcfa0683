package memory

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/lore/lore/internal/extract"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/terms"
	"github.com/lore/lore/internal/timeline"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// exchangeTurns bounds the turns that count as the answer to one, in a run in which the user never speaks again.
const exchangeTurns = 16

// excision works out what must go with some statements, so that their words are left neither in turns nor in other statements.
type excision struct {
	view       *view.View
	statements map[*item.Stated]bool
	blanks     map[*item.Said][]ledger.Blank
}

// excise adds statements to an erasure, with all that holds their words, and counts what goes. unread are the turns that a
// failed extraction has left, and that a retry would read.
func excise(v *view.View, statements []*item.Stated, unread []*item.Said, erasure *ledger.Erasure) schemas.ForgetReply {
	x := excision{view: v, statements: map[*item.Stated]bool{}, blanks: map[*item.Said][]ledger.Blank{}}
	for _, s := range statements {
		x.take(s)
	}
	x.takeRepeats(statements, unread)
	x.takeBorrowers(statements)

	facts := map[*timeline.Fact]bool{}
	for s := range x.statements {
		erasure.Statements, facts[v.FactOf(s)] = append(erasure.Statements, s.Ref), true
	}
	for _, blanks := range x.blanks {
		erasure.Blanks = append(erasure.Blanks, blanks...)
	}
	return schemas.ForgetReply{Turns: len(x.blanks), Facts: len(facts)}
}

// take takes a statement, and the words that stated it.
func (x excision) take(s *item.Stated) {
	x.statements[s] = true
	if source := x.view.Turn(s.Source()); source != nil {
		x.blank(source, s.Start, s.End)
	}
}

// blank takes a range out of a turn. One that only spaces part from the range before is joined to it, so a run of words leaves one gap.
func (x excision) blank(t *item.Said, start, end int) {
	if n := len(x.blanks[t]); n > 0 {
		last := &x.blanks[t][n-1]
		if start >= last.Start && (start <= last.End || strings.TrimLeft(t.Text[last.End:start], " ") == "") {
			last.End = max(last.End, end)
			return
		}
	}
	x.blanks[t] = append(x.blanks[t], ledger.Blank{Ref: t.Ref, Start: start, End: end})
}

// takeRepeats takes the statements' words out of the replies to their turns, and out of the unread turns that hold their values.
// What those turns state about the values goes too.
func (x excision) takeRepeats(statements []*item.Stated, unread []*item.Said) {
	words, values := wordsByTurn{}, wordsByTurn{}
	for _, s := range statements {
		value, wording := wordSet{}, s.Text
		value.addBut(cmp.Or(s.Value, s.Text), s.Subject)
		repeaters := slices.DeleteFunc(slices.Clone(unread), func(t *item.Said) bool { return !value.allIn(t.Text) })
		if source := x.view.Turn(s.Source()); source != nil {
			wording, repeaters = source.Text[s.Start:s.End], append(repeaters, x.repliesTo(source)...)
		}
		for _, t := range repeaters {
			words.of(t).addBut(wording, s.Subject)
			values.of(t).addBut(s.Value, s.Subject)
		}
	}
	for t := range words {
		for _, s := range x.view.StatedBy(t) {
			if values[t].count(s.Text) > 0 {
				x.take(s)
			}
		}
		for start, word := range terms.Split(t.Text) {
			if words[t].count(word) > 0 {
				x.blank(t, start, start+len(word))
			}
		}
	}
}

// repliesTo returns the turns between one and the user's next, of those that the caller may forget.
func (x excision) repliesTo(source *item.Said) (replies []*item.Said) {
	for t := range x.view.SessionOf(source).After(source.Pos) {
		if t.Role == schemas.UserRole || len(replies) == exchangeTurns {
			break
		}
		if x.view.MayForget(t.Label) {
			replies = append(replies, t)
		}
	}
	return replies
}

// takeBorrowers takes the statements that have a name or value of these only because the extractor copied it, as for the
// pronoun in "I met Vera. She lives in Oslo." Their own words stay in their turns.
func (x excision) takeBorrowers(statements []*item.Stated) {
	lent := wordsByTurn{}
	for _, s := range statements {
		if source := x.view.Turn(s.Source()); source != nil {
			for _, t := range x.view.SessionOf(source).Next(source.Pos-1, extract.ModelTurns) { // A model may have read them together.
				maps.Copy(lent.of(t), tellingWords(s))
			}
		}
	}
	for t, words := range lent {
		for _, own := range []string{ledger.Blanked(t.Text, x.blanks[t]), t.Name, t.Author, t.Role} {
			words.drop(own)
		}
		for _, s := range x.view.StatedBy(t) {
			if words.count(s.Text+" "+s.Subject+" "+s.Value) > 0 && x.view.MayForget(s.Label) {
				x.statements[s] = true
			}
		}
	}
}

// wordsByTurn holds the words to look for in each of some turns.
type wordsByTurn map[*item.Said]wordSet

func (w wordsByTurn) of(t *item.Said) wordSet {
	if w[t] == nil {
		w[t] = wordSet{}
	}
	return w[t]
}
