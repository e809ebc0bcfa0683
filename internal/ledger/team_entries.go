package ledger

import (
	"context"
	"slices"
	"time"

	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/internal/team"
	"github.com/lore/lore/schemas"
)

const teamColumns = "id, kind, topic, author, session, at, body"

// storedEntry is an entry with its memory.
type storedEntry struct {
	team.Entry
	memory int64
}

func teamFields(e *storedEntry) []any {
	return []any{&e.memory, &e.ID, (*string)(&e.Kind), &e.Topic, &e.Author, &e.Session, (*micros)(&e.At), encoded{&e.Body}}
}

// Shelf selects the entries of one memory that are of some kinds and have one of some topics.
type Shelf struct {
	Memory int64
	Kinds  []team.Kind
	Topics []string
	// Author, if given, leaves out what others wrote.
	Author string
}

// TeamEntries returns what is on a shelf, oldest first.
func (l *Ledger) TeamEntries(ctx context.Context, s Shelf) ([]*team.Entry, error) {
	return s.read(ctx, l.db, l.db.Dialect)
}

// TeamEntries is Ledger.TeamEntries within the transaction.
func (tx *Tx) TeamEntries(ctx context.Context, s Shelf) ([]*team.Entry, error) {
	return s.read(ctx, tx.sql, tx.sql.Dialect)
}

func (s Shelf) read(ctx context.Context, q sqldb.Querier, d sqldb.Dialect) ([]*team.Entry, error) {
	where := "kind" + d.InStrings("$2") + " AND topic" + d.InStrings("$3") + " AND $4 IN ('', author)"
	return teamEntries(ctx, q, where, s.Memory, sqldb.List(s.Kinds), sqldb.List(s.Topics), s.Author)
}

// TeamEntriesOfSession returns the entries that were written in a session.
func (l *Ledger) TeamEntriesOfSession(ctx context.Context, memory int64, session string) ([]*team.Entry, error) {
	return teamEntries(ctx, l.db, "session = $2", memory, session)
}

func teamEntries(ctx context.Context, q sqldb.Querier, where string, args ...any) ([]*team.Entry, error) {
	stored, err := sqldb.Select(ctx, q, teamFields, "SELECT memory, "+teamColumns+" FROM team_entries WHERE memory = $1 AND "+where+" ORDER BY pos", args...)
	all := make([]*team.Entry, len(stored))
	for i := range stored {
		all[i] = &stored[i].Entry
	}
	return all, err
}

// EachTeamEntry calls fn for a memory's entries of one kind, by topic and then oldest first. It reads a page at a time.
func (l *Ledger) EachTeamEntry(ctx context.Context, memory int64, kind team.Kind, fn func(*team.Entry) error) error {
	var topic string
	var pos int64
	fields := func(e *storedEntry) []any { return append(teamFields(e), &pos) }
	for {
		page, err := sqldb.Select(ctx, l.db, fields, "SELECT memory, "+teamColumns+`, pos FROM team_entries
			WHERE memory = $1 AND kind = $2 AND (topic, pos) > ($3, $4) ORDER BY topic, pos LIMIT $5`, memory, string(kind), topic, pos, schemas.MaxLimit)
		for _, e := range page {
			if err := fn(&e.Entry); err != nil {
				return err
			}
			topic = e.Topic
		}
		if err != nil || len(page) < schemas.MaxLimit {
			return err
		}
	}
}

// AddTeamEntry stores an entry unless its id is taken, giving it an id and a time unless it brings its own.
func (a *Appender) AddTeamEntry(ctx context.Context, e *team.Entry) (stored bool, err error) {
	if e.ID == "" {
		e.ID = NewID()
	}
	if e.At.IsZero() {
		e.At = a.Now
	}
	added, err := a.sql.Exec(ctx, "INSERT INTO team_entries (memory, pos, "+teamColumns+") VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING",
		entryRow(a.Memory, a.next().Pos, e)...)
	return added > 0, err
}

func entryRow(memory, pos int64, e *team.Entry) []any {
	return []any{memory, pos, e.ID, string(e.Kind), e.Topic, e.Author, e.Session, micros(e.At), encode(e.Body)}
}

// RemoveTeamEntries removes entries by id.
func (a *Appender) RemoveTeamEntries(ctx context.Context, gone []*team.Entry) error {
	if len(gone) == 0 {
		return nil
	}
	ids := make([]string, len(gone))
	for i, e := range gone {
		ids[i] = e.ID
	}
	return a.exec(ctx, []any{a.Memory, sqldb.List(ids)}, "DELETE FROM team_entries WHERE memory = $1 AND id"+a.sql.InStrings("$2"))
}

// WithdrawStances removes an agent's summaries and beliefs from every memory of a space, but for those kept for some audiences.
func (tx *Tx) WithdrawStances(ctx context.Context, space, agent string, kept []string) error {
	args := []any{space, agent, sqldb.List([]team.Kind{team.Summary, team.Belief}), sqldb.List(kept)}
	return tx.exec(ctx, args, "DELETE FROM team_entries WHERE memory IN (SELECT id FROM memories WHERE space = $1) AND author = $2"+
		" AND kind"+tx.sql.InStrings("$3")+" AND NOT (topic"+tx.sql.InStrings("$4")+")")
}

