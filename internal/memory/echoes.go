package memory

import (
	"context"
	"slices"
	"strings"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/fence"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/schemas"
)

// addEchoes adds to an erasure the lines that show what goes, in recalled context that a reader sent back as a turn.
// Those lines are only copies, so a loose match loses nothing.
func (s *Service) addEchoes(ctx context.Context, e *ledger.Erasure, gone *goneWords) error {
	if len(gone.all) == 0 || e.What == retention { // An echo expires by its own age.
		return nil
	}
	couldRead := map[string]bool{} // by agent
	return s.Ledger.EachTurnHolding(ctx, e.Space, s.reach(e), fence.Mark, func(place ledger.Place, t *item.Said) error {
		if _, known := couldRead[t.Author]; !known {
			author, err := s.actor(ctx, access.Admin, schemas.Caller{Space: e.Space, Agent: t.Author})
			if err != nil {
				return err
			}
			couldRead[t.Author] = slices.ContainsFunc(gone.labels, author.Sees)
		}
		if !couldRead[t.Author] && !e.Actor().MayForget(t.Label) {
			return nil
		}
		echoes := echoesIn(t, gone)
		e.Blanks = append(e.Blanks, echoes...)
		if len(echoes) > 0 && !slices.Contains(e.Others, place) {
			e.Others = append(e.Others, place)
		}
		return nil
	})
}

// echoesIn returns the lines of a turn that lie inside a block of recalled context, and show something of what goes.
func echoesIn(t *item.Said, gone *goneWords) (echoes []ledger.Blank) {
	unfenced, start := fence.Blank(t.Text), 0
	for line := range strings.Lines(t.Text) {
		end := start + len(strings.TrimRight(line, "\n"))
		fenced := unfenced[start:end] != t.Text[start:end]
		if fenced && !strings.Contains(line, fence.Mark) && gone.shownIn(line) {
			echoes = append(echoes, ledger.Blank{Ref: t.Ref, Start: start, End: end})
		}
		start += len(line)
	}
	return echoes
}
