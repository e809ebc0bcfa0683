package ledger

import (
	"context"
	"errors"
	"time"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/sqldb"
)

// EntriesIn returns the entries of the documents that are at those locations.
func (a *Appender) EntriesIn(ctx context.Context, locations []Location) (entries []*Document, err error) {
	err = a.ledger.eachIn(ctx, a.sql, entryColumns, a.Memory, locations, func(d *Document) bool {
		entries = append(entries, d)
		return true
	})
	return entries, err
}

// EntriesBelow returns the entries of the documents at or below a folder.
func (a *Appender) EntriesBelow(ctx context.Context, top Folder) ([]*Document, error) {
	return a.ledger.documents(ctx, a.sql, entryColumns, "AND folder >= $2 AND folder < $3", a.Memory, []byte(top), top.end())
}

// EachDocumentBy calls fn, which must not use the Appender, for each document that an agent wrote.
func (a *Appender) EachDocumentBy(ctx context.Context, author string, fn func(*Document)) error {
	return a.ledger.eachDocument(ctx, a.sql, documentColumns, "AND author = $2", []any{a.Memory, author}, fn)
}

// row holds a document's contentColumns.
func (d *Document) row() []any {
	return []any{
		[]byte(d.Folder), []byte(d.Key), d.Label.Author, encode(d.Label.Scope), d.expires, d.Session, d.Created.UnixMicro(), d.Updated.UnixMicro(),
		d.TTL.Microseconds(), encode(d.Links), string(d.Value), encode(d.Texts), d.Embedder, packVectors(d.Vectors), d.Data,
	}
}

// addNewDocuments locks the memory, takes its next positions and fills them, if no location is taken. Each array is a column.
const addNewDocuments = `
	WITH new AS (
		SELECT * FROM unnest($3::bytea[], $4::bytea[], $5::text[], $6::text[], $7::bigint[], $8::text[], $9::bigint[], $10::bigint[],
			$11::bigint[], $12::text[], $13::text[], $14::text[], $15::text[], $16::bytea[], $17::bytea[])
		WITH ORDINALITY AS given (` + contentColumns + `, n)
	), locked AS (
		UPDATE memories SET position = position + cardinality($3) WHERE id = $1 AND usr = $2
			AND NOT EXISTS (SELECT FROM new WHERE (SELECT TRUE FROM documents WHERE memory = $1 AND folder = new.folder AND name = new.name))
		RETURNING position - cardinality($3) AS before
	)
	INSERT INTO documents (memory, ` + documentColumns + `) SELECT $1, before + n, ` + contentColumns + ` FROM locked, new`

// AddNewDocuments is a short cut for PutDocuments on Postgres: one round trip in place of six. It stores all the documents
// if the memory exists and their locations are free and differ. Otherwise it changes nothing, and returns false.
func (l *Ledger) AddNewDocuments(ctx context.Context, p Place, documents []*Document) (bool, error) {
	if l.db.Dialect != sqldb.Postgres || len(documents) == 0 {
		return false, nil
	}
	columns := make([][]any, len(documents[0].row()))
	for _, d := range documents {
		for i, value := range d.row() {
			columns[i] = append(columns[i], value)
		}
	}
	args := []any{p.Memory, p.User}
	for _, column := range columns {
		args = append(args, column)
	}
	added, err := l.db.Exec(ctx, addNewDocuments, args...)
	const uniqueViolation = "23505" // A location came twice, or was taken while this waited for the lock.
	var refusal interface{ SQLState() string }
	if errors.As(err, &refusal) && refusal.SQLState() == uniqueViolation {
		return false, nil
	}
	return added > 0, err
}

