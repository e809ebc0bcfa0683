package ledger

import (
	"context"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/sqldb"
)

// Blank is a range of bytes to take out of a turn.
type Blank struct {
	item.Ref
	Start, End int
}

// Gap stands where words were forgotten. Where it does not fit, an underscore does.
const Gap = "[…]"

// apply keeps the length of the text, so that the spans of other statements and receipts stay right.
func (b Blank) apply(text []byte) {
	if b.Start < 0 || b.End <= b.Start || b.End > len(text) {
		return
	}
	// An earlier gap may straddle the range, and the text must stay valid UTF-8.
	for b.Start > 0 && !utf8.RuneStart(text[b.Start]) {
		b.Start--
	}
	for b.End < len(text) && !utf8.RuneStart(text[b.End]) {
		b.End++
	}
	filler := Gap
	if b.End-b.Start < len(Gap) {
		filler = "_"
	}
	for i := b.Start + copy(text[b.Start:], filler); i < b.End; i++ {
		text[i] = ' '
	}
}

// Blanked returns the text of a turn without some of its ranges.
func Blanked(text string, blanks []Blank) string {
	left := []byte(text)
	for _, blank := range blanks {
		blank.apply(left)
	}
	return string(left)
}

// BlankTurns takes words out of those turns that are of this memory.
func (a *Appender) BlankTurns(ctx context.Context, blanks []Blank) error {
	byTurn := map[int64][]Blank{}
	for _, blank := range blanks {
		if blank.Memory == a.Memory {
			byTurn[blank.Pos] = append(byTurn[blank.Pos], blank)
		}
	}
	for pos, blanks := range byTurn {
		var text string
		if _, err := sqldb.Row(ctx, a.sql, []any{&text}, "SELECT text FROM turns WHERE memory = $1 AND pos = $2", a.Memory, pos); err != nil {
			return err
		}
		if err := a.exec(ctx, []any{a.Memory, pos, Blanked(text, blanks)}, "UPDATE turns SET text = $3 WHERE memory = $1 AND pos = $2"); err != nil {
			return err
		}
	}
	a.Epoch++
	return a.dropNotes(ctx, slices.Collect(maps.Keys(byTurn)))
}

// EachTurnHolding calls fn for each turn that holds a mark, in one memory of a space or with memory 0 in all.
// The mark must hold no wildcard of LIKE.
func (l *Ledger) EachTurnHolding(ctx context.Context, space string, memory int64, mark string, fn func(Place, *item.Said) error) error {
	type holder struct {
		Place
		pos int64
	}
	where, owner := "m.space = $1", any(space)
	if memory != 0 {
		where, owner = "m.id = $1", memory
	}
	holders, err := sqldb.Select(ctx, l.db, func(h *holder) []any { return []any{&h.Space, &h.User, &h.Memory, &h.pos} },
		"SELECT m.space, m.usr, m.id, t.pos FROM memories m JOIN turns t ON t.memory = m.id WHERE "+where+" AND t.text LIKE $2", owner, "%"+mark+"%")
	for i := 0; i < len(holders) && err == nil; i++ {
		var items Items
		if items, err = l.Fetch(ctx, holders[i].Memory, []int64{holders[i].pos}); len(items.Turns) > 0 {
			err = fn(holders[i].Place, items.Turns[0])
		}
	}
	return err
}
