package memory

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/team"
	"github.com/lore/lore/internal/terms"
	"github.com/lore/lore/schemas"
)

// The kinds of record that teams add to an export.
const entryRecord, weightRecord = "team_entry", "weight"

// teamAnnex is boards, summaries, beliefs, outcomes and weights. What is learned from outcomes is not exported, since the
// next consolidation learns it again.
type teamAnnex struct{ *Service }

// surveyTeamEntries adds to the erasure of a session what was written in it for teams, as far as the caller sees that.
func (s *Service) surveyTeamEntries(ctx context.Context, c *call, session string, erasure *ledger.Erasure) error {
	entries, err := s.Ledger.TeamEntriesOfSession(ctx, c.place.Memory, session)
	for _, entry := range c.seen(entries) {
		if !c.MayForget(entry.Label()) {
			return c.Need(schemas.Curator, "forget a session in which other agents wrote")
		}
		erasure.TeamEntries = append(erasure.TeamEntries, entry.ID)
	}
	return err
}

func (teamAnnex) erase(ctx context.Context, a *ledger.Appender, e *ledger.Erasure, gone *goneWords) error {
	switch {
	case isWhole(e):
		return a.EraseTeamwork(ctx)
	case e.What == retention: // Entries expire by their own age.
		return nil
	case len(e.TeamEntries) > 0:
		if err := a.EraseTeamEntries(ctx, e.TeamEntries); err != nil {
			return err
		}
	}
	return a.ReviseTeamEntries(ctx, func(entry *team.Entry) (changed, keep bool) {
		if !e.Actor().Sees(entry.Label()) {
			return false, true
		}
		return entry.Reword(func(text string) string {
			if e.What == schemas.ForgetFacts && quotes(text, gone.all) {
				return gone.all.blank(text)
			}
			return gone.telling.blank(text)
		}), entry.Kind != team.Belief
	})
}

// quotes reports whether most of a text's words, and at least two, are of a set.
func quotes(text string, set wordSet) bool {
	held := set.count(text)
	return held >= max(2, len(terms.Words(text))-held)
}

func (t teamAnnex) export(ctx context.Context, place ledger.Place, emit func(schemas.ExportedAnnex) error) error {
	write := func(kind string, record any) error {
		data, err := json.Marshal(record)
		if err != nil {
			return err
		}
		return emit(schemas.ExportedAnnex{Kind: kind, Data: data})
	}
	for _, kind := range team.WrittenKinds {
		err := t.Ledger.EachTeamEntry(ctx, place.Memory, kind, func(entry *team.Entry) error {
			entry.Meaning = nil
			return write(entryRecord, entry)
		})
		if err != nil {
			return err
		}
	}
	weights, err := t.Ledger.NamedWeights(ctx, place.Memory)
	for _, weight := range weights {
		if err := write(weightRecord, weight); err != nil {
			return err
		}
	}
	return err
}

func (teamAnnex) restore(ctx context.Context, a *ledger.Appender, record schemas.ExportedAnnex) (known, stored bool, err error) {
	switch record.Kind {
	case entryRecord:
		var entry team.Entry
		if err := cmp.Or(schemas.Decode(record.Data, &entry), entry.Check()); err != nil {
			return true, false, err
		}
		entry.Reword(clean)
		entry.Meaning = nil
		stored, err = a.AddTeamEntry(ctx, &entry)
		return true, stored, err
	case weightRecord:
		var weight ledger.NamedWeight
		if err := schemas.Decode(record.Data, &weight); err != nil {
			return true, false, err
		}
		stored, err = a.RestoreWeight(ctx, weight)
		return true, stored, err
	}
	return false, false, nil
}
