package prompt

import (
	"strings"

	"github.com/lore/lore/internal/fence"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/notes"
	"github.com/lore/lore/internal/tokens"
)

// fresh returns all that follows the notes. open holds the turns that no note stands in for.
func (d *draft) fresh(open []*item.Said) string {
	reach := max(len(notes.Newest(open, d.Reach())), min(len(open), 1))
	d.Cut = d.Cut || reach < len(open)
	open = open[len(open)-reach:]
	for _, turn := range open {
		d.placed[turn.Ref] = true
	}

	newest := open[max(reach-1, 0):]
	corrections := d.corrections(newest)
	spare := d.room - d.cost(newest, d.room*2/3)
	board := d.spend(fence.Wrap(string(Board), d.list(Board, d.Board, spare/3-overhead(Board))))
	spare -= tokens.Count(board)
	recalled := d.recalled(min(max(spare/3, d.room-d.cost(open, d.room)), d.recallRoom()), len(open) > 0)
	return corrections + board + recalled + d.conversation(open)
}

// corrections returns their block. Reminders come on every call, so they get only half of what the newest turn leaves.
func (d *draft) corrections(newest []*item.Said) string {
	left := d.room - overhead(Corrections)
	lines := d.list(Corrections, d.Corrections, left)
	left -= tokens.Count(lines)
	lines += d.list(Corrections, d.Reminders, (left-d.cost(newest, left*2/3))/2)
	return d.spend(fence.Wrap(string(Corrections), lines))
}

// list returns the lines of the entries that fit in limit tokens.
func (d *draft) list(section Section, entries []Entry, limit int) string {
	var lines strings.Builder
	for _, e := range entries {
		line := e.line()
		cost, ok := tokens.Within(line, limit)
		if !ok {
			d.Cut = true
			continue
		}
		limit -= cost
		lines.WriteString(line)
		d.show(section, e, nil)
	}
	return lines.String()
}
