package memory

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/schemas"
)

// Import stores records of an export, all or none. They keep their ids, authors, scopes and times.
func (s *Service) Import(ctx context.Context, p access.Principal, req schemas.ImportRequest) (*schemas.ImportReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Admin)
	if err != nil {
		return nil, err
	}
	m := &importer{Service: s, call: c, woken: map[schemas.SessionKey]bool{}}
	records := slices.DeleteFunc(slices.Clone(req.Records), func(r schemas.Record) bool { return r.Header != nil || r.End != nil })
	_, err = s.once(ctx, c, &m.reply, func(tx *ledger.Tx) error {
		for rest := records; len(rest) > 0; {
			n := 1 // Like records in a row go together.
			for n < len(rest) && alike(rest[0], rest[n]) {
				n++
			}
			if err := m.store(ctx, tx, rest[:n]); err != nil {
				return err
			}
			rest = rest[n:]
		}
		m.reply.Duplicates = len(records) - m.reply.Stored - m.reply.Forgotten
		return tx.AddAct(ctx, c.Space, c.Agent, "import", fmt.Sprintf("%d records stored", m.reply.Stored))
	})
	for key := range m.woken {
		if err == nil {
			err = s.Workflows.Wake(ctx, key, schemas.Wake{})
		}
	}
	return &m.reply, err
}

func alike(a, b schemas.Record) bool {
	switch {
	case a.User != b.User:
		return false
	case a.Turn != nil:
		return b.Turn != nil && a.Turn.Session == b.Turn.Session
	case a.Statement != nil:
		return b.Statement != nil && !a.Statement.Forgotten && !b.Statement.Forgotten
	}
	return a.Event != nil && b.Event != nil
}

type importer struct {
	*Service
	call  *call
	reply schemas.ImportReply
	woken map[schemas.SessionKey]bool
	// renamed is the export's user whose records go to the user that the call names.
	renamed string
}

func (m *importer) store(ctx context.Context, tx *ledger.Tx, records []schemas.Record) error {
	first, space := records[0], m.call.Space
	if m.renamed = cmp.Or(m.renamed, first.User); m.call.User != "" && (first.User == "" || first.User != m.renamed) {
		return schemas.Errorf(schemas.Invalid, "user %s was named, but the export holds more than one user's memory: import it with no user",
			schemas.Quote(m.call.User))
	}
	switch {
	case first.Agent != nil:
		made, err := tx.RestoreAgent(ctx, ledger.Agent{Space: space, ExportedAgent: *first.Agent})
		m.count(made)
		return err
	case first.Policy != nil:
		m.count(true)
		return tx.SetPolicy(ctx, space, policyName(first.Policy.Attribute), *first.Policy)
	case first.Retention != nil:
		m.count(true)
		return tx.SetRetention(ctx, space, *first.Retention)
	}
	return tx.Append(ctx, m.Ledger.Place(space, cmp.Or(m.call.User, first.User)), func(a *ledger.Appender) error {
		switch {
		case first.Turn != nil:
			return m.turns(ctx, a, records)
		case first.Statement != nil:
			return m.statements(ctx, a, records)
		case first.Event != nil:
			return m.events(ctx, a, records)
		}
		return m.annex(ctx, a, *first.Annex)
	})
}

func (m *importer) count(stored bool) {
	if stored {
		m.reply.Stored++
	}
}

func (m *importer) wake(a *ledger.Appender, session string) {
	m.woken[schemas.SessionKey{Space: a.Space, User: a.User, Session: session}] = true
}

func importedLabel(author string, scope schemas.Scope) *item.Label {
	return access.Actor{Agent: author}.Label(scope)
}

func (m *importer) turns(ctx context.Context, a *ledger.Appender, records []schemas.Record) error {
	var turns []*item.Said
	session, unread := records[0].Turn.Session, map[*item.Said]bool{}
	for _, record := range records {
		t := record.Turn
		if err := a.MakeRoom(ctx, session, t.ID); err != nil {
			return err
		}
		// sift knows a turn by its first text, and this may be what a forget left of that.
		pos, stored, err := a.TurnByID(ctx, session, t.ID)
		if err != nil {
			return err
		}
		if pos != 0 && stored == "" {
			m.reply.Forgotten++
		}
		if pos != 0 && (stored == "" || stored == t.Text) {
			continue
		}
		turn := &item.Said{
			Record: item.Record{ID: t.ID, Label: importedLabel(t.Author, t.Scope), Text: clean(t.Text), Recorded: t.RecordedAt.Time},
			Role:   t.Role, Name: clean(t.Name), At: t.At.Time,
		}
		turns, unread[turn] = append(turns, turn), t.Unread
	}
	fresh, _, err := m.sift(ctx, a, m.call.Actor, session, turns, false)
	if err != nil {
		return err
	}
	m.reply.Stored += len(fresh)
	m.wake(a, session)
	return m.addTurns(ctx, a, session, fresh, func(t *item.Said) bool { return unread[t] })
}

func (m *importer) annex(ctx context.Context, a *ledger.Appender, record schemas.ExportedAnnex) error {
	for _, annex := range m.annexes() {
		if known, stored, err := annex.restore(ctx, a, record); known || err != nil {
			m.count(stored)
			return err
		}
	}
	return schemas.Errorf(schemas.Invalid, "the export holds a record of unknown kind %s", schemas.Quote(record.Kind))
}
