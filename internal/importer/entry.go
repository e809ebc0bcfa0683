package importer

import (
	"fmt"

	"github.com/lore/lore/schemas"
)

// entry is one thing that a file holds. Exactly one of turn, fact and record is set.
type entry struct {
	// offset is where it starts in the file, and size is about how many bytes of text it has.
	offset int64
	size   int
	user   string

	turn *schemas.NewTurn
	// conversation tells the turn's conversation from the others in the file. session is its id, if the file gives one.
	conversation int64
	session      string

	fact    *schemas.NewFact
	expires schemas.Time
	// passage is a document's fact without the headings above its own.
	passage string

	record *schemas.Record
}

func (e entry) check() error {
	if err := schemas.CheckOptionalID("the user", e.user); err != nil {
		return err
	}
	switch {
	case e.turn != nil:
		if err := schemas.CheckOptionalID("the session", e.session); err != nil {
			return err
		}
		return schemas.CheckTurn("message", *e.turn)
	case e.fact != nil:
		return schemas.CheckFact("fact", *e.fact)
	}
	return schemas.CheckRecord("record", *e.record)
}

// parser reads one file from start to end, and hands each entry to take.
type parser struct {
	*source
	dates Dates
	take  func(entry) error
	// leftOut counts, by description, what the file holds that lore does not keep.
	leftOut map[string]int
}

func (p *parser) emit(e entry) error {
	if e.fact != nil {
		e.size = len(e.fact.Text) + len(e.fact.Value)
	}
	if e.turn != nil {
		e.size = len(e.turn.Text)
	}
	if err := e.check(); err != nil {
		return p.at(e.offset, err)
	}
	return p.take(e)
}

// leaveOut counts something that is not imported. Descriptions can come from the file, so their number is bounded.
func (p *parser) leaveOut(format string, args ...any) {
	const mostKinds = 20
	what := fmt.Sprintf(format, args...)
	if p.leftOut[what] == 0 && len(p.leftOut) >= mostKinds {
		what = "other things"
	}
	p.leftOut[what]++
}
