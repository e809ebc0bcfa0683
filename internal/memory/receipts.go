package memory

import (
	"context"
	"strings"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// receipt starts the receipt of a read.
func (c *call) receipt(operation, session, query string) *ledger.Receipt {
	return &ledger.Receipt{Place: c.place, ID: ledger.NewID(), Operation: operation, Agent: c.Agent, Session: session, Query: query}
}

// keep stores a receipt, and whatever also goes with it. For a repeated request_id it stores nothing and returns the
// first one, to be answered from.
func (s *Service) keep(ctx context.Context, c *call, receipt *ledger.Receipt, also ...func(context.Context, *ledger.Tx) error) (first *ledger.Receipt, err error) {
	id := receipt.ID
	receipt.At = ledger.Now()
	repeat, err := s.once(ctx, c, &id, func(tx *ledger.Tx) error {
		err := tx.AddReceipt(ctx, receipt)
		for i := 0; i < len(also) && err == nil; i++ {
			err = also[i](ctx, tx)
		}
		return err
	})
	if err != nil || !repeat {
		return nil, err
	}
	if first, err = s.Ledger.Receipt(ctx, c.Space, id); first == nil && err == nil {
		err = schemas.Errorf(schemas.Conflict, "this request_id was used for a read whose receipt has expired")
	}
	return first, err
}

// Receipt returns a receipt to its reader or the admin.
func (s *Service) Receipt(ctx context.Context, p access.Principal, req schemas.IDRequest) (*schemas.Receipt, error) {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	if err != nil {
		return nil, err
	}
	receipt, err := s.Ledger.Receipt(ctx, c.Space, req.ID)
	if err != nil {
		return nil, err
	}
	if receipt == nil || !c.made(receipt.Agent, receipt.User) {
		return nil, schemas.Errorf(schemas.NotFound, "there is no receipt %s", schemas.Quote(req.ID))
	}
	return s.renderReceipt(ctx, receipt)
}

// made reports whether the caller may know of a read: the admin of any, an agent of its own.
func (c *call) made(agent, user string) bool {
	return c.Is(schemas.Admin) || agent == c.Agent && (!c.Bound || user == c.User)
}

// Receipts lists the caller's receipts, or for the admin everybody's.
func (s *Service) Receipts(ctx context.Context, p access.Principal, req schemas.ReceiptsRequest) (*schemas.ReceiptsReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	if err != nil {
		return nil, err
	}
	filter := ledger.ReceiptFilter{Space: c.Space, Agent: c.Agent, Since: req.Since.Time, Until: req.Until.Time, Before: req.Cursor}
	if c.User != "" {
		filter.Memory = c.place.Memory
	}
	receipts, err := s.Ledger.Receipts(ctx, filter, req.Size()+1)
	if err != nil {
		return nil, err
	}
	reply, bytes := &schemas.ReceiptsReply{Receipts: []schemas.Receipt{}}, 0
	for i := range receipts {
		if i == req.Size() || bytes >= schemas.MaxPageBytes {
			reply.Next = &receipts[i-1].ID
			break
		}
		rendered, err := s.renderReceipt(ctx, &receipts[i])
		if err != nil {
			return nil, err
		}
		reply.Receipts, bytes = append(reply.Receipts, *rendered), bytes+len(rendered.Query)
		for _, shown := range rendered.Shown {
			bytes += len(shown.Text)
		}
	}
	return reply, nil
}

func (s *Service) renderReceipt(ctx context.Context, r *ledger.Receipt) (*schemas.Receipt, error) {
	refs := make([]item.Ref, len(r.Shown))
	for i, shown := range r.Shown {
		refs[i] = shown.Ref
	}
	items, err := s.itemsAt(ctx, refs)
	if err != nil {
		return nil, err
	}
	rendered := &schemas.Receipt{
		ID: r.ID, Operation: r.Operation, Agent: r.Agent, User: r.User, Session: r.Session, Query: r.Query,
		At: schemas.Time{Time: r.At}, Shown: []schemas.Shown{},
	}
	for _, shown := range r.Shown {
		if one := items[shown.Ref]; one.Text != "" {
			one.Text, one.Why, one.Score, one.History = spansOf(one.Text, shown.Spans), shown.Why, shown.Score, shown.Stale
			rendered.Shown = append(rendered.Shown, one)
		}
	}
	return rendered, nil
}

// itemsAt reads items from the ledger, whoever may see them. Those that were forgotten have no text.
func (s *Service) itemsAt(ctx context.Context, refs []item.Ref) (map[item.Ref]schemas.Shown, error) {
	all := map[item.Ref]schemas.Shown{}
	for memory, positions := range item.ByMemory(item.Sorted(refs)) {
		items, err := s.Ledger.Fetch(ctx, memory, positions)
		if err != nil {
			return nil, err
		}
		if err := s.addDocumentsAt(ctx, memory, positions, all); err != nil {
			return nil, err
		}
		for _, t := range items.Turns {
			all[t.Ref] = schemas.Shown{Kind: schemas.TurnKind, ID: t.ID, Session: t.SessionID, Text: t.Text}
		}
		for _, statement := range items.Statements {
			all[statement.Ref] = schemas.Shown{Kind: statement.Kind, ID: statement.ID, Text: statement.Text}
		}
		for _, note := range items.Notes {
			all[note.Ref] = schemas.Shown{Kind: schemas.NoteKind, ID: note.ID, Text: note.Text}
		}
	}
	return all, nil
}

func spansOf(text string, spans [][2]int) string {
	if len(spans) == 0 {
		return text
	}
	parts := make([]string, len(spans))
	for i, span := range spans {
		parts[i] = strings.ToValidUTF8(text[span[0]:span[1]], "") // A later gap may straddle a span's edge.
	}
	return strings.Join(parts, " … ")
}

// Readers says who was shown a fact, or a turn that states it.
func (s *Service) Readers(ctx context.Context, p access.Principal, req schemas.IDRequest) (*schemas.ReadersReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	if err != nil {
		return nil, err
	}
	refs, err := look(ctx, s, c.lens(), func(v *view.View) (refs []item.Ref, _ error) {
		fact, err := factByID(v, req.ID)
		if err != nil {
			return nil, err
		}
		for _, statement := range fact.Statements {
			refs = append(refs, statement.Ref, statement.Source())
		}
		return refs, nil
	})
	if err != nil {
		return nil, err
	}
	showings, err := s.Ledger.Readers(ctx, refs)
	reply, seen := &schemas.ReadersReply{Readers: []schemas.Showing{}}, map[[3]string]bool{}
	for _, one := range showings {
		if reader := [3]string{one.Agent, one.User, one.Session}; !seen[reader] && c.made(one.Agent, one.User) {
			reply.Readers, seen[reader] = append(reply.Readers, one), true
		}
	}
	return reply, err
}
