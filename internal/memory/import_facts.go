package memory

import (
	"context"
	"encoding/json"
	"slices"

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
	if err == nil && req.Prune {
		done.Retired, err = s.retireLost(ctx, c, file, req.At)
	}
	return &done.ImportReply, err
}

// factFile is the part of a file that one request holds. Its lists have an entry for each fact.
type factFile struct {
	source, version int64
	// importer is a hash of the agent, and public is true if the whole space is the audience.
	importer         int64
	public           bool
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
	f = factFile{
		source: s.Ledger.Hash("file", string(source)), version: s.Ledger.Hash("version", req.Version), revive: req.Revive,
		importer: s.Ledger.Hash("importer", c.Space, c.User, c.Agent), public: slices.Contains(scope.Audience, schemas.SpaceAudience),
	}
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
	forgotten, err := f.forgottenHandles(ctx, a, c.Actor)
	if err != nil {
		return done, err
	}
	var kept, fresh []ledger.Imported
	var drafts []draft
	met := map[int64]bool{}
	for i, digest := range f.digests {
		fact := ledger.Imported{Handle: f.handles[i], Digest: digest, Edition: edition}
		if !f.public {
			fact.Importer = f.importer
		}
		switch before := inFile[digest]; {
		case met[digest]:
			done.Duplicates++
		case before != nil && !before.Forgotten && before.Edition >= edition-1:
			done.Duplicates++
			fact.Pos = before.Pos
			kept = append(kept, fact)
		case !f.revive && (before != nil && before.Forgotten || forgotten[fact.Handle]):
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

// forgottenHandles says of each handle whether its last statement, from whichever file, has been forgotten. Only those count
// that the actor could see, so that what others import neither shows through nor brings anything back.
func (f factFile) forgottenHandles(ctx context.Context, a *ledger.Appender, actor access.Actor) (map[int64]bool, error) {
	known, err := a.ImportsByHandle(ctx, f.handles)
	forgotten := map[int64]bool{}
	for _, k := range known {
		seen := k.Importer == 0 || k.Importer == f.importer || actor.Is(schemas.Admin)
		if seen || k.Label != nil && actor.Sees(k.Label) {
			forgotten[k.Handle] = k.Forgotten
		}
	}
	return forgotten, err
}
