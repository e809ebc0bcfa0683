package view

import (
	"github.com/lore/lore/internal/extract"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/rank"
)

// TurnDoc is a turn as the ranker reads it.
func TurnDoc(t *item.Said) rank.Doc {
	return rank.Doc{Text: t.Text, Speaker: t.Name, Role: t.Role, Session: t.Session, At: t.At, Label: t.Number}
}

// StatementDoc is a statement of this view as the ranker reads it.
func (v *View) StatementDoc(s *item.Stated) rank.Doc { return v.part(s.Memory).statementDoc(s) }

func (m *memory) statementDoc(s *item.Stated) rank.Doc {
	doc := rank.Doc{Text: s.Text, At: s.ValidFrom, Label: s.Number}
	if s.Keyed {
		doc.Topics = extract.NamesOf(s.Attribute)
	}
	if !s.HappenedAt.IsZero() {
		doc.At = s.HappenedAt
	}
	if n, ok := m.turnAt(s.Turn); ok {
		doc.Speaker, doc.Role, doc.Session = m.turns[n].Name, m.turns[n].Role, m.turns[n].Session
	}
	return doc
}

// Sources returns the indexes to search: each memory's turns, and then its statements.
func (v *View) Sources() []rank.Source {
	var sources []rank.Source
	for _, p := range v.parts {
		turns, _ := p.turnAt(p.Position + 1)
		statements, _ := p.statementAt(p.Position + 1)
		sources = append(sources,
			rank.Source{Index: p.turnIndex, Visible: p.shows, Until: int32(turns)},
			rank.Source{Index: p.statementIndex, Visible: p.shows, Until: int32(statements)})
	}
	return sources
}

// RefOf addresses a document of Sources.
func (v *View) RefOf(source int, doc int32) item.Ref {
	if p := v.parts[source/2]; source%2 == 1 {
		return p.statements[doc].Ref
	}
	return v.parts[source/2].turns[doc].Ref
}

// HitOf finds an item of that kind in Sources, if this reader may be given it. It is how an index's word is checked.
func (v *View) HitOf(kind item.Kind, ref item.Ref) (rank.Hit, bool) {
	for i, p := range v.parts {
		if p.place.Memory != ref.Memory {
			continue
		}
		if n, ok := p.turnAt(ref.Pos); ok && kind == item.Turn {
			return rank.Hit{Source: 2 * i, Doc: int32(n)}, v.shows(&p.turns[n].Record)
		}
		if n, ok := p.statementAt(ref.Pos); ok && kind == item.Statement {
			return rank.Hit{Source: 2*i + 1, Doc: int32(n)}, v.shows(&p.statements[n].Record)
		}
	}
	return rank.Hit{}, false
}

// Filter confines a lookup in an index to this view.
func (v *View) Filter() (filter item.Filter) {
	for _, p := range v.parts {
		before := len(filter.Labels)
		for n, shows := range p.shows {
			if shows {
				filter.Labels = append(filter.Labels, p.labels[n].Key)
			}
		}
		if len(filter.Labels) > before {
			filter.Memories = append(filter.Memories, p.place.Memory)
		}
	}
	return filter
}
