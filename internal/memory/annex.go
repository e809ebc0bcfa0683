package memory

import (
	"context"

	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/schemas"
)

// annex is data that is kept beside a memory's turns and statements. Being listed here is what makes forget, export and
// import reach it.
type annex interface {
	// erase takes what an erasure means for one memory that it changes: everything if isWhole, and otherwise what belongs
	// to its session or holds its words.
	erase(ctx context.Context, a *ledger.Appender, e *ledger.Erasure, gone *goneWords) error
	// export emits the records of one memory.
	export(ctx context.Context, place ledger.Place, emit func(schemas.ExportedAnnex) error) error
	// restore stores a record unless it is there already. known is false if the kind is another annex's.
	restore(ctx context.Context, a *ledger.Appender, record schemas.ExportedAnnex) (known, stored bool, err error)
}

func (s *Service) annexes() []annex { return []annex{teamAnnex{s}, documentAnnex{s.Ledger}} }
