package view

import (
	"iter"
	"maps"
	"slices"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/timeline"
	"github.com/lore/lore/schemas"
)

// Statement returns a statement, or nil.
func (v *View) Statement(ref item.Ref) *item.Stated {
	if s := v.marker(ref); s != nil && v.shows(&s.Record) {
		return s
	}
	return nil
}

// marker returns a statement that counts for this reader, even if it is forgotten or has expired.
func (v *View) marker(ref item.Ref) *item.Stated {
	if p := v.part(ref.Memory); p != nil {
		if n, ok := p.statementAt(ref.Pos); ok && v.counts(&p.statements[n].Record) {
			return p.statements[n]
		}
	}
	return nil
}

// ByID returns a statement, or nil.
func (v *View) ByID(id string) *item.Stated {
	for _, p := range slices.Backward(v.parts) {
		if s := p.byID[id]; s != nil && v.shows(&s.Record) {
			return s
		}
	}
	return nil
}

// statementsIn yields what the reader may be given of one list of each memory.
func (v *View) statementsIn(after item.Ref, list func(p *part) []*item.Stated) iter.Seq[*item.Stated] {
	return func(yield func(*item.Stated) bool) {
		for p, pos := range v.from(after) {
			all := list(p)
			first, _ := slices.BinarySearchFunc(all, pos, byPosition)
			for _, s := range all[first:] {
				if v.shows(&s.Record) && !yield(s) {
					return
				}
			}
		}
	}
}

// Statements yields the statements that follow a Ref, in the order of writing, shared ones first.
func (v *View) Statements(after item.Ref) iter.Seq[*item.Stated] {
	return v.statementsIn(after, func(p *part) []*item.Stated { return p.statements })
}

// Rules yields the statements of rules, in the order of writing, whatever their status.
func (v *View) Rules() iter.Seq[*item.Stated] {
	return v.statementsIn(item.Ref{}, func(p *part) []*item.Stated { return p.rules })
}

// InSlot yields the statements of a slot.
func (v *View) InSlot(slot int64) iter.Seq[*item.Stated] {
	return v.statementsIn(item.Ref{}, func(p *part) []*item.Stated { return p.bySlot[slot] })
}

// StatedBy returns the statements that came from a turn which this view gave.
func (v *View) StatedBy(t *item.Said) []*item.Stated {
	return slices.DeleteFunc(slices.Clone(v.part(t.Memory).byTurn[t.Pos]), func(s *item.Stated) bool { return !v.shows(&s.Record) })
}

// FactOf returns the fact that a statement of this view belongs to. Within one view, equal facts are the same pointer.
func (v *View) FactOf(s *item.Stated) *timeline.Fact { return v.Timeline(s).Of(s) }

// Status is where a fact stands for this reader.
func (v *View) Status(f *timeline.Fact) schemas.Status { return f.Status(v.when) }

// Holds reports whether a statement is current.
func (v *View) Holds(s *item.Stated) bool { return v.Status(v.FactOf(s)) == schemas.Current }

// WasRetired reports whether a statement has ever been retired, even if it was accepted again.
func (v *View) WasRetired(s *item.Stated) bool {
	return slices.ContainsFunc(v.decisions(s), func(d timeline.Decision) bool { return d.Kind == item.Retire })
}

// Successor returns the fact that ended f, or nil. It may be hidden.
func (v *View) Successor(f *timeline.Fact) *timeline.Fact {
	if f.By == nil {
		return nil
	}
	return v.FactOf(f.By)
}

// Successors returns what replaced f, then what replaced that, up to what holds now. Hidden facts are left out.
func (v *View) Successors(f *timeline.Fact) (chain []*timeline.Fact) {
	for seen := map[*timeline.Fact]bool{f: true}; v.Status(f) == schemas.Replaced; seen[f] = true {
		if f = v.Successor(f); f == nil || seen[f] {
			break
		}
		if v.Shown(f) != nil {
			chain = append(chain, f)
		}
	}
	return chain
}

// Shown returns the latest statement of a fact that this reader may be given, or nil if all are forgotten or have expired.
func (v *View) Shown(f *timeline.Fact) *item.Stated {
	if f.Hidden() {
		return nil
	}
	return f.Statements[len(f.Statements)-1]
}

// Outdated returns the replaced facts that a turn states.
func (v *View) Outdated(t *item.Said) (replaced []*timeline.Fact) {
	for _, s := range v.StatedBy(t) {
		if f := v.FactOf(s); v.Status(f) == schemas.Replaced {
			replaced = append(replaced, f)
		}
	}
	return replaced
}

// Timeline resolves the slot of a statement of this view, and the slots that events join to it.
func (v *View) Timeline(s *item.Stated) *timeline.Timeline {
	if known := v.timelines[s]; known != nil {
		return known
	}
	var statements []*item.Stated
	var decisions []timeline.Decision
	for slots, i := []int64{s.Slot}, 0; i < len(slots); i++ {
		for _, p := range v.parts {
			for _, other := range p.bySlot[slots[i]] {
				if !v.counts(&other.Record) || !v.meet(s, other) {
					continue
				}
				statements = append(statements, other)
				for _, d := range v.decisions(other) {
					if d.Target == other {
						decisions = append(decisions, d)
					}
					if d.Kind == item.Join || d.Kind == item.Repeat {
						slots = include(include(slots, d.Target.Slot), d.Other.Slot)
					}
				}
			}
		}
	}
	resolved := timeline.Resolve(statements, decisions)
	resolved.Omit(func(s *item.Stated) bool { return !v.shows(&s.Record) })
	for _, other := range statements {
		v.timelines[other] = resolved
	}
	return resolved
}

// meet reports whether two statements can replace each other. A list has no conditions, so there each set of them stands alone.
func (v *View) meet(a, b *item.Stated) bool {
	return v.Recalling || a.Label == b.Label || maps.Equal(a.Scope.When, b.Scope.When)
}

// decisions returns the events that name a statement, of those whose statements all count for this reader.
func (v *View) decisions(s *item.Stated) (all []timeline.Decision) {
	for i := range v.parts {
		p := &v.parts[i]
		for _, e := range p.events[s.Ref] {
			d := timeline.Decision{Event: e, Target: v.marker(e.Target), Other: v.marker(e.Other)}
			if d.Target == nil || !v.known(p, e.Pos, e.Recorded) {
				continue
			}
			alone := e.Other == item.Ref{}
			covers := d.Other != nil && e.Kind == item.Replace && access.Meets(d.Target.Scope.When, d.Other.Scope)
			if alone || covers || d.Other != nil && v.meet(d.Target, d.Other) {
				all = append(all, d)
			}
		}
	}
	return all
}

func include[T comparable](list []T, value T) []T {
	if slices.Contains(list, value) {
		return list
	}
	return append(list, value)
}

// FactAt returns the fact of the statement at a Ref, or nil if this reader may be given none of it.
func (v *View) FactAt(ref item.Ref) *timeline.Fact {
	if s := v.marker(ref); s != nil && v.Shown(v.FactOf(s)) != nil {
		return v.FactOf(s)
	}
	return nil
}

// IDAt returns the id of a statement, even a forgotten one, or "".
func (v *View) IDAt(ref item.Ref) string {
	if s := v.marker(ref); s != nil {
		return s.ID
	}
	return ""
}