// PutDocuments stores documents, each at a location of its own. One that replaces another keeps its position and time of creation.
func (a *Appender) PutDocuments(ctx context.Context, documents []*Document) error {
	rows := make([][]any, len(documents))
	for i, d := range documents {
		rows[i] = append([]any{a.Memory, a.next().Pos}, d.row()...)
	}
	return a.sql.Insert(ctx, "documents (memory, "+documentColumns+")", rows, `ON CONFLICT (memory, folder, name) DO UPDATE SET
		author = excluded.author, scope = excluded.scope, expires = excluded.expires, session = excluded.session, updated = excluded.updated,
		ttl = excluded.ttl, links = excluded.links, value = excluded.value, texts = excluded.texts, embedder = excluded.embedder,
		vectors = excluded.vectors, data = excluded.data`)
}

// DeleteDocuments deletes the documents at those positions.
func (a *Appender) DeleteDocuments(ctx context.Context, positions []int64) error {
	if len(positions) == 0 {
		return nil
	}
	return a.exec(ctx, []any{a.Memory, sqldb.List(positions)}, "DELETE FROM documents WHERE memory = $1 AND pos"+a.sql.InInts("$2"))
}

// DeleteAllDocuments deletes every document of the memory.
func (a *Appender) DeleteAllDocuments(ctx context.Context) error {
	return a.exec(ctx, []any{a.Memory}, "DELETE FROM documents WHERE memory = $1")
}

// Wording is how a statement is worded: in its own text, and in the turn that it came from.
type Wording struct {
	ID, Author, Text, Source string
}

// Wordings returns those of the statements of this memory that an erasure is about to take.
func (a *Appender) Wordings(ctx context.Context, e *Erasure) (all []Wording, err error) {
	positions := item.ByMemory(e.Statements)[a.Memory]
	if a.Memory == e.Memory {
		stated, err := statedBy(ctx, a.sql, a.sql.Dialect, a.Memory, e.Turns)
		if err != nil {
			return nil, err
		}
		positions = append(positions, stated...)
	}
	query := `SELECT s.id, s.author, s.text, COALESCE(t.text, ''), s.span_start, s.span_end FROM statements s
		LEFT JOIN turns t ON t.memory = s.memory AND t.pos = s.turn WHERE s.memory = $1 AND s.pos` + a.sql.InInts("$2")
	err = a.sql.Each(ctx, query, []any{a.Memory, sqldb.List(positions)}, func(scan sqldb.Scan) error {
		var w Wording
		var turn string
		var start, end int
		err := scan(&w.ID, &w.Author, &w.Text, &turn, &start, &end)
		if end <= len(turn) {
			w.Source = turn[start:end]
		}
		all = append(all, w)
		return err
	})
	return all, err
}

// RefreshDocuments starts the TTL of the documents at those positions again.
func (l *Ledger) RefreshDocuments(ctx context.Context, memory int64, positions []int64, now time.Time) error {
	_, err := l.db.Exec(ctx, "UPDATE documents SET expires = ttl + $3 WHERE memory = $1 AND ttl > 0 AND pos"+l.db.InInts("$2"), memory, sqldb.List(positions), micros(now))
	return err
}

// SetVectors stores the vectors of documents whose texts are still those that were embedded.
func (l *Ledger) SetVectors(ctx context.Context, memory int64, documents []*Document) error {
	return l.Write(ctx, func(tx *Tx) error {
		for _, d := range documents {
			args := []any{memory, d.Pos, encode(d.Texts), d.Embedder, packVectors(d.Vectors)}
			if err := tx.exec(ctx, args, "UPDATE documents SET embedder = $4, vectors = $5 WHERE memory = $1 AND pos = $2 AND texts = $3"); err != nil {
				return err
			}
		}
		return nil
	})
}

// ExpireDocuments deletes the documents whose time has run out, in small transactions.
func (l *Ledger) ExpireDocuments(ctx context.Context, now time.Time) (err error) {
	const batch, expired = 500, "expires > 0 AND expires <= $1"
	for gone := int64(batch); gone == batch && err == nil; {
		gone, err = l.db.Exec(ctx, "DELETE FROM documents WHERE "+expired+" AND (memory, pos) IN (SELECT memory, pos FROM documents WHERE "+expired+" LIMIT $2)", micros(now), batch)
	}
	return err
}
