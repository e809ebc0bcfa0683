package memory

import (
	"context"
	"slices"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// extract stores the statements of a batch of turns. Those with a key take effect at once; reconcile then looks at the rest.
func (s *Service) extract(ctx context.Context, b *batch) error {
	policies, err := s.policies(ctx, b.Space)
	if err != nil {
		return err
	}
	var epoch int64
	statements, err := look(ctx, s, whole(b.Place), func(v *view.View) (statements []*item.Stated, err error) {
		epoch = v.Version().Epoch
		if s.Chat != nil {
			b.positions = oneAudience(v, b.positions)
		}
		turns := turnsAt(v, b.positions)
		found, err := s.read(ctx, v, turns)
		for i := range found {
			for _, one := range found[i] {
				statement := newStatement(one, turns[i].Label)
				// Dating it as its turn keeps ties and known_at independent of the order in which sessions get their turn.
				statement.Turn, statement.Recorded = turns[i].Pos, turns[i].Recorded
				statements = append(statements, statement)
			}
		}
		s.file(v, statements, policies)
		return statements, err
	})
	if err != nil {
		return err
	}
	return s.finish(ctx, b, epoch, func(a *ledger.Appender, counted map[int64]bool) error {
		statements = slices.DeleteFunc(statements, func(s *item.Stated) bool { return !counted[s.Turn] })
		if err := addStatements(ctx, a, b.queue.Session, statements, schemas.ReconcileStep); err != nil {
			return err
		}
		b.count("turns", len(counted))
		b.count("statements", len(statements))
		for _, statement := range statements {
			b.mention(statement.ID)
		}
		return nil
	})
}

// turnsAt returns the turns of a view's own memory that are still at those positions.
func turnsAt(v *view.View, positions []int64) (turns []*item.Said) {
	for _, pos := range positions {
		if t := v.Turn(item.Ref{Memory: v.Place.Memory, Pos: pos}); t != nil {
			turns = append(turns, t)
		}
	}
	return turns
}
