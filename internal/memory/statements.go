package memory

import (
	"cmp"
	"context"

	"github.com/lore/lore/internal/extract"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// newStatement is what the ledger keeps of an extracted statement, before it is filed.
func newStatement(from extract.Statement, label *item.Label) *item.Stated {
	s := &item.Stated{
		Record: item.Record{Label: label, Text: from.Text}, Kind: schemas.FactKind,
		Subject: from.Subject, Attribute: from.Attribute, Value: from.Value, Sense: from.Sense, Keyed: from.Single,
		ValidFrom: from.ValidFrom, Start: from.Start, End: from.End,
	}
	if from.HappenedAt != nil {
		s.HappenedAt = *from.HappenedAt
	}
	for _, entity := range from.Entities {
		s.Entities = append(s.Entities, schemas.NamedEntity(entity))
	}
	return s
}

// asExtracted is a stored statement as judges read it.
func asExtracted(s *item.Stated) extract.Statement {
	read := extract.Statement{
		Text: s.Text, Subject: s.Subject, Attribute: s.Attribute, Value: s.Value, Sense: s.Sense, Single: s.Keyed, ValidFrom: s.ValidFrom,
	}
	if !s.HappenedAt.IsZero() {
		read.HappenedAt = &s.HappenedAt
	}
	for _, entity := range s.Entities {
		read.Entities = append(read.Entities, extract.Entity(entity))
	}
	return read
}

// addStatements appends statements with jobs for the indexes, and for any other steps given.
func addStatements(ctx context.Context, a *ledger.Appender, session int64, statements []*item.Stated, more ...schemas.Step) error {
	if err := a.AddStatements(ctx, statements); err != nil {
		return err
	}
	var jobs []ledger.Job
	for _, s := range statements {
		if s.Forgotten() {
			continue
		}
		steps := append([]schemas.Step{schemas.EmbedStep}, more...)
		if len(s.Entities) > 0 {
			steps = append(steps, schemas.LinkStep)
		}
		for _, step := range steps {
			jobs = append(jobs, jobFor(s, session, step))
		}
	}
	return a.Enqueue(ctx, jobs)
}

func jobFor(s *item.Stated, session int64, step schemas.Step) ledger.Job {
	return ledger.Job{Session: session, Step: step, Pos: s.Pos, Origin: cmp.Or(s.Turn, s.Pos)}
}

// statementsAt returns the statements of a view's own memory that are still at those positions.
func statementsAt(v *view.View, positions []int64) (statements []*item.Stated) {
	for _, pos := range positions {
		if s := v.Statement(item.Ref{Memory: v.Place.Memory, Pos: pos}); s != nil {
			statements = append(statements, s)
		}
	}
	return statements
}
