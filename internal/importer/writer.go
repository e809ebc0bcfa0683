package importer

import (
	"cmp"
	"context"
	"fmt"

	"github.com/lore/lore/internal/client"
	"github.com/lore/lore/schemas"
)

// A batch is well within a request's limits even if JSON spells every byte with six, and small enough to move a
// progress bar.
const (
	batchEntries = 200
	batchBytes   = 2 << 20
)

// writer sends the entries of one file in batches.
type writer struct {
	*Import
	lore *client.Client
	src  *source
	// before is the size of the files that came before this one.
	before int64

	batch []entry
	size  int

	names sessionNames
	facts occurrences
	// ended is true once the batch is the file's last.
	ended bool
}

// destination is what the entries of one request must share.
type destination struct {
	turns, facts  bool
	user, session string
	conversation  int64
	expires       int64
}

func (e entry) destination() destination {
	if e.record != nil {
		return destination{}
	}
	return destination{e.turn != nil, e.fact != nil, e.user, e.session, e.conversation, e.expires.UnixMicro()}
}

func (w *writer) add(ctx context.Context, e entry) error {
	if len(w.batch) > 0 && (len(w.batch) == batchEntries || w.size+e.size > batchBytes || e.destination() != w.batch[0].destination()) {
		if err := w.flush(ctx, e.offset); err != nil {
			return err
		}
	}
	w.batch, w.size = append(w.batch, e), w.size+e.size
	return nil
}

func (w *writer) finish(ctx context.Context) error {
	if len(w.batch) == 0 {
		return nil
	}
	w.ended = true
	return w.flush(ctx, w.src.text.Size())
}

// flush sends the batch, which ends at the given offset.
func (w *writer) flush(ctx context.Context, end int64) error {
	first := w.batch[0]
	caller, scope := w.options.Caller, w.options.Scope
	scope.ExpiresAt.Time = scope.ExpiresAt.Or(first.expires.Time)
	if first.record == nil {
		caller.User = cmp.Or(caller.User, first.user)
	}
	var err error
	switch {
	case first.turn != nil:
		err = w.sendTurns(ctx, schemas.RememberRequest{Caller: caller, Scope: scope})
	case first.fact != nil:
		err = w.sendFacts(ctx, schemas.ImportFactsRequest{Caller: caller, Scope: scope})
	default:
		err = w.sendRecords(ctx, schemas.ImportRequest{Caller: caller})
	}
	if err != nil {
		return fmt.Errorf("%s: writing from line %d on: %w", w.src.path, w.src.line(first.offset), err)
	}
	w.batch, w.size = w.batch[:0], 0
	if w.options.Progress != nil {
		w.options.Progress(w.before+end, w.spool.size)
	}
	return nil
}

func (w *writer) sendTurns(ctx context.Context, request schemas.RememberRequest) (err error) {
	for _, e := range w.batch {
		e.turn.At.Time = e.turn.At.Or(w.options.At.Time)
		request.Turns = append(request.Turns, *e.turn)
	}
	if request.Session = cmp.Or(w.options.Session, w.batch[0].session); request.Session == "" {
		if request.Session, err = w.names.choose(ctx, w.lore, w.src.session, w.batch[0].conversation, request); err != nil {
			return err
		}
	}
	reply, err := w.lore.Remember(ctx, request)
	w.Duplicates += reply.Duplicates
	return err
}

func (w *writer) sendRecords(ctx context.Context, request schemas.ImportRequest) error {
	for _, e := range w.batch {
		request.Records = append(request.Records, *e.record)
	}
	reply, err := w.lore.Import(ctx, request)
	w.count(reply)
	return err
}

func (w *writer) count(reply schemas.ImportReply) {
	w.Duplicates += reply.Duplicates
	w.Forgotten += reply.Forgotten
	w.Retired += reply.Retired
}
