package memory

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/lore/lore/internal/notes"
	"github.com/lore/lore/internal/prompt"
	"github.com/lore/lore/internal/view"
)

// withFavoured returns the hits, and after them those of the highest priorities that a crowd of closer matches kept off
// the shortlist.
func (r *search) withFavoured(ctx context.Context) []found {
	const mostLevels = 3
	hits, levels := r.hits, r.view.Priorities()
	if len(hits) < shortlist {
		return hits
	}
	for _, level := range levels[:min(len(levels)-1, mostLevels)] {
		for _, hit := range r.Service.search(ctx, r.view.AtLeast(level), r.query).hits {
			if !slices.ContainsFunc(hits, func(known found) bool { return known.ref() == hit.ref() }) {
				hits = append(hits, hit)
			}
		}
	}
	return hits
}

// entry is a hit as a prompt takes it.
func (f found) entry(v *view.View) prompt.Entry {
	if t := f.turn; t != nil {
		return prompt.Entry{
			Ref: t.Ref, Lead: notes.Speaker(t), Text: t.Text, At: t.At, Score: f.Score, Priority: t.Scope.Importance(),
			Turn: true, Outdated: len(v.Outdated(t)) > 0,
		}
	}
	head := f.fact.Head()
	e := prompt.Entry{Ref: head.Ref, Lead: "fact", Text: head.Text, At: f.fact.From, Score: f.Score}
	for _, statement := range f.fact.Statements {
		e.Priority = max(e.Priority, statement.Scope.Importance())
	}
	if source := v.Turn(head.Source()); source != nil {
		// Words such as "yesterday" count from when they were said.
		e.At, e.Source = source.At, source.Ref
		if words, named := strings.CutPrefix(head.Text, source.Name+": "); named {
			e.Lead, e.Text = notes.Speaker(source), words
		}
	}
	if day := head.HappenedAt.Format(time.DateOnly); !head.HappenedAt.IsZero() && day != e.At.Format(time.DateOnly) {
		e.Remark = "about " + day
	}
	return e
}
