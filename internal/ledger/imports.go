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
	// Importer is a hash of its author, or 0 if its audience is the whole space. Unlike its label, it outlives its memory.
	Importer int64
	// Edition is the last of its file that had it.
	Edition int64
	// Pos is the position of its latest statement.
	Pos int64
}

// KnownImport is an Imported with what has become of its statement.
type KnownImport struct {
	Imported
	// Label is nil once its whole user or space has been forgotten.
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
	known, err := a.knownImports(ctx, "i.digest"+a.sql.InInts("$2"), digests)
	byDigest := map[int64]*KnownImport{}
	for _, k := range known {
		byDigest[k.Digest] = k
	}
	return byDigest, err
}

// ImportsByHandle returns, in the order of writing, the last fact that was stated with each handle and label.
func (a *Appender) ImportsByHandle(ctx context.Context, handles []int64) ([]*KnownImport, error) {
	last := "SELECT i.handle, MAX(i.pos)" + importsWhere + "i.handle" + a.sql.InInts("$2") + " GROUP BY i.handle, i.importer, s.author, s.scope"
	return a.knownImports(ctx, "(i.handle, i.pos) IN ("+last+") ORDER BY i.pos", handles)
}

const importsWhere = " FROM imported_facts i LEFT JOIN statements s ON s.memory = i.memory AND s.pos = i.pos WHERE i.memory = $1 AND "

func (a *Appender) knownImports(ctx context.Context, condition string, hashes []int64) (known []*KnownImport, err error) {
	const columns = "i.handle, i.digest, i.importer, i.edition, i.pos, COALESCE(s.author, ''), COALESCE(s.scope, ''), COALESCE(s.text, '') = ''"
	var labels Labels
	err = a.sql.Each(ctx, "SELECT "+columns+importsWhere+condition, []any{a.Memory, sqldb.List(hashes)}, func(scan sqldb.Scan) error {
		var k KnownImport
		var label labelled
		err := scan(&k.Handle, &k.Digest, &k.Importer, &k.Edition, &k.Pos, &label[0], &label[1], &k.Forgotten)
		if err == nil && label != (labelled{}) {
			k.Label, err = a.ledger.intern(&labels, label)
		}
		known = append(known, &k)
		return err
	})
	return known, err
}

// PutImports stores facts of one file, whose digests must differ.
func (a *Appender) PutImports(ctx context.Context, source int64, facts []Imported) error {
	rows := make([][]any, len(facts))
	for i, f := range facts {
		rows[i] = []any{a.Memory, source, f.Handle, f.Digest, f.Importer, f.Edition, f.Pos}
	}
	return a.sql.Insert(ctx, "imported_facts (memory, source, handle, digest, importer, edition, pos)", rows,
		"ON CONFLICT (memory, digest) DO UPDATE SET edition = excluded.edition, pos = excluded.pos")
}

// ImportedFrom returns the positions of a file's statements, each with whether a version has it. It returns none if
// another version has been imported since, as that may be only partly sent.
func (l *Ledger) ImportedFrom(ctx context.Context, memory, source, version int64) (map[int64]bool, error) {
	const query = `SELECT i.pos, i.edition = f.edition FROM imported_files f
		JOIN imported_facts i ON i.memory = f.memory AND i.source = f.source WHERE f.memory = $1 AND f.source = $2 AND f.version = $3`
	present := map[int64]bool{}
	return present, l.db.Each(ctx, query, []any{memory, source, version}, func(scan sqldb.Scan) error {
		var pos int64
		var has bool
		err := scan(&pos, &has)
		present[pos] = has
		return err
	})
}
