// Package importer brings files into lore: conversations, mem0's memories, documents, tables of facts and lore's own
// export. It checks every file before it writes anything, and holds one batch in memory at a time.
package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"

	"github.com/lore/lore/internal/client"
	"github.com/lore/lore/schemas"
)

// Options say how files are read, and as whose memories.
type Options struct {
	schemas.Caller
	Scope schemas.Scope
	// Kind is that of the facts which do not give their own.
	Kind schemas.Kind
	// At dates whatever has no date.
	At schemas.Time
	// Session takes all the messages, whatever conversation they are from.
	Session string
	// Name stands in for the file's name and path.
	Name string
	// Revive also states the facts that were imported before, and forgotten since.
	Revive   bool
	Format   Format
	Encoding string
	Dates    Dates
	Stdin    io.Reader
	// Progress, if set, is told how many of the bytes have been written.
	Progress func(done, total int64)
}

func (o Options) validate(files int) error {
	if o.Name != "" && files > 1 {
		return schemas.Errorf(schemas.Invalid, "--name stands for one file, but %d were given", files)
	}
	return cmp.Or(
		schemas.CheckCaller(o.Caller),
		o.Scope.Validate(),
		schemas.CheckOptionalID("--session", o.Session),
		schemas.CheckOptionalID("--name", o.Name),
		schemas.CheckChoice("--kind", cmp.Or(o.Kind, schemas.FactKind), schemas.FactKind, schemas.RuleKind),
		schemas.CheckChoice("--format", cmp.Or(o.Format, JSON), JSON, Table, Document),
		schemas.CheckChoice("--date-order", cmp.Or(o.Dates.Order, DayFirst), DayFirst, MonthFirst),
	)
}

// Report counts what the files hold, and what became of it.
type Report struct {
	Files int `json:"files"`
	Turns int `json:"turns"`
	Facts int `json:"facts"`
	// Records are those of exports.
	Records int `json:"records"`
	// Duplicates are those of all three that lore had been sent before, and Forgotten the facts and records that stay forgotten.
	Duplicates int `json:"duplicates"`
	Forgotten  int `json:"forgotten"`
	// Retired are the passages that their documents no longer have.
	Retired int `json:"retired"`
	// LeftOut counts, by description, what was not imported.
	LeftOut map[string]int `json:"left_out,omitempty"`
}

// Import is a set of files that have been checked. Close it after use.
type Import struct {
	Report
	options Options
	spool   *spool
	sources []*source
	// user is the first that any of the files names.
	user string
}

// Check reads the files to their ends. An error names the file and line.
func Check(ctx context.Context, paths []string, options Options) (*Import, error) {
	if err := options.validate(len(paths)); err != nil {
		return nil, err
	}
	spool, err := newSpool()
	if err != nil {
		return nil, err
	}
	im := &Import{Report: Report{Files: len(paths), LeftOut: map[string]int{}}, options: options, spool: spool}
	for _, path := range paths {
		if err := im.check(ctx, path); err != nil {
			im.Close()
			return nil, err
		}
	}
	return im, nil
}

func (im *Import) check(ctx context.Context, path string) error {
	src, err := im.spool.open(path, im.options)
	if err != nil {
		return err
	}
	if src.skip(0, " \t\n") == src.text.Size() {
		return schemas.Errorf(schemas.Invalid, "%s is empty", src.path)
	}
	im.sources = append(im.sources, src)
	return im.read(src, im.LeftOut, func(e entry) error {
		im.user = cmp.Or(im.user, e.user)
		if im.options.User != "" && e.user != "" && e.user != im.user {
			return src.at(e.offset, fmt.Errorf("--user would merge the memories of %q and %q: leave it out", im.user, e.user))
		}
		return cmp.Or(ctx.Err(), src.at(e.offset, im.tally(e)))
	})
}

func (im *Import) read(src *source, leftOut map[string]int, take func(entry) error) error {
	p := &parser{source: src, dates: im.options.Dates, take: take, leftOut: leftOut}
	switch src.format {
	case JSON:
		return p.readJSON()
	case Table:
		return p.readTable()
	default:
		return p.readDocument()
	}
}

func (im *Import) tally(e entry) error {
	switch {
	case e.turn != nil:
		im.Turns++
	case e.fact != nil:
		im.Facts++
	case e.record.Header != nil && !reflect.ValueOf(im.options.Scope).IsZero():
		return errors.New("an export keeps its own scopes: leave out the scope flags")
	case e.record.Header == nil && e.record.End == nil:
		im.Records++
	}
	return nil
}

// Write sends the files to lore, in order. If it fails part of the way, doing the import again completes it.
func (im *Import) Write(ctx context.Context, lore *client.Client) error {
	// This shows that the address is lore's, so a later "not found" is about memories.
	if _, err := lore.WhoAmI(ctx, im.options.Caller); err != nil {
		return err
	}
	var before int64
	for _, src := range im.sources {
		w := &writer{Import: im, lore: lore, src: src, before: before, facts: occurrences{}}
		if err := im.read(src, map[string]int{}, func(e entry) error { return w.add(ctx, e) }); err != nil {
			return err
		}
		if err := w.finish(ctx); err != nil {
			return err
		}
		before += src.text.Size()
	}
	return nil
}

// Close drops the copy of the files.
func (im *Import) Close() { im.spool.close() }
