package memory

import (
	"context"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// page makes one page of a list from a view. list calls add for each item that follows a Ref, until add returns false.
func page[T any](ctx context.Context, s *Service, lens view.Lens, req schemas.PageRequest,
	list func(v *view.View, after item.Ref, add func(at item.Ref, render func() T) bool),
) (items []T, paged schemas.Paged, err error) {
	after, err := s.Ledger.Unseal(req.Cursor)
	if err != nil {
		return nil, paged, err
	}
	items, err = look(ctx, s, lens, func(v *view.View) ([]T, error) {
		if req.Cursor != "" && after.Memory != v.Place.Memory && after.Memory != s.Ledger.Place(v.Space, "").Memory {
			return nil, ledger.BadCursor(req.Cursor)
		}
		items, last, bytes := []T{}, after, 0
		list(v, after, func(at item.Ref, render func() T) bool {
			if len(items) == req.Size() || bytes >= schemas.MaxPageBytes {
				paged.Next = new(s.Ledger.Seal(last))
				return false
			}
			items, last = append(items, render()), at
			if turn, ok := any(items[len(items)-1]).(schemas.Turn); ok { // Nothing else is large.
				bytes += len(turn.Text)
			}
			return true
		})
		return items, nil
	})
	return items, paged, err
}

// cut makes a page of rows that were fetched with one to spare, and whose cursor is the last one's id.
func cut[T any](rows []T, req schemas.PageRequest, id func(T) string) ([]T, schemas.Paged) {
	if len(rows) <= req.Size() {
		return append([]T{}, rows...), schemas.Paged{}
	}
	return rows[:req.Size()], schemas.Paged{Next: new(id(rows[req.Size()-1]))}
}
