package memory

import (
	"context"
	"slices"

	"github.com/lore/lore/internal/extract"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// readingBatch is the most turns that one extraction reads.
func (s *Service) readingBatch() int { return 64 }

// extract stores the statements of a batch of turns. Those with a key take effect at once; reconcile then looks at the rest.
func (s *Service) extract(ctx context.Context, b *batch) error {
	policies, err := s.policies(ctx, b.Space)
	if err != nil {
		return err
	}
	var epoch int64
	statements, err := look(ctx, s, whole(b.Place), func(v *view.View) (statements []*item.Stated, err error) {
		epoch = v.Version().Epoch
		turns, inputs := turnsToRead(v, b.positions)
		var found [][]extract.Statement
		v.Unlocked(func() { found, err = s.read(ctx, inputs) })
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

func turnsToRead(v *view.View, positions []int64) (turns []*item.Said, inputs []extract.Turn) {
	for _, pos := range positions {
		t := v.Turn(item.Ref{Memory: v.Place.Memory, Pos: pos})
		if t == nil {
			continue
		}
		input := extract.Turn{Role: t.Role, Name: t.Name, Agent: t.Author, Text: t.Text, At: t.At}
		for previous := range v.SessionOf(t).Before(pos) {
			if slices.Equal(previous.Scope.Audience, t.Scope.Audience) { // A fact must owe nothing to a turn that its readers cannot see.
				input.Previous = previous.Text
			}
			break
		}
		turns, inputs = append(turns, t), append(inputs, input)
	}
	return turns, inputs
}

// read returns the statements of each turn.
func (s *Service) read(_ context.Context, turns []extract.Turn) ([][]extract.Statement, error) {
	found := make([][]extract.Statement, len(turns))
	for i, t := range turns {
		found[i] = extract.Local(t)
	}
	return found, nil
}
