package ledger

import (
	"cmp"
	"context"
	"slices"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/schemas"
)

// Erasure is a forget that has been allowed and ordered. It holds ids and positions only.
type Erasure struct {
	ID string
	Place
	// By is who ordered it. It has no role if lore did.
	By schemas.Agent
	// What is the request's. The rest is empty when a user or a space goes whole.
	What    string
	Session string `json:",omitempty"`
	// Turns go whole, with their statements. They are positions of Place.
	Turns      []int64    `json:",omitempty"`
	Statements []item.Ref `json:",omitempty"`
	Blanks     []Blank    `json:",omitempty"`
	// Others are further memories that have Blanks.
	Others []Place `json:",omitempty"`
	// Documents are the positions of the session's keyed documents.
	Documents []int64 `json:",omitempty"`
	// TeamEntries are the ids of what was written for a team in the session.
	TeamEntries []string `json:",omitempty"`
	// Erased is true once the ledger is done, so that a retry spares what has been written since.
	Erased bool `json:",omitempty"`
}

// Actor is whose rights bound what the erasure does beyond the items that it names.
func (e *Erasure) Actor() access.Actor {
	return access.Actor{Space: e.Space, User: e.User, Agent: e.By.ID, Teams: e.By.Teams, Role: cmp.Or(e.By.Role, schemas.Admin)}
}

// BlankedTurns returns the turns that lose words.
func (e *Erasure) BlankedTurns() []item.Ref {
	refs := make([]item.Ref, len(e.Blanks))
	for i, blank := range e.Blanks {
		refs[i] = blank.Ref
	}
	return item.Sorted(refs)
}

// PutErasure stores an erasure or its progress.
func (tx *Tx) PutErasure(ctx context.Context, e *Erasure) error {
	return tx.exec(ctx, []any{e.ID, micros(Now()), encode(e)}, "INSERT INTO erasures (id, at, plan) VALUES ($1, $2, $3) ON CONFLICT (id) DO UPDATE SET plan = $3")
}

// Erasure returns an erasure, or nil once it is finished.
func (l *Ledger) Erasure(ctx context.Context, id string) (*Erasure, error) {
	var e Erasure
	found, err := sqldb.Row(ctx, l.db, []any{encoded{&e}}, "SELECT plan FROM erasures WHERE id = $1", id)
	if !found {
		return nil, err
	}
	return &e, err
}

// StillToErase locks an erasure, and reports whether its work in the ledger is unfinished.
func (tx *Tx) StillToErase(ctx context.Context, id string) (bool, error) {
	var e struct{ Erased bool }
	found, err := sqldb.Row(ctx, tx.sql, []any{encoded{&e}}, "UPDATE erasures SET at = at WHERE id = $1 RETURNING plan", id)
	return found && err == nil && !e.Erased, err
}

// Erasures lists the oldest unfinished erasures.
func (l *Ledger) Erasures(ctx context.Context, limit int) ([]Erasure, error) {
	return sqldb.Select(ctx, l.db, func(e *Erasure) []any { return []any{encoded{e}} }, "SELECT plan FROM erasures ORDER BY at LIMIT $1", limit)
}

// FinishErasure removes an erasure.
func (l *Ledger) FinishErasure(ctx context.Context, id string) error {
	_, err := l.db.Exec(ctx, "DELETE FROM erasures WHERE id = $1", id)
	return err
}

const wordlessTurn = "UPDATE turns SET id = '', role = '', name = '', at = '', text = ''"

// EraseTurns leaves only hashes of those turns, and markers of their statements.
func (a *Appender) EraseTurns(ctx context.Context, positions []int64) error {
	if len(positions) == 0 {
		return nil
	}
	args, in := []any{a.Memory, sqldb.List(positions)}, a.sql.InInts("$2")
	stated, err := statedBy(ctx, a.sql, a.sql.Dialect, a.Memory, positions)
	if err != nil {
		return err
	}
	if err := a.EraseStatements(ctx, stated); err != nil {
		return err
	}
	if err := a.dropNotes(ctx, positions); err != nil {
		return err
	}
	if err := a.exec(ctx, args, wordlessTurn+" WHERE memory = $1 AND pos"+in); err != nil {
		return err
	}
	return a.exec(ctx, args[:1], `UPDATE sessions SET name = '' WHERE memory = $1 AND name <> ''
		AND id NOT IN (SELECT session FROM turns WHERE memory = $1 AND text <> '')`,
		"DELETE FROM backlog WHERE memory = $1 AND session IN (SELECT id FROM sessions WHERE memory = $1 AND name = '')",
		"DELETE FROM backlog WHERE memory = $1 AND pos IN (SELECT pos FROM turns WHERE memory = $1 AND text = '')")
}

