package memory

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/timeline"
	"github.com/lore/lore/internal/view"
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
	if err == nil && req.Prune {
		done.Retired, err = s.retireGone(ctx, p, c, req, file.source)
	}
	return &done.ImportReply, err
}

// retireGone retires the current facts that only earlier versions of a file had. It spares those that hold from later than the
// request's date, so that old versions can be imported as history.
func (s *Service) retireGone(ctx context.Context, p access.Principal, c *call, req schemas.ImportFactsRequest, source int64) (int, error) {
	present, err := s.Ledger.ImportedFrom(ctx, c.place.Memory, source)
	if err != nil {
		return 0, err
	}
	gone, err := look(ctx, s, c.lens(), func(v *view.View) (ids []string, _ error) {
		kept := map[*timeline.Fact]bool{}
		for _, statement := range statementsAt(v, slices.Collect(maps.Keys(present))) {
			fact := v.FactOf(statement)
			kept[fact] = kept[fact] || present[statement.Pos]
		}
		for fact := range kept {
			if !kept[fact] && v.Status(fact) == schemas.Current && !fact.From.After(req.At.Or(time.Now())) {
				ids = append(ids, fact.Head().ID)
			}
		}
		return ids, nil
	})
	from := schemas.Caller{Space: req.Space, User: req.User, Agent: req.Agent}
	for i := 0; i < len(gone) && err == nil; i++ {
		_, err = s.Retire(ctx, p, schemas.IDRequest{Caller: from, ID: gone[i]})
	}
	return len(gone), err
}

// factFile is the part of a file that one request holds. Its lists have an entry for each fact.
type factFile struct {
	source, version  int64
	revive           bool
	drafts           []draft
	handles, digests []int64
}

// readFile gives each author and audience a file of its own, so that none can end, or tell, what another has imported.
func (s *Service) readFile(ctx context.Context, c *call, req schemas.ImportFactsRequest) (f factFile, err error) {
	scope := c.Label(req.Scope).Scope
	source, err := json.Marshal([]any{c.Space, c.User, c.Agent, scope.Audience, scope.When, req.Source})
	if err != nil {
		return f, err
	}
	f = factFile{source: s.Ledger.Hash("file", string(source)), version: s.Ledger.Hash("version", req.Version), revive: req.Revive}
	var facts []schemas.NewFact
	for _, fact := range req.Facts {
		given, err := json.Marshal([]any{f.source, scope, fact})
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
	return done, a.PutImports(ctx, f.source, append(kept, fresh...))
}
