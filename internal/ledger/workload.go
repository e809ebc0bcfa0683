package ledger

import (
	"context"
	"time"

	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/schemas"
)

// Workload is the unfinished work of all spaces together.
type Workload struct {
	Steps map[schemas.Step]StepLoad
	// ErasureWaited is the age of the oldest unfinished erasure, or zero.
	ErasureWaited time.Duration
}

// StepLoad counts the jobs of one step.
type StepLoad struct {
	schemas.Backlog
	// Waited is the age of the oldest pending job, or zero.
	Waited time.Duration
}

// Workload measures the unfinished work.
func (l *Ledger) Workload(ctx context.Context) (Workload, error) {
	load, now := Workload{Steps: map[schemas.Step]StepLoad{}}, Now()
	const jobs = `SELECT step, COUNT(*) FILTER (WHERE NOT failed), COUNT(*) FILTER (WHERE failed),
		COALESCE(MIN(queued) FILTER (WHERE NOT failed), $1) FROM backlog GROUP BY step`
	var oldest time.Time
	err := l.db.Each(ctx, jobs, []any{micros(now)}, func(scan sqldb.Scan) error {
		var step string
		var counts schemas.Backlog
		err := scan(&step, &counts.Pending, &counts.Failed, (*micros)(&oldest))
		load.Steps[schemas.Step(step)] = StepLoad{Backlog: counts, Waited: now.Sub(oldest)}
		return err
	})
	if err != nil {
		return load, err
	}
	_, err = sqldb.Row(ctx, l.db, []any{(*micros)(&oldest)}, "SELECT COALESCE(MIN(at), $1) FROM erasures", micros(now))
	load.ErasureWaited = now.Sub(oldest)
	return load, err
}
