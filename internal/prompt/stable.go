package prompt

import (
	"strings"

	"github.com/lore/lore/internal/fence"
	"github.com/lore/lore/internal/notes"
)

// rules returns the block of all rules, whether or not it fits.
func (d *draft) rules() string {
	var lines strings.Builder
	for _, rule := range d.Rules {
		if !d.said[rule.Text] {
			lines.WriteString(rule.line())
		}
		d.show(Rules, rule, nil)
	}
	return d.spend(fence.Wrap(string(Rules), lines.String()))
}

// notes returns a block for each note of a notebook.
func (d *draft) notes(book notebook) string {
	for _, note := range book.pages {
		d.showNote(note)
	}
	return d.spend(noteBlocks(book.pages))
}

// showNote records the stored notes, or the lines of them, that a note in the prompt is drawn from.
func (d *draft) showNote(note notes.Traced) {
	if note.Origins == nil {
		d.Shown = append(d.Shown, Shown{Section: Notes, Ref: note.Ref})
		return
	}
	d.Cut = true
	for i, origin := range note.Origins {
		if i == 0 || origin.Note != note.Origins[i-1].Note {
			d.Shown = append(d.Shown, Shown{Section: Notes, Ref: origin.Note})
		}
		last := &d.Shown[len(d.Shown)-1]
		last.Spans = append(last.Spans, origin.Span)
	}
}

func noteBlocks(pages []notes.Traced) string {
	var blocks strings.Builder
	for _, note := range pages {
		blocks.WriteString(fence.Wrap(string(Notes), fence.Escape(note.Text)))
	}
	return blocks.String()
}
