package memory

import (
	"context"
	"slices"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/secrets"
	"github.com/lore/lore/schemas"
)

func knownByID(ctx context.Context, a *ledger.Appender, ids []string) (map[string]ledger.KnownStatement, error) {
	known, err := a.KnownStatements(ctx, ids)
	byID := make(map[string]ledger.KnownStatement, len(known))
	for _, k := range known {
		byID[k.ID] = k
	}
	return byID, err
}

func (m *importer) statements(ctx context.Context, a *ledger.Appender, records []schemas.Record) error {
	var ids []string
	for _, record := range records {
		ids = append(ids, record.Statement.ID, record.Statement.SlotOf, record.Statement.SameAs)
	}
	known, err := knownByID(ctx, a, ids)
	if err != nil {
		return err
	}
	var fresh []*item.Stated
	for _, record := range records {
		in := record.Statement
		if known[in.ID].Memory == a.Memory {
			continue
		}
		s, err := m.statement(ctx, a, in, known)
		if err != nil {
			return err
		}
		if s == nil {
			m.reply.Forgotten++
			continue
		}
		fresh, known[in.ID] = append(fresh, s), ledger.KnownStatement{Ref: item.Ref{Memory: a.Memory}}
	}
	m.reply.Stored += len(fresh)
	m.wake(a, "")
	return addStatements(ctx, a, 0, fresh)
}

// statement returns nil for one whose source has been forgotten here, so that an old export revives nothing.
func (m *importer) statement(ctx context.Context, a *ledger.Appender, in *schemas.ExportedStatement, known map[string]ledger.KnownStatement) (*item.Stated, error) {
	s := &item.Stated{
		Record: item.Record{ID: in.ID, Label: importedLabel(in.Author, in.Scope), Recorded: in.RecordedAt.Time},
		Kind:   in.Kind, Keyed: in.Keyed, Review: in.Review, ValidFrom: in.ValidFrom.Or(a.Now),
	}
	if in.Forgotten {
		s.Slot, s.Same = m.Ledger.Hash("marker", in.ID), m.Ledger.Hash("marker", in.ID)
		if twin, ok := known[in.SlotOf]; ok {
			s.Slot = twin.Slot
		}
		if twin, ok := known[in.SameAs]; ok {
			s.Same = twin.Same
		}
		return s, nil
	}
	s.Text, s.Subject, s.Attribute = clean(in.Text), clean(in.Subject), clean(in.Attribute)
	s.Value, s.Sense = clean(secrets.MaskValue(in.Attribute, in.Value)), clean(secrets.MaskValue(in.Attribute, in.Sense))
	s.Entities, s.HappenedAt, s.Start, s.End = in.Entities, in.HappenedAt.Time, in.Span[0], in.Span[1]
	m.hashStatement(s)
	if in.Source == nil {
		return s, nil
	}
	pos, text, err := a.TurnByID(ctx, in.Source.Session, in.Source.ID)
	switch {
	case err != nil || pos != 0 && text == "":
		return nil, err
	case pos == 0:
		return nil, schemas.Errorf(schemas.Invalid, "statement %s comes before its turn, or the turn is missing", schemas.Quote(in.ID))
	case s.Start < 0 || s.End < s.Start || s.End > len(text):
		return nil, schemas.Errorf(schemas.Invalid, "statement %s has span %v, which is outside its turn", schemas.Quote(in.ID), in.Span)
	}
	s.Turn = pos
	return s, nil
}

// events skips those whose statements are absent: an export of one user may hold decisions about shared facts.
func (m *importer) events(ctx context.Context, a *ledger.Appender, records []schemas.Record) error {
	var ids []string
	var times []int64
	for _, record := range records {
		ids, times = append(ids, record.Event.Target, record.Event.Other), append(times, record.Event.RecordedAt.UnixMicro())
	}
	known, err := knownByID(ctx, a, ids)
	if err != nil {
		return err
	}
	stored, err := a.KnownEvents(ctx, times)
	if err != nil {
		return err
	}
	var fresh []item.Event
	for _, record := range records {
		in := record.Event
		e := item.Event{Kind: item.EventKind(in.Kind), Target: known[in.Target].Ref, Other: known[in.Other].Ref, Reason: clean(in.Reason), Recorded: in.RecordedAt.Time}
		paired := slices.Contains([]item.EventKind{item.Replace, item.Join, item.Repeat}, e.Kind)
		if err := schemas.CheckChoice("an event's kind", e.Kind, item.Retire, item.Accept, item.Apart, item.Replace, item.Join, item.Repeat); err != nil {
			return err
		}
		repeated := slices.ContainsFunc(stored, func(old item.Event) bool {
			return old.Kind == e.Kind && old.Target == e.Target && old.Other == e.Other && old.Recorded.Equal(e.Recorded)
		})
		if !repeated && e.Target.Pos != 0 && paired == (e.Other.Pos != 0) {
			fresh = append(fresh, e)
		}
	}
	m.reply.Stored += len(fresh)
	return a.AddEvents(ctx, fresh)
}
