package memory

import (
	"context"
	"maps"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/team"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// mergeBatch is small, since a view's locks keep the memory's cache from taking in new writes.
const mergeBatch = 64

var mergeCounts = map[item.EventKind]string{item.Repeat: schemas.CountMerged, item.Join: schemas.CountAliases, item.Replace: schemas.CountReplaced}

// Merge takes a second look at the new statements of a page of memories, now that all of the day's are there. It only adds
// events, which count for readers who see both statements, so no source is lost and no audience widens.
func (s *Service) Merge(ctx context.Context, chore schemas.Chore) (*schemas.ChoreReport, error) {
	policies, err := s.policies(ctx, chore.Space)
	if err != nil {
		return nil, err
	}
	return s.eachDue(ctx, chore, ledger.Unmerged, func(memory ledger.Due, counts schemas.Counts) (err error) {
		for memory.Merged < memory.Position && err == nil {
			memory.Merged, err = s.mergeNext(ctx, memory, policies, counts)
		}
		return err
	})
}

// mergeNext does one batch, and returns how far that is. The ledger records it too, so a crash costs one batch.
func (s *Service) mergeNext(ctx context.Context, memory ledger.Due, policies policies, counts schemas.Counts) (upTo int64, err error) {
	var read ledger.Version
	events, err := look(ctx, s, whole(memory.Place), func(v *view.View) (events []item.Event, _ error) {
		var batch []*item.Stated
		read = v.Version()
		upTo = read.Position
		for statement := range v.Statements(item.Ref{Memory: memory.Memory, Pos: memory.Merged}) {
			batch = append(batch, statement)
			if len(batch) == mergeBatch {
				upTo = statement.Pos
				break
			}
		}
		findings, err := s.relate(ctx, v, batch, policies)
		known := map[[2]item.Ref]bool{}
		for _, f := range append(findings, s.rewordings(v, batch)...) {
			if !known[[2]item.Ref{f.Target, f.Other}] && !v.Decided(f.Event) {
				events = append(events, f.Event)
				known[[2]item.Ref{f.Target, f.Other}], known[[2]item.Ref{f.Other, f.Target}] = true, true
			}
		}
		return events, err
	})
	if err != nil {
		return 0, err
	}
	for _, event := range events {
		counts.Add(mergeCounts[event.Kind], 1)
	}
	return upTo, s.Ledger.Append(ctx, memory.Place, func(a *ledger.Appender) error {
		before := a.Position
		if a.Epoch != read.Epoch {
			return errErased
		}
		if err := a.AddEvents(ctx, events); err != nil {
			return err
		}
		return a.MarkMerged(ctx, upTo, before)
	})
}

// rewordings finds the current facts that a batch of statements says again in another order of words.
func (s *Service) rewordings(v *view.View, batch []*item.Stated) (findings []finding) {
	for _, statement := range batch {
		if !v.Holds(statement) {
			continue
		}
		for _, other := range s.similar(v, statement, neighbours) {
			switch {
			case other.Keyed && statement.Keyed: // Two keys that agree once need not be the same thing.
			case other.Kind != statement.Kind || !other.HappenedAt.Equal(statement.HappenedAt) || !maps.Equal(other.Scope.When, statement.Scope.When):
			case v.Holds(other) && team.Reworded(statement.Text, other.Text):
				findings = append(findings, finding{Event: item.Event{Kind: item.Repeat, Target: other.Ref, Other: statement.Ref, Reason: "the same words in another order"}})
			}
		}
	}
	return findings
}
