package ledger

import (
	"context"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/schemas"
)

// Spaces returns the page that follows a name, of the spaces that hold memories or agents.
func (l *Ledger) Spaces(ctx context.Context, after string, limit int) ([]string, error) {
	return sqldb.Column[string](ctx, l.db, `SELECT space FROM memories WHERE space > $1 AND usr IS NOT NULL
		UNION SELECT space FROM agents WHERE space > $1 ORDER BY 1 LIMIT $2`, after, limit)
}

// Places returns a page of the memories of a space's users, by user. The shared memory is not among them.
func (l *Ledger) Places(ctx context.Context, space, afterUser string, limit int) ([]Place, error) {
	fields := func(p *Place) []any { return []any{&p.Space, &p.User, &p.Memory} }
	return sqldb.Select(ctx, l.db, fields, "SELECT space, usr, id FROM memories WHERE space = $1 AND usr > $2 ORDER BY usr LIMIT $3", space, afterUser, limit)
}

// EachPlace calls fn for the shared memory of a space, and then for each user's.
func (l *Ledger) EachPlace(ctx context.Context, space string, fn func(Place) error) error {
	for page := []Place{l.Place(space, "")}; len(page) > 0; {
		for _, p := range page {
			if err := fn(p); err != nil {
				return err
			}
		}
		var err error
		if page, err = l.Places(ctx, space, page[len(page)-1].User, schemas.MaxLimit); err != nil {
			return err
		}
	}
	return nil
}

// LabelsIn returns the labels of what a memory still holds.
func (l *Ledger) LabelsIn(ctx context.Context, memory int64) ([]*item.Label, error) {
	var labels Labels
	const live = " WHERE memory = $1 AND text <> ''"
	const query = "SELECT author, scope FROM turns" + live + " UNION SELECT author, scope FROM statements" + live +
		" UNION SELECT author, scope FROM documents WHERE memory = $1"
	err := l.db.Each(ctx, query, []any{memory}, func(scan sqldb.Scan) error {
		var label labelled
		if err := scan(&label[0], &label[1]); err != nil {
			return err
		}
		_, err := l.intern(&labels, label)
		return err
	})
	return labels.All, err
}

// Size is how much a space or a memory holds.
type Size struct {
	Users, Turns, Statements int
	// Facts counts repeated statements once.
	Facts int
}

// Size measures one memory of a space, or with memory 0 all of them.
func (l *Ledger) Size(ctx context.Context, space string, memory int64) (s Size, err error) {
	memories, owner := "SELECT id FROM memories WHERE space = $1", any(space)
	if memory != 0 {
		memories, owner = "SELECT id FROM memories WHERE id = $1", memory
	}
	live := " WHERE memory IN (" + memories + ") AND text <> ''"
	_, err = sqldb.Row(ctx, l.db, []any{&s.Users, &s.Turns, &s.Statements, &s.Facts}, `SELECT
		(SELECT COUNT(*) FROM (`+memories+` AND usr <> '') u), (SELECT COUNT(*) FROM turns`+live+`), (SELECT COUNT(*) FROM statements`+live+`),
		(SELECT COUNT(*) FROM (SELECT DISTINCT memory, slot, same FROM statements`+live+`) f)`, owner)
	return s, err
}

// SpaceSettings is what the ledger keeps about a space as a whole.
type SpaceSettings struct {
	schemas.Retention
	LLMTokens schemas.Tokens
}

// SpaceSettings returns a space's settings, which are zero until some are stored.
func (l *Ledger) SpaceSettings(ctx context.Context, space string) (s SpaceSettings, err error) {
	_, err = sqldb.Row(ctx, l.db, []any{&s.Days, &s.LLMTokens.Input, &s.LLMTokens.Output},
		"SELECT retention_days, llm_input, llm_output FROM spaces WHERE name = $1", space)
	return s, err
}

// SetRetention stores a space's retention.
func (tx *Tx) SetRetention(ctx context.Context, space string, r schemas.Retention) error {
	return tx.exec(ctx, []any{space, r.Days}, "INSERT INTO spaces (name, retention_days) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET retention_days = $2")
}

// AddTokens counts what an LLM used for a space.
func (l *Ledger) AddTokens(ctx context.Context, space string, used schemas.Tokens) error {
	_, err := l.db.Exec(ctx, `INSERT INTO spaces (name, llm_input, llm_output) VALUES ($1, $2, $3)
		ON CONFLICT (name) DO UPDATE SET llm_input = spaces.llm_input + $2, llm_output = spaces.llm_output + $3`, space, used.Input, used.Output)
	return err
}

// Policies returns a space's policies, by the name that SetPolicy was given.
func (l *Ledger) Policies(ctx context.Context, space string) (map[string]schemas.Policy, error) {
	policies := map[string]schemas.Policy{}
	return policies, l.db.Each(ctx, "SELECT name, policy FROM policies WHERE space = $1", []any{space}, func(scan sqldb.Scan) error {
		var name string
		var policy schemas.Policy
		err := scan(&name, encoded{&policy})
		policies[name] = policy
		return err
	})
}

// SetPolicy stores a policy under the normal form of its attribute.
func (tx *Tx) SetPolicy(ctx context.Context, space, name string, p schemas.Policy) error {
	return tx.exec(ctx, []any{space, name, encode(p)},
		"INSERT INTO policies (space, name, policy) VALUES ($1, $2, $3) ON CONFLICT (space, name) DO UPDATE SET policy = $3")
}
