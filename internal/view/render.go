package view

import (
	"slices"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/timeline"
	"github.com/lore/lore/schemas"
)

// Render is a fact as the API gives it. The fact must not be hidden.
func (v *View) Render(f *timeline.Fact) schemas.Fact {
	head := f.Head()
	fact := schemas.Fact{
		Memory: schemas.Memory{ID: head.ID, Kind: head.Kind, Text: head.Text, Author: head.Author, Scope: head.Scope},
		FactDetail: schemas.FactDetail{
			Subject: head.Subject, Attribute: head.Attribute, Value: head.Value, Status: v.Status(f), Reason: f.Reason,
			ValidFrom: schemas.Time{Time: f.From}, ValidTo: schemas.Time{Time: f.To},
			HappenedAt: schemas.Time{Time: head.HappenedAt}, RecordedAt: schemas.Time{Time: head.Recorded},
			Sources: []schemas.Source{}, Replaces: []string{},
		},
	}
	var last *item.Said
	for _, s := range f.Statements {
		if t := v.Turn(s.Source()); t != nil && t != last {
			fact.Sources, last = append(fact.Sources, schemas.Source{Session: t.SessionID, ID: t.ID}), t
		}
	}
	for _, old := range v.predecessors(f) {
		fact.Replaces = append(fact.Replaces, old.Head().ID)
	}
	if next := v.Successor(f); next != nil && !next.Hidden() {
		fact.ReplacedBy = &next.Head().ID
	}
	return fact
}

// predecessors returns the facts that f ended, in its own timeline and in others.
func (v *View) predecessors(f *timeline.Fact) []*timeline.Fact {
	all := slices.Clone(f.Replaces)
	for _, s := range f.Statements {
		for _, d := range v.decisions(s) {
			if old := v.FactOf(d.Target); d.Kind == item.Replace && old.By == s && !old.Hidden() {
				all = include(all, old)
			}
		}
	}
	return all
}

// History returns the facts of f's timeline and of those that replacements tie to it, oldest first.
func (v *View) History(f *timeline.Fact) []*timeline.Fact {
	var history []*timeline.Fact
	for timelines, i := []*timeline.Timeline{v.Timeline(f.Head())}, 0; i < len(timelines); i++ {
		for _, fact := range timelines[i].Facts {
			if fact.Hidden() {
				continue
			}
			history = append(history, fact)
			for _, old := range v.predecessors(fact) {
				timelines = include(timelines, v.Timeline(old.Head()))
			}
			if fact.By != nil {
				timelines = include(timelines, v.Timeline(fact.By))
			}
		}
	}
	slices.SortStableFunc(history, func(a, b *timeline.Fact) int { return a.From.Compare(b.From) })
	return history
}
