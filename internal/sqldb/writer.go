package sqldb

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"runtime/debug"
)

const largestGroup = 64

// writer is SQLite's one writing connection. Writes that queue up behind a commit share the next one, and its fsync.
type writer struct {
	tx      *Tx
	queue   chan *write
	stop    chan struct{}
	stopped chan struct{}
}

type write struct {
	fn   func(*Tx) error
	err  error
	done chan struct{}
}

func startWriter(c *sql.Conn, harm *damage) *writer {
	statements := &prepared{prepare: c.PrepareContext}
	w := &writer{
		tx:      &Tx{conn{Dialect: SQLite, runner: statements, damage: harm}},
		queue:   make(chan *write),
		stop:    make(chan struct{}),
		stopped: make(chan struct{}),
	}
	go func() {
		defer close(w.stopped)
		defer c.Close()
		defer statements.close()
		for {
			select {
			case first := <-w.queue:
				w.commit(w.gather(first))
			case <-w.stop:
				return
			}
		}
	}()
	return w
}

func (w *writer) submit(ctx context.Context, fn func(*Tx) error) error {
	if err := w.tx.damage.found(); err != nil {
		return w.tx.fault(err)
	}
	job := &write{fn: fn, done: make(chan struct{})}
	select {
	case w.queue <- job:
		<-job.done
		return job.err
	case <-w.stop:
		return w.tx.fault(errors.New("it is closed"))
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (w *writer) close() {
	close(w.stop)
	<-w.stopped
}

func (w *writer) gather(first *write) []*write {
	group := []*write{first}
	for len(group) < largestGroup {
		select {
		case next := <-w.queue:
			group = append(group, next)
		default:
			return group
		}
	}
	return group
}

func (w *writer) commit(group []*write) {
	err := w.exec("BEGIN IMMEDIATE")
	for _, job := range group {
		if err != nil {
			break
		}
		if len(group) == 1 {
			err = w.call(job.fn)
		} else {
			err = w.apart(job)
		}
	}
	if err == nil {
		err = w.exec("COMMIT")
	}
	if err != nil {
		_ = w.exec("ROLLBACK") // After some faults, such as a full disk, SQLite has rolled back already.
	}
	for _, job := range group {
		job.err = cmp.Or(job.err, err)
		close(job.done)
	}
}

// apart runs a job so that its failure undoes only its own work. It returns an error if the whole group is lost.
func (w *writer) apart(job *write) error {
	if err := w.exec("SAVEPOINT job"); err != nil {
		return err
	}
	if job.err = w.call(job.fn); job.err != nil {
		if err := w.exec("ROLLBACK TO job"); err != nil {
			return err
		}
	}
	return w.exec("RELEASE job")
}

// call keeps one request's panic from ending the process, as it would on the request's own goroutine.
func (w *writer) call(fn func(*Tx) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a write: %v\n%s", cause, debug.Stack())
		}
	}()
	return fn(w.tx)
}

func (w *writer) exec(statement string) error {
	_, err := w.tx.Exec(context.Background(), statement)
	return err
}
