package notes

import (
	"context"
	"errors"
	"strings"

	"github.com/lore/lore/internal/fence"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/model"
	"github.com/lore/lore/internal/tokens"
)

// ErrRejected means that no rewrite was fit to keep, so the old notes stay.
var ErrRejected = errors.New("every rewrite of the notes was empty, repetitive or too long")

// Overgrown returns the notes that are due for a reflection, if any. It leaves out those prepared ahead of need.
func (t Thresholds) Overgrown(turns []*item.Said, written []*item.Note) []*item.Note {
	if Size(written) <= t.ReflectAt {
		return nil
	}
	if needed := standing(turns, written, t.ObserveAt); Size(needed) > t.ReflectAt {
		return needed
	}
	return nil
}

// Stepped reports whether adding some notes took their total past another eighth of ReflectAt. Reflecting only then
// bounds the tries, however many workers there are.
func (t Thresholds) Stepped(written, added []*item.Note) bool {
	step, before := max(t.ReflectAt/8, 1), Size(written)
	return (before+Size(added))/step > before/step
}

// Overdue reports whether notes have grown so far that a model which cannot shrink them must be done without.
func (t Thresholds) Overdue(old []*item.Note) bool {
	return Size(old) > t.ReflectAt*3/2
}

// Reflect rewrites notes as one for each label, in at most half their size. chat may be nil.
// replaced gives, for a label, the sentences that no longer hold for any of its readers.
func Reflect(ctx context.Context, chat model.Chat, old []*item.Note, replaced map[*item.Label][]string) (Outcome, error) {
	var outcome Outcome
	for _, group := range byLabel(old, func(n *item.Note) string { return n.Key }) {
		size, stale := Size(group), replaced[group[0].Label]
		traced := make([]Traced, len(group))
		for i := range group {
			traced[i].Note = group[i]
		}
		note := Squeeze(traced, stale, size/3, tokens.Estimate).Note
		if chat != nil && size > 2*smallestNote {
			text, rejected, err := write(ctx, chat, reflectorInstructions, rereading(group, stale), note.At, size/3, size/2)
			outcome.Rejected += rejected
			if err != nil {
				return outcome, err
			}
			if text == "" {
				return Outcome{Rejected: outcome.Rejected}, ErrRejected
			}
			note.Text = text
		}
		// A label with too few notes to shrink keeps them as they are.
		if note.Text == "" {
			note.Text = joined(group)
		}
		note.Label, note.First, note.Last = group[0].Label, old[0].First, old[len(old)-1].Last
		outcome.Notes = append(outcome.Notes, note)
	}
	if Size(outcome.Notes) > Size(old)/2 {
		return Outcome{Rejected: outcome.Rejected}, ErrRejected
	}
	return outcome, nil
}

func joined(group []*item.Note) string {
	var text strings.Builder
	for _, note := range group {
		text.WriteString(note.Text)
	}
	return text.String()
}

// rereading writes out notes for a model, with the latest of the statements that it is to drop.
func rereading(group []*item.Note, stale []string) string {
	const most = 50
	var list strings.Builder
	for _, sentence := range stale[max(len(stale)-most, 0):] {
		list.WriteString("- " + sentence + "\n")
	}
	return fence.Wrap("notes", fence.Escape(joined(group))) + fence.Wrap("replaced", fence.Escape(list.String()))
}
