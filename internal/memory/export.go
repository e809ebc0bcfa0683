package memory

import (
	"context"
	"slices"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// exportStep is how many positions an export reads at a time.
const exportStep = 512

// Export emits a whole space, or one user's memory, in the order in which Import takes it. Nothing is emitted if the call is
// refused. Notes and indexes are left out, as they are made again, and so are receipts, which record this ledger's own reads.
func (s *Service) Export(ctx context.Context, p access.Principal, req schemas.Caller, emit func(schemas.Record) error) error {
	c, err := s.begin(ctx, p, req, schemas.Admin)
	if err != nil {
		return err
	}
	if err := emit(schemas.Record{Header: &schemas.ExportHeader{Format: schemas.ExportFormat, Space: c.Space, At: schemas.Time{Time: ledger.Now()}}}); err != nil {
		return err
	}
	x := &exporter{Service: s, emit: emit}
	if c.User != "" {
		err = x.memory(ctx, c.place)
	} else if err = x.settings(ctx, c.Space); err == nil {
		err = s.Ledger.EachPlace(ctx, c.Space, func(place ledger.Place) error { return x.memory(ctx, place) })
	}
	if err != nil {
		return err
	}
	if err := s.Ledger.Write(ctx, func(tx *ledger.Tx) error { return tx.AddAct(ctx, c.Space, c.Agent, "export", "") }); err != nil {
		return err
	}
	return emit(schemas.Record{End: &schemas.ExportEnd{Records: x.records}})
}

type exporter struct {
	*Service
	emit    func(schemas.Record) error
	records int
}

func (x *exporter) write(records ...schemas.Record) error {
	for _, record := range records {
		if err := x.emit(record); err != nil {
			return err
		}
		x.records++
	}
	return nil
}

func (x *exporter) settings(ctx context.Context, space string) error {
	var records []schemas.Record
	for after := ""; ; {
		agents, err := x.Ledger.Agents(ctx, space, after, schemas.MaxLimit)
		if err != nil {
			return err
		}
		if len(agents) == 0 {
			break
		}
		for _, agent := range agents {
			records, after = append(records, schemas.Record{Agent: &agent.ExportedAgent}), agent.ID
		}
	}
	policies, err := x.Policies(ctx, access.Admin, schemas.Caller{Space: space})
	if err != nil {
		return err
	}
	for _, policy := range policies.Policies {
		records = append(records, schemas.Record{Policy: &policy})
	}
	settings, err := x.Ledger.SpaceSettings(ctx, space)
	if err != nil {
		return err
	}
	if settings.Days > 0 {
		records = append(records, schemas.Record{Retention: &settings.Retention})
	}
	return x.write(records...)
}

// memory writes one memory as it was at one position: turns and statements, then the markers and events that refer to them.
func (x *exporter) memory(ctx context.Context, place ledger.Place) error {
	version, unread, err := x.Ledger.Unread(ctx, place.Memory)
	if err != nil {
		return err
	}
	var later ledger.Items
	for at := int64(0); at < version.Position; at += exportStep {
		items, err := x.Ledger.Load(ctx, place.Memory, at, min(at+exportStep, version.Position), &ledger.Labels{})
		if err != nil {
			return err
		}
		var records []schemas.Record
		for _, t := range items.Turns {
			records = append(records, schemas.Record{User: place.User, Turn: &schemas.ExportedTurn{Turn: view.RenderTurn(t), Unread: unread[t.Pos]}})
		}
		later.Events = append(later.Events, items.Events...)
		items.Statements = slices.DeleteFunc(items.Statements, func(s *item.Stated) bool {
			if s.Forgotten() {
				later.Statements = append(later.Statements, s)
			}
			return s.Forgotten()
		})
		if err := x.write(records...); err != nil {
			return err
		}
		if err := x.referring(ctx, place, ledger.Items{Statements: items.Statements}); err != nil {
			return err
		}
	}
	if err := x.referring(ctx, place, later); err != nil {
		return err
	}
	for _, annex := range x.annexes() {
		err := annex.export(ctx, place, func(record schemas.ExportedAnnex) error {
			return x.write(schemas.Record{User: place.User, Annex: &record})
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// referring writes statements and events, with ids in place of the positions and hashes by which they refer to other items.
func (x *exporter) referring(ctx context.Context, place ledger.Place, items ledger.Items) error {
	records, err := look(ctx, x.Service, whole(place), func(v *view.View) (records []schemas.Record, _ error) {
		for _, s := range items.Statements {
			records = append(records, schemas.Record{User: place.User, Statement: exportStatement(v, s)})
		}
		for _, e := range items.Events {
			event := &schemas.ExportedEvent{
				Kind: string(e.Kind), Target: v.IDAt(e.Target), Other: v.IDAt(e.Other), Reason: e.Reason, RecordedAt: schemas.Time{Time: e.Recorded},
			}
			if event.Target != "" && (event.Other != "" || e.Other == item.Ref{}) {
				records = append(records, schemas.Record{User: place.User, Event: event})
			}
		}
		return records, nil
	})
	if err != nil {
		return err
	}
	return x.write(records...)
}

func exportStatement(v *view.View, s *item.Stated) *schemas.ExportedStatement {
	out := &schemas.ExportedStatement{
		Memory:  schemas.Memory{ID: s.ID, Kind: s.Kind, Text: s.Text, Author: s.Author, Scope: s.Scope},
		Subject: s.Subject, Attribute: s.Attribute, Value: s.Value, Sense: s.Sense, Keyed: s.Keyed, Review: s.Review, Entities: s.Entities,
		ValidFrom: schemas.Time{Time: s.ValidFrom}, HappenedAt: schemas.Time{Time: s.HappenedAt}, RecordedAt: schemas.Time{Time: s.Recorded},
		Span: [2]int{s.Start, s.End}, Forgotten: s.Forgotten(),
	}
	if t := v.Turn(s.Source()); t != nil {
		out.Source = &schemas.Source{Session: t.SessionID, ID: t.ID}
	}
	if s.Forgotten() { // Its hashes mean nothing to another ledger.
		for other := range v.InSlot(s.Slot) {
			if out.SlotOf = other.ID; other.Same == s.Same {
				out.SameAs = other.ID
				break
			}
		}
	}
	return out
}
