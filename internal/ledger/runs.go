package ledger

import (
	"context"

	"github.com/lore/lore/internal/sqldb"
)

// Run is a Temporal run whose history holds text.
type Run struct {
	Memory        int64
	Workflow, Run string
}

// AddRun records that a run carries text of a memory.
func (l *Ledger) AddRun(ctx context.Context, p Place, workflow, run string) error {
	_, err := l.db.Exec(ctx, "INSERT INTO runs (space, memory, run, workflow, at) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
		p.Space, p.Memory, run, workflow, micros(Now()))
	return err
}

// Runs lists the runs of one memory of a space, or with memory 0 of them all.
func (l *Ledger) Runs(ctx context.Context, space string, memory int64) ([]Run, error) {
	fields := func(r *Run) []any { return []any{&r.Memory, &r.Workflow, &r.Run} }
	return sqldb.Select(ctx, l.db, fields, "SELECT memory, workflow, run FROM runs WHERE space = $1 AND CAST($2 AS BIGINT) IN (memory, 0)", space, memory)
}

// DropRun removes the record of a run.
func (l *Ledger) DropRun(ctx context.Context, space string, r Run) error {
	_, err := l.db.Exec(ctx, "DELETE FROM runs WHERE space = $1 AND memory = $2 AND run = $3", space, r.Memory, r.Run)
	return err
}
