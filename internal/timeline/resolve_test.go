package timeline_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/timeline"
	"github.com/lore/lore/schemas"
)

func day(n int) time.Time { return time.Date(2026, 1, n, 0, 0, 0, 0, time.UTC) }

// slot builds one slot's history. Each write is recorded after the one before, and after every date that tests state.
type slot struct {
	statements []*item.Stated
	decisions  []timeline.Decision
}

func (s *slot) now() time.Time { return day(100 + len(s.statements) + len(s.decisions)) }

func (s *slot) state(value rune, from int, changes ...func(*item.Stated)) *item.Stated {
	stated := &item.Stated{Kind: schemas.FactKind, Same: int64(value), ValidFrom: day(from)}
	stated.Text, stated.Pos, stated.Recorded = string(value), int64(len(s.statements)+1), s.now()
	stated.Label = &item.Label{}
	for _, change := range changes {
		change(stated)
	}
	s.statements = append(s.statements, stated)
	return stated
}

func rule(s *item.Stated)      { s.Kind = schemas.RuleKind }
func review(s *item.Stated)    { s.Review = true }
func forgotten(s *item.Stated) { s.Text = "" }

func (s *slot) decide(kind item.EventKind, target, other *item.Stated) {
	s.decisions = append(s.decisions, timeline.Decision{Event: &item.Event{Kind: kind, Recorded: s.now()}, Target: target, Other: other})
}

// at spells out each visible fact as its value and status.
func (s *slot) at(when int) (facts []string) {
	for _, fact := range timeline.Resolve(s.statements, s.decisions).Facts {
		if !fact.Hidden() {
			facts = append(facts, fmt.Sprint(fact.Head().Text, " ", fact.Status(day(when))))
		}
	}
	return facts
}

const today = 1000

func TestTheLatestValueHoldsInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var s slot
		for range 1 + random.IntN(8) {
			stated := s.state('a'+random.Int32N(3), 1+random.IntN(6))
			if random.IntN(5) == 0 {
				forgotten(stated)
			}
		}
		shuffled := slices.Clone(s.statements)
		random.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
		resolved := timeline.Resolve(shuffled, nil)
		for when := range 8 {
			var winner *item.Stated
			for _, stated := range s.statements { // In the order of writing, so a tie goes to the later.
				if !stated.ValidFrom.After(day(when)) && (winner == nil || !stated.ValidFrom.Before(winner.ValidFrom)) {
					winner = stated
				}
			}
			current := slices.DeleteFunc(slices.Clone(resolved.Facts), func(f *timeline.Fact) bool {
				return f.Hidden() || f.Status(day(when)) != schemas.Current
			})
			switch {
			case winner == nil:
				require.Empty(t, current)
			case winner.Forgotten():
				require.Subset(t, []*timeline.Fact{resolved.Of(winner)}, current, "nothing revives")
			default:
				require.Equal(t, []*timeline.Fact{resolved.Of(winner)}, current)
			}
		}
	}
}

func TestEqualValuesInARowAreOneFact(t *testing.T) {
	var s slot
	for from, value := range "aabaa" {
		s.state(value, from+1)
	}
	assert.Equal(t, []string{"a replaced", "b replaced", "a current"}, s.at(today))
	assert.Equal(t, []string{"a current", "b upcoming", "a upcoming"}, s.at(2))
}

func TestOnlyARuleReplacesARule(t *testing.T) {
	var s slot
	s.state('a', 1)
	s.state('b', 2, rule)
	raised := s.state('c', 3)
	s.decide(item.Accept, raised, nil)
	assert.Equal(t, []string{"a replaced", "b current", "c disputed"}, s.at(today))
	s.state('d', 4, rule)
	assert.Equal(t, []string{"a replaced", "b replaced", "c disputed", "d current"}, s.at(today))
}

func TestARepeatGivesNoHoldOnARule(t *testing.T) {
	var s, elsewhere slot
	ruled, repeat := s.state('a', 1, rule), s.state('a', 2)
	denial := elsewhere.state('b', 3)
	s.decide(item.Replace, ruled, denial)
	s.decide(item.Replace, repeat, denial)
	s.decide(item.Retire, repeat, nil)
	assert.Equal(t, []string{"a current"}, s.at(today))
}

func TestAnExpiredRuleDisputesNothing(t *testing.T) {
	var s slot
	s.state('a', 1, rule).Scope.ExpiresAt.Time = day(50)
	s.state('b', 2)
	assert.Equal(t, []string{"a replaced", "b current"}, s.at(today))
}

func TestAForgottenRuleDisputesNothing(t *testing.T) {
	var s slot
	s.state('a', 1, rule, forgotten)
	s.state('a', 2)
	s.state('b', 3)
	assert.Equal(t, []string{"a replaced", "b current"}, s.at(today))
}

func TestBackdatingDoesNotPassAReview(t *testing.T) {
	var s slot
	s.state('a', 5, review)
	backdated := s.state('b', 1, review)
	assert.Equal(t, []string{"b disputed", "a current"}, s.at(today))
	s.decide(item.Accept, backdated, nil)
	assert.Equal(t, []string{"b current", "a replaced"}, s.at(today))
	s.state('a', 200, review)
	assert.Equal(t, []string{"b current", "a replaced", "a disputed"}, s.at(today))
}

func TestRulingsOnADispute(t *testing.T) {
	for kind, want := range map[item.EventKind][]string{
		item.Accept: {"a replaced", "b current"},
		item.Retire: {"a current", "b replaced"},
		item.Apart:  {"a current", "b current"},
	} {
		var s slot
		s.state('a', 1, review)
		s.decide(kind, s.state('b', 2, review), nil)
		assert.Equal(t, want, s.at(today), kind)
	}
}

func TestAWronglyReplacedFactHeldAllAlong(t *testing.T) {
	var s slot
	right := s.state('a', 1)
	s.state('b', 3)
	s.decide(item.Accept, right, nil)
	assert.Equal(t, []string{"a current", "b replaced"}, s.at(4))
}

func TestARetiredValueCanBeStatedAgain(t *testing.T) {
	var s slot
	s.decide(item.Retire, s.state('a', 1), nil)
	assert.Equal(t, []string{"a current"}, s.at(2))
	s.state('a', 200)
	assert.Equal(t, []string{"a replaced", "a current"}, s.at(today))
}

func TestAnExplicitReplacementMayReachBack(t *testing.T) {
	var s slot
	wrong := s.state('a', 5)
	s.decide(item.Replace, wrong, s.state('b', 2))
	assert.Equal(t, []string{"b current", "a replaced"}, s.at(6))
}

func TestARewordingJoinsItsFact(t *testing.T) {
	var s slot
	first := s.state('a', 1)
	s.decide(item.Repeat, first, s.state('A', 2))
	assert.Equal(t, []string{"a current"}, s.at(today))
}
