package sqldb

import (
	"errors"
	"sync/atomic"

	"modernc.org/sqlite"
	sqlitelib "modernc.org/sqlite/lib"
)

// IsDamage reports whether SQLite found its file corrupt, or no database at all.
func IsDamage(err error) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return false
	}
	code := failure.Code() & 0xff
	return code == sqlitelib.SQLITE_CORRUPT || code == sqlitelib.SQLITE_NOTADB
}

// damage is the first sign that a file is corrupt. SQLite would go on writing to such a file, which can spread the harm.
type damage struct{ first atomic.Pointer[error] }

// note returns err, with advice if it is such a sign.
func (d *damage) note(err error) error {
	if !IsDamage(err) {
		return err
	}
	err = errors.New("its file is damaged, so lore takes no writes: restore a backup. SQLite says: " + err.Error())
	d.first.CompareAndSwap(nil, &err)
	return err
}

func (d *damage) found() error {
	if err := d.first.Load(); err != nil {
		return *err
	}
	return nil
}
