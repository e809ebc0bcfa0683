package ledger

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/schemas"
)

// Folder is a shelf and a path. Each label ends in NUL, so one folder is a prefix of another only by whole labels.
type Folder string

// FolderOf makes a Folder.
func FolderOf(shelf schemas.Shelf, path []string) Folder {
	return Folder(strings.Join(slices.Concat([]string{string(shelf)}, path, []string{""}), "\x00"))
}

// Split reverses FolderOf.
func (f Folder) Split() (schemas.Shelf, []string) {
	labels := strings.Split(string(f), "\x00")
	return schemas.Shelf(labels[0]), labels[1 : len(labels)-1]
}

// end sorts after f and every folder below it, and before all others.
func (f Folder) end() []byte { return append([]byte(f[:len(f)-1]), 1) }

// Location is where a document is kept in its memory.
type Location struct {
	Folder Folder
	Key    string
}

// Entry is what decides who may see or change a document.
type Entry struct {
	Location
	Label *item.Label
	Pos   int64
	// expires is in Unix microseconds, and 0 for never.
	expires int64
}

// Expired reports whether the document's time has run out.
func (e *Entry) Expired(now time.Time) bool { return e.expires > 0 && e.expires <= now.UnixMicro() }

// Document is a keyed document.
type Document struct {
	Entry
	Session          string
	Created, Updated time.Time
	TTL              time.Duration
	Links            []schemas.Address
	Value, Data      []byte
	// Texts are what a query is compared with. Vectors holds theirs end to end, as made by the model that Embedder names.
	Texts    []string
	Embedder string
	Vectors  []float32
}

// Expires is the zero time for a document that lasts.
func (d *Document) Expires() time.Time {
	if d.expires == 0 {
		return time.Time{}
	}
	return time.UnixMicro(d.expires).UTC()
}

// WrittenAt dates a document, and starts its TTL.
func (d *Document) WrittenAt(t time.Time) {
	d.Created, d.Updated = t, t
	d.ExpireAt(t.Add(d.TTL))
}

// ExpireAt sets the end of a document that has a TTL.
func (d *Document) ExpireAt(t time.Time) {
	if d.TTL > 0 {
		d.expires = t.UnixMicro()
	}
}

const (
	accessColumns   = "folder, name, author, scope, expires"
	contentColumns  = accessColumns + ", session, created, updated, ttl, links, value, texts, embedder, vectors, data"
	entryColumns    = "pos, " + accessColumns
	documentColumns = "pos, " + contentColumns
)

// eachDocument calls fn for the rows of "SELECT … FROM documents WHERE memory = $1" and the rest of that query.
// With entryColumns, only each document's Entry is filled in.
func (l *Ledger) eachDocument(ctx context.Context, q sqldb.Querier, columns, rest string, args []any, fn func(*Document)) error {
	var labels Labels
	return q.Each(ctx, "SELECT "+columns+" FROM documents WHERE memory = $1 "+rest, args, func(scan sqldb.Scan) (err error) {
		var (
			d       Document
			label   labelled
			vectors []byte
		)
		fields := []any{&d.Pos, (*string)(&d.Folder), &d.Key, &label[0], &label[1], &d.expires}
		if columns == documentColumns {
			fields = append(fields, &d.Session, (*micros)(&d.Created), (*micros)(&d.Updated), (*int64)(&d.TTL),
				encoded{&d.Links}, &d.Value, encoded{&d.Texts}, &d.Embedder, &vectors, &d.Data)
		}
		if err := scan(fields...); err != nil {
			return err
		}
		d.TTL, d.Vectors = d.TTL*time.Microsecond, unpackVectors(vectors)
		if d.Label, err = l.intern(&labels, label); err == nil {
			fn(&d)
		}
		return err
	})
}

func (l *Ledger) documents(ctx context.Context, q sqldb.Querier, columns, rest string, args ...any) (all []*Document, err error) {
	err = l.eachDocument(ctx, q, columns, rest, args, func(d *Document) { all = append(all, d) })
	return all, err
}

// locationsAtOnce bounds the lookups in one query, and so the number of statements that get prepared.
const locationsAtOnce = 32

