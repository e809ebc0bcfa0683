package view

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/timeline"
	"github.com/lore/lore/schemas"
)

// change is a write that may have changed a status.
type change struct {
	// pos is that of the statement or event which was written.
	pos int64
	// statement is one whose timeline it touches.
	statement item.Ref
}

// Mark is the view's moment.
func (v *View) Mark() ledger.Mark {
	return ledger.Mark{Shared: v.parts[0].Position, Own: v.own().Position}
}

// Covers reports whether an item had been written at the view's moment.
func (v *View) Covers(ref item.Ref) bool {
	p := v.part(ref.Memory)
	return p == nil || ref.Pos <= p.Position
}

// ChangedSince returns the statements whose status may have changed since a moment, forgotten ones included.
// Its cost follows the writes since then, and not the size of the memory.
func (v *View) ChangedSince(mark ledger.Mark) (changed []*item.Stated) {
	var slots []int64
	timelines := map[*timeline.Timeline]bool{}
	for i, p := range v.parts {
		after := []int64{mark.Shared, mark.Own}[i]
		first, _ := slices.BinarySearchFunc(p.changes, after+1, func(c change, pos int64) int { return cmp.Compare(c.pos, pos) })
		for _, change := range p.changes[first:] {
			s := v.marker(change.statement)
			if s == nil || change.pos > p.Position || timelines[v.Timeline(s)] {
				continue
			}
			timelines[v.Timeline(s)], slots = true, append(slots, s.Slot)
			for _, fact := range v.Timeline(s).Facts {
				for _, joined := range fact.Statements {
					slots = append(slots, joined.Slot)
				}
			}
		}
	}
	slices.Sort(slots)
	for _, slot := range slices.Compact(slots) {
		changed = append(changed, v.countedIn(slot)...)
	}
	return changed
}

func (v *View) countedIn(slot int64) (counted []*item.Stated) {
	for _, p := range v.parts {
		for _, s := range p.bySlot[slot] {
			if v.counts(&s.Record) {
				counted = append(counted, s)
			}
		}
	}
	return counted
}

// Counts reports whether a statement from another lens on the same moment bears on what this reader takes to be current.
func (v *View) Counts(s *item.Stated) bool { return v.counts(&s.Record) }

// Unsettled reports whether a statement can end with no further write: on a date to come, or under other conditions.
func (v *View) Unsettled(s *item.Stated) bool {
	if fact := v.FactOf(s); !fact.To.IsZero() {
		return v.Status(fact) != schemas.Replaced
	}
	rivals := v.countedIn(s.Slot)
	for _, p := range v.parts {
		for _, e := range p.events[s.Ref] {
			rivals = append(rivals, v.marker(e.Target), v.marker(e.Other))
		}
	}
	return slices.ContainsFunc(rivals, func(other *item.Stated) bool { return other != nil && !maps.Equal(other.Scope.When, s.Scope.When) })
}

// Carried returns the statements that a reader holds for having been shown an item in a session: the item itself, what a
// turn states, or what the turns of a note state.
func (v *View) Carried(ref item.Ref, session string) (carried []*item.Stated) {
	if s := v.marker(ref); s != nil {
		return []*item.Stated{s}
	}
	if t := v.Turn(ref); t != nil {
		return v.StatedBy(t)
	}
	p := v.part(ref.Memory)
	if p == nil {
		return nil
	}
	in := v.session(p, session)
	if n, ok := slices.BinarySearchFunc(in.notes, ref.Pos, func(n *item.Note, pos int64) int { return cmp.Compare(n.Pos, pos) }); ok {
		note := in.notes[n]
		for _, t := range in.turns[in.upTo(note.First-1):in.upTo(note.Last)] {
			if t.Label == note.Label {
				carried = append(carried, v.StatedBy(t)...)
			}
		}
	}
	return carried
}

// Carriers is the reverse of Carried: the statement, then its turn if it has one, then the notes on that turn.
func (v *View) Carriers(s *item.Stated) []item.Ref {
	t := v.Turn(s.Source())
	if t == nil {
		return []item.Ref{s.Ref}
	}
	carriers := []item.Ref{s.Ref, t.Ref}
	for _, note := range v.part(t.Memory).sessions[t.Session].notes {
		if note.Label == t.Label && note.First <= t.Pos && t.Pos <= note.Last {
			carriers = append(carriers, note.Ref)
		}
	}
	return carriers
}

// Decided reports whether the ledger already has an event of this kind about these two statements.
func (v *View) Decided(e item.Event) bool {
	return slices.ContainsFunc(v.parts, func(p part) bool {
		return slices.ContainsFunc(p.events[e.Target], func(known *item.Event) bool {
			return known.Kind == e.Kind && known.Target == e.Target && known.Other == e.Other
		})
	})
}
