package memory

import (
	"context"
	"maps"
	"slices"

	"github.com/lore/lore/internal/extract"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// readingBatch is the most turns that one extraction reads.
func (s *Service) readingBatch() int {
	if s.Chat != nil {
		return extract.ModelTurns
	}
	return 64
}

// read returns the statements of each turn, by the model if there is one and otherwise by the local rules.
func (s *Service) read(ctx context.Context, v *view.View, turns []*item.Said) (found [][]extract.Statement, err error) {
	inputs := make([]extract.Turn, len(turns))
	for i, t := range turns {
		inputs[i] = inputOf(v, t)
	}
	if s.Chat == nil || len(turns) == 0 {
		v.Unlocked(func() {
			for _, input := range inputs {
				found = append(found, extract.Local(input))
			}
		})
		return found, nil
	}
	attributes := attributesInUse(v.Through(view.Lens{Actor: audienceOf(v.Place, turns[0].Label)}), turns[0].Label)
	v.Unlocked(func() { found, err = extract.WithModel(ctx, s.chatFor(v.Space), inputs, attributes) })
	return found, err
}

func inputOf(v *view.View, t *item.Said) extract.Turn {
	input := extract.Turn{Role: t.Role, Name: t.Name, Agent: t.Author, Text: t.Text, At: t.At, Users: []string{v.User}}
	if t.Role != schemas.UserRole {
		input.Users = append(input.Users, v.Through(view.Lens{Actor: audienceOf(v.Place, t.Label)}).UserNames(t.Pos)...)
	}
	for previous := range v.SessionOf(t).Before(t.Pos) {
		if sameReaders(previous.Label, t.Label) { // A fact must owe nothing to a turn that its readers cannot see.
			input.Previous = previous.Text
		}
		break
	}
	return input
}

// sameReaders reports whether two labels reach the same readers, under the same conditions and for as long.
func sameReaders(a, b *item.Label) bool {
	return slices.Equal(a.Scope.Audience, b.Scope.Audience) && maps.Equal(a.Scope.When, b.Scope.When) &&
		a.Scope.ExpiresAt.Equal(b.Scope.ExpiresAt.Time)
}

// oneAudience cuts a batch where its audience changes, because a model may carry words from one turn into another's fact.
func oneAudience(v *view.View, positions []int64) []int64 {
	var first *item.Label
	for i, pos := range positions {
		switch t := v.Turn(item.Ref{Memory: v.Place.Memory, Pos: pos}); {
		case t == nil:
		case first == nil:
			first = t.Label
		case !sameReaders(first, t.Label):
			return positions[:i]
		}
	}
	return positions
}

// attributesInUse returns the attributes of keys that all of a label's readers may see, the latest first.
func attributesInUse(v *view.View, label *item.Label) []string {
	latest, n := map[string]int{}, 0
	for s := range v.Statements(item.Ref{}) {
		public := slices.Contains(s.Scope.Audience, schemas.SpaceAudience) && s.Scope.ExpiresAt.IsZero()
		if s.Keyed && len(s.Attribute) <= 60 && (public || sameReaders(s.Label, label)) {
			latest[s.Attribute], n = n, n+1
		}
	}
	return slices.SortedFunc(maps.Keys(latest), func(a, b string) int { return latest[b] - latest[a] })
}

// judge returns a verdict for each pair, by the model if there is one and otherwise by the local rules.
func (s *Service) judge(ctx context.Context, space string, pairs []pair) ([]extract.Verdict, error) {
	inputs := make([]extract.Pair, len(pairs))
	for i, p := range pairs {
		inputs[i] = extract.Pair{Newer: asExtracted(p.newer), Older: asExtracted(p.older)}
	}
	if s.Chat == nil {
		return extract.Judge(inputs), nil
	}
	return extract.JudgeWithModel(ctx, s.chatFor(space), inputs)
}
