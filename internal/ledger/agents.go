package ledger

import (
	"context"

	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/schemas"
)

// Agent is an agent with the hash of its key.
type Agent struct {
	Space string
	schemas.ExportedAgent
}

const agentColumns = "space, id, teams, role, usr, key_hash"

func agentFields(a *Agent) []any {
	return []any{&a.Space, &a.ID, encoded{&a.Teams}, (*string)(&a.Role), &a.User, &a.KeyHash}
}

func (a Agent) row() [][]any {
	return [][]any{{a.Space, a.ID, encode(append([]string{}, a.Teams...)), string(a.Role), a.User, a.KeyHash}}
}

func agent(ctx context.Context, q sqldb.Querier, where string, args ...any) (*Agent, error) {
	var a Agent
	found, err := sqldb.Row(ctx, q, agentFields(&a), "SELECT "+agentColumns+" FROM agents WHERE "+where, args...)
	if !found {
		return nil, err
	}
	return &a, err
}

// Agent returns an agent, or nil.
func (l *Ledger) Agent(ctx context.Context, space, id string) (*Agent, error) {
	return agent(ctx, l.db, "space = $1 AND id = $2", space, id)
}

// AgentByKey returns the agent whose key has that hash, or nil.
func (l *Ledger) AgentByKey(ctx context.Context, keyHash string) (*Agent, error) {
	return agent(ctx, l.db, "key_hash = $1", keyHash)
}

// Agents returns the page of a space's agents that follows an id.
func (l *Ledger) Agents(ctx context.Context, space, after string, limit int) ([]Agent, error) {
	return sqldb.Select(ctx, l.db, agentFields, "SELECT "+agentColumns+" FROM agents WHERE space = $1 AND id > $2 ORDER BY id LIMIT $3", space, after, limit)
}

// PutAgent makes or overwrites an agent.
func (tx *Tx) PutAgent(ctx context.Context, a Agent) error {
	return tx.sql.Insert(ctx, "agents ("+agentColumns+")", a.row(),
		"ON CONFLICT (space, id) DO UPDATE SET teams = excluded.teams, role = excluded.role, usr = excluded.usr, key_hash = excluded.key_hash")
}

// RestoreAgent makes an agent unless its id is taken. If its key opens another space of this ledger, it gets none until a rotation.
func (tx *Tx) RestoreAgent(ctx context.Context, a Agent) (made bool, err error) {
	if known, err := agent(ctx, tx.sql, "space = $1 AND id = $2", a.Space, a.ID); known != nil || err != nil {
		return false, err
	}
	holder, err := agent(ctx, tx.sql, "key_hash = $1", a.KeyHash)
	if err != nil {
		return false, err
	}
	if holder != nil {
		a.KeyHash = NewID()
	}
	return true, tx.PutAgent(ctx, a)
}

// DeleteAgent removes an agent, and reports whether there was one.
func (tx *Tx) DeleteAgent(ctx context.Context, space, id string) (bool, error) {
	rows, err := tx.sql.Exec(ctx, "DELETE FROM agents WHERE space = $1 AND id = $2", space, id)
	return rows > 0, err
}