// TrimActions leaves the newest actions of each of the memory's boards, and returns how many went.
func (a *Appender) TrimActions(ctx context.Context, keep int) (int64, error) {
	return a.sql.Exec(ctx, `DELETE FROM team_entries WHERE memory = $1 AND id IN (SELECT id FROM
		(SELECT id, ROW_NUMBER() OVER (PARTITION BY topic ORDER BY pos DESC) AS age FROM team_entries WHERE memory = $1 AND kind = $2) a WHERE age > $3)`,
		a.Memory, string(team.Action), keep)
}

// TaskTopic is the topic of the tallies of one type of task.
func (l *Ledger) TaskTopic(task string) string { return l.Token("task", task) }

// SetTallies puts tallies in the place of all that the memory has learned. They take no positions, so they are nothing new.
func (a *Appender) SetTallies(ctx context.Context, tallies []*team.Entry) error {
	err := a.exec(ctx, []any{a.Memory, sqldb.List(team.LearnedKinds)}, "DELETE FROM team_entries WHERE memory = $1 AND kind"+a.sql.InStrings("$2"))
	if err != nil {
		return err
	}
	rows := make([][]any, len(tallies))
	for i, tally := range tallies {
		tally.ID, tally.Topic = NewID(), a.ledger.TaskTopic(tally.Text)
		rows[i] = entryRow(a.Memory, int64(i+1), tally)
	}
	return a.sql.Insert(ctx, "team_entries (memory, pos, "+teamColumns+")", rows, "")
}

// ExpireTeamEntries removes what agents wrote before a time, and returns how many entries that was.
func (a *Appender) ExpireTeamEntries(ctx context.Context, before time.Time) (int64, error) {
	return a.dropEntries(ctx, "at < $3", micros(before))
}

// EraseTeamEntries removes entries by id, with what was learned from them.
func (a *Appender) EraseTeamEntries(ctx context.Context, ids []string) error {
	_, err := a.dropEntries(ctx, "id"+a.sql.InStrings("$3"), sqldb.List(ids))
	return err
}

// dropEntries also makes the tallies again if any outcome goes, since they repeat its words.
func (a *Appender) dropEntries(ctx context.Context, condition string, value any) (int64, error) {
	kinds, err := sqldb.Column[string](ctx, a.sql, "DELETE FROM team_entries WHERE memory = $1 AND kind"+a.sql.InStrings("$2")+" AND "+condition+" RETURNING kind",
		a.Memory, sqldb.List(team.WrittenKinds), value)
	if err == nil && slices.Contains(kinds, string(team.Outcome)) {
		err = a.relearn(ctx)
	}
	return int64(len(kinds)), err
}

// relearn takes a position too, so that a night which is counting the old outcomes is followed by one that does not.
func (a *Appender) relearn(ctx context.Context) error {
	a.next()
	outcomes, err := teamEntries(ctx, a.sql, "kind = $2", a.Memory, string(team.Outcome))
	if err != nil {
		return err
	}
	var lessons team.Lessons
	for _, outcome := range outcomes {
		lessons.Learn(outcome)
	}
	return a.SetTallies(ctx, lessons.Tallies)
}

// ReviseTeamEntries shows revise each entry of the memory, or for the shared memory each of the whole space. It says whether
// it has changed the entry, and then whether that is still worth keeping.
func (a *Appender) ReviseTeamEntries(ctx context.Context, revise func(*team.Entry) (changed, keep bool)) error {
	where, owner := "memory = $1", any(a.Memory)
	if a.User == "" {
		where, owner = "memory IN (SELECT id FROM memories WHERE space = $1)", a.Space
	}
	var kept, dropped []storedEntry
	err := a.sql.Each(ctx, "SELECT memory, "+teamColumns+" FROM team_entries WHERE "+where, []any{owner}, func(scan sqldb.Scan) error {
		var e storedEntry
		if err := scan(teamFields(&e)...); err != nil {
			return err
		}
		if changed, keep := revise(&e.Entry); changed && keep {
			kept = append(kept, e)
		} else if changed {
			dropped = append(dropped, e)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, e := range kept {
		if err := a.exec(ctx, []any{e.memory, e.ID, encode(e.Body)}, "UPDATE team_entries SET body = $3 WHERE memory = $1 AND id = $2"); err != nil {
			return err
		}
	}
	for _, e := range dropped {
		if err := a.exec(ctx, []any{e.memory, e.ID}, "DELETE FROM team_entries WHERE memory = $1 AND id = $2"); err != nil {
			return err
		}
	}
	return nil
}

// EraseTeamwork removes all that is kept for the teams that work on the memory.
func (a *Appender) EraseTeamwork(ctx context.Context) error {
	var statements []string
	for _, table := range []string{"team_entries", "weights", "checkups", "watches"} {
		statements = append(statements, "DELETE FROM "+table+" WHERE memory = $1")
	}
	return a.exec(ctx, []any{a.Memory}, statements...)
}
