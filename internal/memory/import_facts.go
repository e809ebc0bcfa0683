package memory

import (
	"context"
	"encoding/json"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/schemas"
)

// importedFacts is what an import of facts did.
type importedFacts struct {
	schemas.ImportReply
	Positions []int64
}

// ImportFacts states the facts that a file's last version lacked, and returns once they are reconciled. So an unchanged
// fact overrules nothing that was learnt since, one that is edited back holds again, and a forgotten one stays forgotten.
func (s *Service) ImportFacts(ctx context.Context, p access.Principal, req schemas.ImportFactsRequest) (*schemas.ImportReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Writer)
	if err != nil {
		return nil, err
	}
	file, err := s.readFile(ctx, c, req)
	if err != nil {
		return nil, err
	}
	var done importedFacts
	repeat, err := s.appendOnce(ctx, c, &done, func(a *ledger.Appender) (err error) {
		done, err = file.store(ctx, a, c)
		return err
	})
	if err == nil && !repeat && done.Stored > 0 {
		_, err = s.settleFacts(ctx, c, done.Positions)
	}
	return &done.ImportReply, err
}

// factFile is the part of a file that one request holds. Its lists have an entry for each fact.
type factFile struct {
	source, version  int64
	revive           bool
	drafts           []draft
	handles, digests []int64
}

// readFile keeps each agent's files apart, so that none can tell what another has imported.
func (s *Service) readFile(ctx context.Context, c *call, req schemas.ImportFactsRequest) (f factFile, err error) {
	f = factFile{source: s.Ledger.Hash("file", c.Agent, req.Source), version: s.Ledger.Hash("version", req.Version), revive: req.Revive}
	var facts []schemas.NewFact
	for _, fact := range req.Facts {
		given, err := json.Marshal([]any{f.source, c.Label(req.Scope).Scope, fact})
		if err != nil {
			return f, err
		}
		f.handles = append(f.handles, s.Ledger.Hash("imported", c.Space, c.User, fact.ID))
		f.digests = append(f.digests, s.Ledger.Hash("imported", string(given)))
		fact.At.Time = fact.At.Or(req.At.Time)
		facts = append(facts, fact.NewFact)
	}
	f.drafts, err = s.draftFacts(ctx, c, facts, req.Scope)
	return f, err
}

func (f factFile) store(ctx context.Context, a *ledger.Appender, c *call) (done importedFacts, err error) {
	edition, err := a.Edition(ctx, f.source, f.version)
	if err != nil {
		return done, err
	}
	inFile, err := a.ImportsByDigest(ctx, f.digests)
	if err != nil {
		return done, err
	}
	anywhere, err := a.ImportsByHandle(ctx, f.handles)
	if err != nil {
		return done, err
	}
	forgotten := func(k *ledger.KnownImport) bool { return k != nil && k.Forgotten && c.Sees(k.Label) }
	var kept, fresh []ledger.Imported
	var drafts []draft
	met := map[int64]bool{}
	for i, digest := range f.digests {
		fact := ledger.Imported{Handle: f.handles[i], Digest: digest, Edition: edition}
		switch before := inFile[digest]; {
		case met[digest]:
			done.Duplicates++
		case before != nil && !before.Forgotten && before.Edition >= edition-1:
			done.Duplicates++
			fact.Pos = before.Pos
			kept = append(kept, fact)
		case !f.revive && (forgotten(before) || forgotten(anywhere[fact.Handle])):
			done.Forgotten++
		default:
			done.Stored++
			fresh, drafts = append(fresh, fact), append(drafts, f.drafts[i])
		}
		met[digest] = true
	}
	if done.Positions, err = addDrafts(ctx, a, c, drafts); err != nil {
		return done, err
	}
	for i, pos := range done.Positions {
		fresh[i].Pos = pos
	}
	return done, a.PutImports(ctx, append(kept, fresh...))
}