// EraseStatements leaves wordless markers of those statements.
func (a *Appender) EraseStatements(ctx context.Context, positions []int64) error {
	a.Epoch++
	in := a.sql.InInts("$2")
	return a.exec(ctx, []any{a.Memory, sqldb.List(positions)},
		`UPDATE statements SET text = '', subject = '', attribute = '', value = '', sense = '', entities = 'null', happened_at = ''
			WHERE memory = $1 AND pos`+in,
		"DELETE FROM backlog WHERE memory = $1 AND pos"+in)
}

// dropNotes removes the notes of the sessions of those turns, and has what is left of the sessions observed again.
func (a *Appender) dropNotes(ctx context.Context, turns []int64) error {
	sessions, err := sqldb.Column[int64](ctx, a.sql, "DELETE FROM notes WHERE memory = $1 AND session IN (SELECT session FROM turns WHERE memory = $1 AND pos"+
		a.sql.InInts("$2")+") RETURNING session", a.Memory, sqldb.List(turns))
	if err != nil {
		return err
	}
	slices.Sort(sessions)
	var jobs []Job
	for _, session := range slices.Compact(sessions) {
		jobs = append(jobs, ObserveJob(session, a.next().Pos))
	}
	return a.Enqueue(ctx, jobs)
}

// EraseMemory takes all that a memory holds, and its user's name from the reads made for it. Only hashes of turns stay,
// so that a late retry of a write still counts as a duplicate.
func (a *Appender) EraseMemory(ctx context.Context) error {
	a.Epoch++
	a.nameless = true
	statements := []string{
		wordlessTurn + ", author = '', scope = '" + publicScope + "' WHERE memory = $1",
		"UPDATE sessions SET name = '' WHERE memory = $1",
		"UPDATE receipts SET usr = '', session = '', query = '' WHERE memory = $1",
	}
	for _, table := range []string{"statements", "events", "notes", "backlog", "showings"} {
		statements = append(statements, "DELETE FROM "+table+" WHERE memory = $1")
	}
	return a.exec(ctx, []any{a.Memory}, statements...)
}

// EraseReads takes the id and the queries out of the reads made in a session: by anyone for a curator, else by the actor.
func (a *Appender) EraseReads(ctx context.Context, session string, by access.Actor) error {
	const made = " WHERE memory = $1 AND session = $2 AND (agent = $3 OR $4)"
	return a.exec(ctx, []any{a.Memory, session, by.Agent, by.Is(schemas.Curator)},
		"UPDATE receipts SET session = '', query = ''"+made, "DELETE FROM showings"+made)
}

// EraseAgentsOf revokes the keys that are bound to a user.
func (tx *Tx) EraseAgentsOf(ctx context.Context, p Place) error {
	return tx.exec(ctx, []any{p.Space, p.User}, "DELETE FROM agents WHERE space = $1 AND usr = $2")
}

// EraseSpace takes what a space has beside its memories. Its log of acts stays.
func (tx *Tx) EraseSpace(ctx context.Context, space string) error {
	return tx.exec(ctx, []any{space},
		"DELETE FROM showings WHERE item_memory IN (SELECT id FROM memories WHERE space = $1)",
		"UPDATE receipts SET usr = '', session = '', query = '' WHERE space = $1",
		"DELETE FROM agents WHERE space = $1",
		"DELETE FROM policies WHERE space = $1",
		"DELETE FROM spaces WHERE name = $1")
}

// SetQueries overwrites the queries of receipts. Only forgetting may change a receipt.
func (l *Ledger) SetQueries(ctx context.Context, receipts []Receipt) error {
	return l.Write(ctx, func(tx *Tx) error {
		for _, r := range receipts {
			if err := tx.exec(ctx, []any{r.Space, r.ID, r.Query}, "UPDATE receipts SET query = $3 WHERE space = $1 AND id = $2 AND query <> ''"); err != nil {
				return err
			}
		}
		return nil
	})
}
