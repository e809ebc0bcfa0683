// Package ledger is lore's record, in SQLite or Postgres. Everything else can be rebuilt from it.
package ledger

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/binary"
	"strconv"

	"github.com/google/uuid"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/schemas"
)

//go:embed migrations/*.sql
var migrations embed.FS

// Ledger is safe for concurrent use, by any number of processes on Postgres.
type Ledger struct {
	db     *sqldb.DB
	secret []byte
	seal   cipher.Block
}

// Open migrates the database to this version.
func Open(ctx context.Context, db *sqldb.DB) (*Ledger, error) {
	if err := db.Migrate(ctx, "ledger_version", migrations); err != nil {
		return nil, err
	}
	l := &Ledger{db: db}
	secret, err := l.Setting(ctx, "secret", rand.Text())
	if err != nil {
		return nil, err
	}
	l.secret = []byte(secret)
	l.seal, err = aes.NewCipher(l.mac("seal"))
	return l, err
}

// ID tells this ledger from others that share an index server.
func (l *Ledger) ID() string { return l.Token("ledger") }

// Backend names the kind of database.
func (l *Ledger) Backend() string { return string(l.db.Dialect) }

// Ping reports why the ledger cannot be used, if it cannot.
func (l *Ledger) Ping(ctx context.Context) error { return l.db.Ping(ctx) }

// Scrub removes what has been erased from the database's own files.
func (l *Ledger) Scrub(ctx context.Context) error { return l.db.Scrub(ctx) }

// Setting returns a setting, first storing initial if it has no value.
func (l *Ledger) Setting(ctx context.Context, name, initial string) (value string, err error) {
	const query = "SELECT value FROM settings WHERE name = $1"
	if found, err := sqldb.Row(ctx, l.db, []any{&value}, query, name); found || err != nil {
		return value, err
	}
	if _, err := l.db.Exec(ctx, "INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING", name, initial); err != nil {
		return "", err
	}
	_, err = sqldb.Row(ctx, l.db, []any{&value}, query, name)
	return value, err
}

func (l *Ledger) mac(parts ...string) []byte {
	mac := hmac.New(sha256.New, l.secret)
	for _, part := range parts {
		mac.Write(binary.AppendUvarint(nil, uint64(len(part))))
		mac.Write([]byte(part))
	}
	return mac.Sum(nil)
}

// Hash is a positive hash keyed by this ledger's secret. It stands for words that must be recognised but not kept.
func (l *Ledger) Hash(parts ...string) int64 {
	return int64(binary.BigEndian.Uint64(l.mac(parts...))>>1) | 1
}

// Token is Hash as text.
func (l *Ledger) Token(parts ...string) string { return strconv.FormatInt(l.Hash(parts...), 36) }

// Seal makes a cursor of a Ref. It is encrypted, since gaps between positions would count what the reader may not see.
func (l *Ledger) Seal(ref item.Ref) string {
	block := binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, uint64(ref.Memory)), uint64(ref.Pos))
	l.seal.Encrypt(block, block)
	return base64.RawURLEncoding.EncodeToString(block)
}

// Unseal reverses Seal. The empty cursor gives the zero Ref.
func (l *Ledger) Unseal(cursor string) (item.Ref, error) {
	if cursor == "" {
		return item.Ref{}, nil
	}
	block, err := base64.RawURLEncoding.DecodeString(cursor)
	if err != nil || len(block) != aes.BlockSize {
		return item.Ref{}, BadCursor(cursor)
	}
	l.seal.Decrypt(block, block)
	return item.Ref{Memory: int64(binary.BigEndian.Uint64(block)), Pos: int64(binary.BigEndian.Uint64(block[8:]))}, nil
}

// BadCursor is the error for a cursor that no page of the list gave.
func BadCursor(cursor string) error {
	return schemas.Errorf(schemas.Invalid, "cursor %s did not come from this list", schemas.Quote(cursor))
}

// NewID makes an id that is unique everywhere. Later ones sort after earlier ones.
func NewID() string { return uuid.Must(uuid.NewV7()).String() }

// Place is one memory: a user's, or with no user the one that the whole space shares.
type Place struct {
	Space, User string
	Memory      int64
}

// Place names a memory, which need not exist yet.
func (l *Ledger) Place(space, user string) Place {
	return Place{Space: space, User: user, Memory: l.Hash("memory", space, user)}
}

// Session is the number of a session within its memory. The empty id, for work outside any session, is 0.
func (l *Ledger) Session(p Place, id string) int64 {
	if id == "" {
		return 0
	}
	return l.Hash("session", strconv.FormatInt(p.Memory, 36), id)
}

// Tx is a write transaction.
type Tx struct {
	sql    *sqldb.Tx
	ledger *Ledger
}

// Write runs fn in a transaction and returns once that is durable. fn must be quick, and must not use the Ledger to read or write.
func (l *Ledger) Write(ctx context.Context, fn func(*Tx) error) error {
	return l.db.Write(ctx, func(tx *sqldb.Tx) error { return fn(&Tx{sql: tx, ledger: l}) })
}

// exec runs statements that all take the same arguments.
func (tx *Tx) exec(ctx context.Context, args []any, statements ...string) error {
	for _, statement := range statements {
		if _, err := tx.sql.Exec(ctx, statement, args...); err != nil {
			return err
		}
	}
	return nil
}
