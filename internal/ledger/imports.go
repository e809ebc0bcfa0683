package ledger

import (
	"context"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/sqldb"
)

// Imported is how the ledger knows a fact of a file again, even a forgotten one.
type Imported struct {
	// Handle is a hash of what it says, and Digest of its file and of all that was given with it.
	Handle, Digest int64
	// Edition is the last of its file that had it.
	Edition int64
	// Pos is the position of its latest statement.
	Pos int64
}

// KnownImport is an Imported with what has become of its statement.
type KnownImport struct {
	Imported
	Label     *item.Label
	Forgotten bool
}

// Edition numbers the versions of a file from 1, in the order of import. A version that comes back gets a new number.
func (a *Appender) Edition(ctx context.Context, source, version int64) (edition int64, err error) {
	_, err = sqldb.Row(ctx, a.sql, []any{&edition}, `
		INSERT INTO imported_files AS f (memory, source, version, edition) VALUES ($1, $2, $3, 1)
		ON CONFLICT (memory, source) DO UPDATE SET version = $3, edition = CASE WHEN f.version = $3 THEN f.edition ELSE f.edition + 1 END
		RETURNING edition`, a.Memory, source, version)
	return edition, err
}

// ImportsByDigest returns the imported facts that have those digests.
func (a *Appender) ImportsByDigest(ctx context.Context, digests []int64) (map[int64]*KnownImport, error) {
	return a.knownImports(ctx, "i.digest"+a.sql.InInts("$2"), digests, func(i Imported) int64 { return i.Digest })
}

// ImportsByHandle returns, for each handle, the fact that was stated last, from whichever file.
func (a *Appender) ImportsByHandle(ctx context.Context, handles []int64) (map[int64]*KnownImport, error) {
	last := "(i.handle, i.pos) IN (SELECT handle, MAX(pos) FROM imported_facts WHERE memory = $1 AND handle" + a.sql.InInts("$2") + " GROUP BY handle)"
	return a.knownImports(ctx, last, handles, func(i Imported) int64 { return i.Handle })
}

// knownImports gives the public label to a fact whose whole user or space was forgotten, as that leaves no marker.
func (a *Appender) knownImports(ctx context.Context, condition string, hashes []int64, key func(Imported) int64) (map[int64]*KnownImport, error) {
	query := `SELECT i.handle, i.digest, i.edition, i.pos, COALESCE(s.author, ''), COALESCE(s.scope, '` + publicScope + `'), COALESCE(s.text, '') = ''
		FROM imported_facts i LEFT JOIN statements s ON s.memory = i.memory AND s.pos = i.pos WHERE i.memory = $1 AND ` + condition
	var labels Labels
	known := map[int64]*KnownImport{}
	return known, a.sql.Each(ctx, query, []any{a.Memory, sqldb.List(hashes)}, func(scan sqldb.Scan) (err error) {
		var k KnownImport
		var label labelled
		if err := scan(&k.Handle, &k.Digest, &k.Edition, &k.Pos, &label[0], &label[1], &k.Forgotten); err != nil {
			return err
		}
		known[key(k.Imported)] = &k
		k.Label, err = a.ledger.intern(&labels, label)
		return err
	})
}

// PutImports stores facts of one file, whose digests must differ.
func (a *Appender) PutImports(ctx context.Context, source int64, facts []Imported) error {
	rows := make([][]any, len(facts))
	for i, f := range facts {
		rows[i] = []any{a.Memory, source, f.Handle, f.Digest, f.Edition, f.Pos}
	}
	return a.sql.Insert(ctx, "imported_facts (memory, source, handle, digest, edition, pos)", rows,
		"ON CONFLICT (memory, digest) DO UPDATE SET edition = excluded.edition, pos = excluded.pos")
}

// ImportedFrom returns the positions of a file's statements, each with whether the file's last version has it.
func (l *Ledger) ImportedFrom(ctx context.Context, memory, source int64) (map[int64]bool, error) {
	const query = `SELECT i.pos, i.edition = f.edition FROM imported_files f
		JOIN imported_facts i ON i.memory = f.memory AND i.source = f.source WHERE f.memory = $1 AND f.source = $2`
	present := map[int64]bool{}
	return present, l.db.Each(ctx, query, []any{memory, source}, func(scan sqldb.Scan) error {
		var pos int64
		var has bool
		err := scan(&pos, &has)
		present[pos] = has
		return err
	})
}
