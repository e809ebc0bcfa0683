package ledger

import (
	"context"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/internal/team"
)

// MoveWeights adds points to the weights of items, within their bounds.
func (a *Appender) MoveWeights(ctx context.Context, refs []item.Ref, points int) error {
	for _, ref := range refs {
		err := a.exec(ctx, []any{a.Memory, ref.Pos, ref.Memory, team.NeutralWeight + points, points, team.LowestWeight, team.HighestWeight}, `
			INSERT INTO weights (memory, item_pos, item_memory, points) VALUES ($1, $2, $3, $4) ON CONFLICT (memory, item_pos, item_memory)
			DO UPDATE SET points = CASE WHEN weights.points + $5 < $6 THEN $6 WHEN weights.points + $5 > $7 THEN $7 ELSE weights.points + $5 END`)
		if err != nil {
			return err
		}
	}
	return nil
}

// Weights returns the weights that outcomes have moved, of the items at some positions. A place's own come before the
// shared memory's.
func (l *Ledger) Weights(ctx context.Context, p Place, positions []int64) (map[item.Ref]int, error) {
	weights := map[item.Ref]int{}
	query := "SELECT item_memory, item_pos, points FROM weights WHERE memory IN ($1, $2) AND item_pos" + l.db.InInts("$3") + " ORDER BY memory = $1"
	return weights, l.db.Each(ctx, query, []any{p.Memory, l.Place(p.Space, "").Memory, sqldb.List(positions)}, func(scan sqldb.Scan) error {
		var ref item.Ref
		var points int
		err := scan(&ref.Memory, &ref.Pos, &points)
		weights[ref] = points
		return err
	})
}

// NamedWeight is a weight as an export has it. It is of a statement, or with a Session of a turn.
type NamedWeight struct {
	ID      string `json:"id"`
	Session string `json:"session,omitempty"`
	// Shared means that the item is in the memory which the whole space shares.
	Shared bool `json:"shared,omitempty"`
	Points int  `json:"points"`
}

// NamedWeights returns a memory's weights, of the items that have not been forgotten.
func (l *Ledger) NamedWeights(ctx context.Context, memory int64) ([]NamedWeight, error) {
	fields := func(w *NamedWeight) []any { return []any{&w.ID, &w.Session, &w.Shared, &w.Points} }
	const weighed = " i ON i.memory = w.item_memory AND i.pos = w.item_pos AND i.text <> ''"
	return sqldb.Select(ctx, l.db, fields, `SELECT i.id, '', w.item_memory <> w.memory, w.points FROM weights w JOIN statements`+weighed+` WHERE w.memory = $1
		UNION ALL SELECT i.id, s.name, w.item_memory <> w.memory, w.points FROM weights w JOIN turns`+weighed+`
		JOIN sessions s ON s.memory = i.memory AND s.id = i.session WHERE w.memory = $1`, memory)
}

// RestoreWeight stores a weight, unless the item is absent or has one.
func (a *Appender) RestoreWeight(ctx context.Context, w NamedWeight) (stored bool, err error) {
	place := a.Place
	if w.Shared {
		place = a.ledger.Place(a.Space, "")
	}
	args, from := []any{a.Memory, min(max(w.Points, team.LowestWeight), team.HighestWeight), place.Memory}, "statements WHERE id = $4"
	if session := a.ledger.Session(place, w.Session); session != 0 {
		args, from = append(args, session, a.ledger.TurnHash(session, w.ID)), "turns WHERE session = $4 AND handle = $5"
	} else {
		args = append(args, w.ID)
	}
	added, err := a.sql.Exec(ctx, "INSERT INTO weights (memory, points, item_memory, item_pos) SELECT CAST($1 AS BIGINT), CAST($2 AS BIGINT), memory, pos FROM "+
		from+" AND memory = $3 ON CONFLICT DO NOTHING", args...)
	return added > 0, err
}
