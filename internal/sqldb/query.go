package sqldb

import (
	"context"
	"database/sql"
	"slices"
	"strconv"
	"strings"

	"github.com/lore/lore/internal/telemetry/span"
)

// Querier is a DB or a Tx.
type Querier interface {
	// Each runs a query and calls row for each row of its result. row must not run another query on the same Tx.
	Each(ctx context.Context, query string, args []any, row func(scan Scan) error) error
}

// Scan copies a row's columns into pointers.
type Scan func(into ...any) error

// runner is what database/sql's pools and transactions have in common.
type runner interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
}

type conn struct {
	Dialect
	runner runner
	damage *damage
}

// Each implements Querier.
func (c conn) Each(ctx context.Context, query string, args []any, row func(Scan) error) (err error) {
	ctx, step := span.Start(ctx, "ledger.query")
	defer func() { step.End(err) }()
	step.Set("db.query.text", query) // Users' text is only ever in args.
	ctx, done := c.bounded(ctx, statementPatience)
	defer done()
	rows, err := c.runner.QueryContext(ctx, query, args...)
	if err != nil {
		return c.fault(err)
	}
	defer rows.Close()
	scan := func(into ...any) error { return c.fault(rows.Scan(into...)) }
	for rows.Next() {
		if err := row(scan); err != nil {
			return err
		}
	}
	return c.fault(rows.Err())
}

// Select returns a T for each row. fields says where in a T the columns go.
func Select[T any](ctx context.Context, q Querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	var all []T
	err := q.Each(ctx, query, args, func(scan Scan) error {
		all = append(all, *new(T))
		return scan(fields(&all[len(all)-1])...)
	})
	return all, err
}

// Column returns the values of a query that has one column.
func Column[T any](ctx context.Context, q Querier, query string, args ...any) ([]T, error) {
	return Select(ctx, q, func(value *T) []any { return []any{value} }, query, args...)
}

// Row scans the result of a query that has at most one row, and reports whether it had one.
func Row(ctx context.Context, q Querier, into []any, query string, args ...any) (found bool, err error) {
	err = q.Each(ctx, query, args, func(scan Scan) error {
		found = true
		return scan(into...)
	})
	return found, err
}

// Tx is a write transaction.
type Tx struct{ conn }

// Exec runs a statement and returns how many rows it changed.
func (tx *Tx) Exec(ctx context.Context, query string, args ...any) (int64, error) {
	ctx, done := tx.bounded(ctx, statementPatience)
	defer done()
	result, err := tx.runner.ExecContext(ctx, query, args...)
	if err != nil {
		return 0, tx.fault(err)
	}
	rows, err := result.RowsAffected()
	return rows, tx.fault(err)
}

// Insert adds any number of rows. into is "table (column, …)", and tail may hold an ON CONFLICT clause.
func (tx *Tx) Insert(ctx context.Context, into string, rows [][]any, tail string) error {
	perStatement := 1 // SQLite is quickest with one prepared statement, Postgres with few round trips.
	if tx.Dialect == Postgres {
		perStatement = 64
	}
	var query string
	queryRows := 0
	for chunk := range slices.Chunk(rows, perStatement) {
		if len(chunk) != queryRows {
			query, queryRows = "INSERT INTO "+into+" VALUES "+placeholders(len(chunk), len(chunk[0]))+" "+tail, len(chunk)
		}
		if _, err := tx.Exec(ctx, query, slices.Concat(chunk...)...); err != nil {
			return err
		}
	}
	return nil
}

func placeholders(rows, columns int) string {
	var b strings.Builder
	for n := range rows * columns {
		switch {
		case n == 0:
			b.WriteString("($")
		case n%columns == 0:
			b.WriteString("),($")
		default:
			b.WriteString(",$")
		}
		b.WriteString(strconv.Itoa(n + 1))
	}
	return b.String() + ")"
}
