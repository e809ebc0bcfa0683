package devserver

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/google/uuid"
	"github.com/jmoiron/sqlx"
	persistencespb "go.temporal.io/server/api/persistence/v1"
	"go.temporal.io/server/common/persistence"
	"google.golang.org/protobuf/proto"
)

const (
	truncateLog = "PRAGMA wal_checkpoint(TRUNCATE)"
	// startTimeout exceeds the 5 s that Temporal allows between writing a new run's history and writing the run.
	startTimeout = 6 * time.Second
	scrubPoll    = 20 * time.Millisecond
)

// scrub removes whatever belongs to no run, and then the old pages in the write-ahead log.
func (d *database) scrub(ctx context.Context) error {
	d.scrubbing.Lock()
	defer d.scrubbing.Unlock()
	if err := d.removeOrphans(ctx); err != nil {
		return err
	}
	// Temporal deletes a run's visibility record, which holds its memo, some time after the run.
	err := d.writer.Exec(`DELETE FROM executions_visibility
		WHERE unhex(run_id, '-') NOT IN (SELECT run_id FROM executions)`)
	if err != nil {
		return err
	}
	before, err := d.logHeader()
	if err != nil {
		return err
	}
	if err := d.writer.Exec(truncateLog); err != nil {
		return err
	}
	// A blocked checkpoint says so only in its result row, which Exec drops. Each new log has a new header.
	after, err := d.logHeader()
	if err == nil && len(before) > 0 && bytes.Equal(before, after) {
		return errors.New("another program has it open")
	}
	return err
}

func (d *database) logHeader() ([]byte, error) {
	log, err := os.Open(d.path + "-wal")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer log.Close()
	return io.ReadAll(io.LimitReader(log, 32))
}

// removeOrphans deletes each history that no run owns. Temporal leaves one when it refuses a start, or is killed
// while it deletes a run. A young one may belong to a run that is starting, so it is watched until it is owned, gone or old.
func (d *database) removeOrphans(ctx context.Context) error {
	reader, err := d.openReader()
	if err != nil {
		return err
	}
	defer reader.Close()
	db := sqlx.NewDb(reader, "sqlite")
	began := time.Now()
	for {
		looked := time.Now()
		orphans, err := findOrphans(ctx, db)
		if err != nil {
			return err
		}
		watching := false
		for tree, made := range orphans {
			switch {
			case made.After(began): // It is later than the deletions that this scrub is for.
			case looked.Sub(made) < startTimeout:
				watching = true
			default:
				if err := d.deleteHistory(tree); err != nil {
					return err
				}
			}
		}
		if !watching {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(scrubPoll):
		}
	}
}

// findOrphans returns the history trees that no run owns, each with the time of its newest branch.
func findOrphans(ctx context.Context, db *sqlx.DB) (map[uuid.UUID]time.Time, error) {
	var branches []struct {
		Tree uuid.UUID `db:"tree_id"`
		Data []byte    `db:"data"`
	}
	// A tree is named after its first run. A reset adds a branch for another run, which may outlive that one.
	err := db.SelectContext(ctx, &branches,
		"SELECT tree_id, data FROM history_tree WHERE tree_id NOT IN (SELECT run_id FROM executions)")
	if err != nil {
		return nil, err
	}
	orphans := map[uuid.UUID]time.Time{}
	var owned []uuid.UUID
	for _, branch := range branches {
		var info persistencespb.HistoryTreeInfo
		if err := proto.Unmarshal(branch.Data, &info); err != nil {
			return nil, err
		}
		namespace, workflow, run, err := persistence.SplitHistoryGarbageCleanupInfo(info.GetInfo())
		if err != nil {
			return nil, err
		}
		var alive bool
		err = db.GetContext(ctx, &alive, `SELECT count(*) FROM executions
			WHERE shard_id = 1 AND namespace_id = unhex(?, '-') AND workflow_id = ? AND run_id = unhex(?, '-')`,
			namespace, workflow, run)
		if err != nil {
			return nil, err
		}
		if made := info.GetForkTime().AsTime(); alive {
			owned = append(owned, branch.Tree)
		} else if made.After(orphans[branch.Tree]) {
			orphans[branch.Tree] = made
		}
	}
	for _, tree := range owned {
		delete(orphans, tree)
	}
	return orphans, nil
}

// deleteHistory deletes the tree's own row last, so that an interrupted deletion is found again.
func (d *database) deleteHistory(tree uuid.UUID) error {
	if err := d.writer.Exec("DELETE FROM history_node WHERE shard_id = 1 AND tree_id = ?", tree[:]); err != nil {
		return err
	}
	return d.writer.Exec("DELETE FROM history_tree WHERE shard_id = 1 AND tree_id = ?", tree[:])
}
