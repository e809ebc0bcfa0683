package memory

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/fence"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/terms"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// doom adds statements to an erasure with their words: in their source turns, and where the rest of the exchange repeats
// them. So do the unread turns that hold their values, which a failed extraction has left and a retry would read. It returns
// how many turns lose words.
func doom(v *view.View, statements []*item.Stated, unread []*item.Said, erasure *ledger.Erasure) int {
	type repeats struct{ words, values wordSet }
	replies := map[*item.Said]repeats{}
	erase := func(s *item.Stated) {
		if erasure.Statements = append(erasure.Statements, s.Ref); s.Turn != 0 {
			erasure.Blanks = append(erasure.Blanks, ledger.Blank{Ref: s.Source(), Start: s.Start, End: s.End})
		}
	}
	for _, s := range statements {
		erase(s)
		value, wording := wordSet{}, s.Text
		value.addBut(cmp.Or(s.Value, s.Text), s.Subject)
		repeaters := slices.DeleteFunc(slices.Clone(unread), func(t *item.Said) bool { return !value.allIn(t.Text) })
		if source := v.Turn(s.Source()); source != nil {
			wording, repeaters = source.Text[s.Start:s.End], append(repeaters, repliesTo(v, source)...)
		}
		for _, reply := range repeaters {
			if replies[reply].words == nil {
				replies[reply] = repeats{wordSet{}, wordSet{}}
			}
			replies[reply].words.addBut(wording, s.Subject)
			replies[reply].values.addBut(s.Value, s.Subject)
		}
	}
	for reply, r := range replies {
		for _, s := range v.StatedBy(reply) {
			if r.values.count(s.Text) > 0 {
				erase(s)
			}
		}
		for start, word := range terms.Split(reply.Text) {
			if r.words.count(word) > 0 {
				erasure.Blanks = append(erasure.Blanks, ledger.Blank{Ref: reply.Ref, Start: start, End: start + len(word)})
			}
		}
	}
	return len(item.Sorted(erasure.Blanked()))
}

// exchangeTurns bounds the turns that count as the answer to one, in a run in which the user never speaks again.
const exchangeTurns = 16

// repliesTo returns the turns between one and the user's next, of those that the caller may forget.
func repliesTo(v *view.View, source *item.Said) (replies []*item.Said) {
	for t := range v.SessionOf(source).After(source.Pos) {
		if t.Role == schemas.UserRole || len(replies) == exchangeTurns {
			break
		}
		if v.MayForget(t.Label) {
			replies = append(replies, t)
		}
	}
	return replies
}

// addEchoes adds to an erasure the lines that show what goes, in recalled context that a reader sent back as a turn.
// Those lines are only copies, so a loose match loses nothing.
func (s *Service) addEchoes(ctx context.Context, e *ledger.Erasure, gone *goneWords) error {
	if len(gone.all) == 0 || e.What == retention { // An echo expires by its own age.
		return nil
	}
	readers := map[string]bool{}
	return s.Ledger.EachTurnHolding(ctx, e.Space, s.reach(e), fence.Mark, func(place ledger.Place, t *item.Said) error {
		if _, known := readers[t.Author]; !known {
			reader, err := s.actor(ctx, access.Admin, schemas.Caller{Space: e.Space, Agent: t.Author})
			if err != nil {
				return err
			}
			readers[t.Author] = slices.ContainsFunc(gone.labels, reader.Sees) || e.Actor().MayForget(t.Label)
		}
		stripped, start := fence.Strip(t.Text), 0
		for line := range strings.Lines(t.Text) {
			end := start + len(strings.TrimRight(line, "\n"))
			if fenced := stripped[start:end] != t.Text[start:end]; readers[t.Author] && fenced && !strings.Contains(line, fence.Mark) && gone.shownIn(line) {
				e.Blanks = append(e.Blanks, ledger.Blank{Ref: t.Ref, Start: start, End: end})
				if !slices.Contains(e.Others, place) {
					e.Others = append(e.Others, place)
				}
			}
			start += len(line)
		}
		return nil
	})
}