// eachIn calls fn for the documents that are at those locations, until it returns false.
func (l *Ledger) eachIn(ctx context.Context, q sqldb.Querier, columns string, memory int64, locations []Location, fn func(*Document) bool) error {
	for chunk := range slices.Chunk(locations, locationsAtOnce) {
		args, lookups := []any{memory}, make([]string, len(chunk))
		for i, location := range chunk {
			args = append(args, []byte(location.Folder), []byte(location.Key))
			lookups[i] = "AND folder = $" + strconv.Itoa(len(args)-1) + " AND name = $" + strconv.Itoa(len(args))
		}
		// Joined by OR, the lookups may be planned as a scan of the whole memory.
		page, err := l.documents(ctx, q, columns, strings.Join(lookups, " UNION ALL SELECT "+columns+" FROM documents WHERE memory = $1 "), args...)
		if err != nil || !takesAll(page, fn) {
			return err
		}
	}
	return nil
}

func takesAll(page []*Document, fn func(*Document) bool) bool {
	return !slices.ContainsFunc(page, func(d *Document) bool { return !fn(d) })
}

// EachDocumentIn calls fn for the documents that are at those locations, until it returns false.
func (l *Ledger) EachDocumentIn(ctx context.Context, memory int64, locations []Location, fn func(*Document) bool) error {
	return l.eachIn(ctx, l.db, documentColumns, memory, locations, fn)
}

// EntriesAt returns the entries of the documents at those positions.
func (l *Ledger) EntriesAt(ctx context.Context, memory int64, positions []int64) ([]*Document, error) {
	return l.documents(ctx, l.db, entryColumns, "AND pos"+l.db.InInts("$2"), memory, sqldb.List(positions))
}

// EntriesOfSession returns the entries of a session's documents.
func (l *Ledger) EntriesOfSession(ctx context.Context, memory int64, session string) ([]*Document, error) {
	return l.documents(ctx, l.db, entryColumns, "AND session = $2", memory, session)
}

// Range is the documents of a folder, by folder and then in the order of first writing.
type Range struct {
	Folder Folder
	// Below adds the folders below it.
	Below bool
	// Descending orders by key instead, greatest first, from the key that sorts just before Before if that is given.
	Descending bool
	Before     string
}

// largestScan bounds the documents that a scan holds at one time.
const largestScan = 256

// Scan calls fn for each document of a range until it returns false. wanted is how many it is likely to take.
func (l *Ledger) Scan(ctx context.Context, memory int64, r Range, wanted int, fn func(*Document) bool) error {
	last := &Document{Entry: Entry{Location: Location{Key: cmp.Or(r.Before, "\xff")}}} // No UTF-8 sorts after that byte.
	if !r.Descending {
		last.Folder = r.Folder
	}
	for size := min(wanted, largestScan); ; size = min(2*size, largestScan) {
		rest, args := r.after(last)
		page, err := l.documents(ctx, l.db, documentColumns, rest+" LIMIT $2", append([]any{memory, size}, args...)...)
		if err != nil || !takesAll(page, fn) || len(page) < size {
			return err
		}
		last = page[size-1]
	}
}

// after is the query for what follows a document, with its parameters from $3. "pos > 0" lets it use the index documents_in_order.
func (r Range) after(d *Document) (string, []any) {
	first, end, folder, key := []byte(r.Folder), r.Folder.end(), []byte(d.Folder), []byte(d.Key)
	switch {
	case r.Below && r.Descending:
		return "AND folder >= $3 AND folder < $4 AND (name < $5 OR name = $5 AND folder < $6) ORDER BY name DESC, folder DESC", []any{first, end, key, folder}
	case r.Below:
		return "AND (folder, pos) > ($3, $4) AND folder < $5 AND pos > 0 ORDER BY folder, pos", []any{folder, d.Pos, end}
	case r.Descending:
		return "AND folder = $3 AND name < $4 ORDER BY name DESC", []any{first, key}
	}
	return "AND folder = $3 AND pos > $4 AND pos > 0 ORDER BY pos", []any{first, d.Pos}
}

// Folders returns one entry for each label in each folder at or below one, by folder. Expired documents do not count.
func (l *Ledger) Folders(ctx context.Context, memory int64, top Folder) ([]*Document, error) {
	const columns = "MIN(pos), folder, '', author, scope, 0"
	return l.documents(ctx, l.db, columns, "AND folder >= $2 AND folder < $3 AND (expires = 0 OR expires > $4) GROUP BY folder, author, scope ORDER BY folder",
		memory, []byte(top), top.end(), micros(Now()))
}

func packVectors(vectors []float32) []byte {
	var packed bytes.Buffer
	_ = binary.Write(&packed, binary.LittleEndian, vectors) // A buffer takes any slice of floats.
	return packed.Bytes()
}

func unpackVectors(packed []byte) []float32 {
	vectors := make([]float32, len(packed)/4)
	for i := range vectors {
		vectors[i] = math.Float32frombits(binary.LittleEndian.Uint32(packed[4*i:]))
	}
	return vectors
}
