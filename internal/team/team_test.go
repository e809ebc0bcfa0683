package team_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/lore/lore/internal/team"
	"github.com/lore/lore/schemas"
)

func TestStrategiesMatchABruteForceCount(t *testing.T) {
	outcome := rapid.Custom(func(t *rapid.T) *team.Entry {
		return &team.Entry{Kind: team.Outcome, Author: rapid.SampledFrom([]string{"", "ace", "dud"}).Draw(t, "author"), Body: team.Body{
			Text:     rapid.SampledFrom([]string{"refund", " Refund"}).Draw(t, "task"),
			Audience: []string{rapid.SampledFrom([]string{"space", "team:ops"}).Draw(t, "audience")},
			Steps:    rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "a b"}), 0, 2).Draw(t, "steps"),
			Tally:    schemas.Tally{Tries: 1, Successes: min(1, rapid.IntRange(0, 3).Draw(t, "luck"))},
		}}
	})
	rapid.Check(t, func(t *rapid.T) {
		outcomes := rapid.SliceOfN(outcome, 20, 100).Draw(t, "outcomes")
		var lessons team.Lessons
		var want []schemas.Strategy
		for _, one := range outcomes {
			lessons.Learn(one)
			counted := schemas.Strategy{Steps: one.Steps}
			for _, other := range outcomes {
				if slices.Equal(one.Steps, other.Steps) {
					counted.Tries, counted.Successes = counted.Tries+1, counted.Successes+other.Tally.Successes
				}
			}
			listed := slices.ContainsFunc(want, func(s schemas.Strategy) bool { return slices.Equal(s.Steps, one.Steps) })
			if !listed && len(one.Steps) > 0 && counted.Tries >= 3 && float64(counted.Successes)/float64(counted.Tries) >= 0.7 {
				want = append(want, counted)
			}
		}
		require.ElementsMatch(t, want, team.Advise(lessons.Tallies).Strategies)
		require.Equal(t, len(want), lessons.Strategies())
	})
}

func TestTheAdvisedAgentIsTheSurestThatQualifies(t *testing.T) {
	for want, record := range map[string]map[string][2]int{
		"steady": {"lucky": {3, 3}, "steady": {95, 100}},
		"new":    {"coin": {500, 1000}, "new": {2, 2}},
		"":       {"once": {1, 1}, "even": {2, 4}},
	} {
		var tallies []*team.Entry
		for agent, counts := range record {
			tallies = append(tallies, &team.Entry{Kind: team.Profile, Author: agent, Body: team.Body{Tally: schemas.Tally{Successes: counts[0], Tries: counts[1]}}})
		}
		if advised := team.Advise(tallies).Agent; want == "" {
			assert.Nil(t, advised)
		} else {
			assert.Equal(t, &want, advised)
		}
	}
	assert.InDelta(t, 0.8882, team.Confidence(schemas.Tally{Tries: 100, Successes: 95}), 1e-4)
}

func TestOnlyRewordingsMerge(t *testing.T) {
	for _, pair := range [][2]string{
		{"The office closes at 6pm on Fridays.", "On Fridays, the office closes at 6pm"},
		{"Ana is the owner of billing.", "The owner of billing is Ana."},
		{"Ana: I really like green tea!", "Ana: I like green tea."},
	} {
		assert.True(t, team.Reworded(pair[0], pair[1]), pair)
		assert.True(t, team.Reworded(pair[1], pair[0]), pair)
	}
	for _, pair := range [][2]string{
		{"Ana prefers tea to coffee.", "Ana prefers coffee to tea."},
		{"Cats chase mice.", "Mice chase cats."},
		{"Ana is the manager of Ben.", "Ben is the manager of Ana."},
		{"The limit is -5 degrees.", "The limit is 5 degrees."},
		{"The office closes on Fridays.", "The office never closes on Fridays."},
		{"The server is down.", "The server was down."},
		{"We follow plan A today.", "We follow plan today."},
		{"Ana: I like green tea.", "Ben: I like green tea."},
	} {
		assert.False(t, team.Reworded(pair[0], pair[1]), pair)
	}
}

func TestAnAgentKeepsItsNewestBeliefs(t *testing.T) {
	belief := func(n int) *team.Entry {
		return &team.Entry{Kind: team.Belief, Body: team.Body{Subject: fmt.Sprint("door ", n), Attribute: "code"}}
	}
	old := []*team.Entry{{Kind: team.Summary}}
	for n := range schemas.MaxBeliefs {
		old = append(old, belief(n))
	}
	assert.ElementsMatch(t, []*team.Entry{belief(0), belief(7)}, team.Displaced(old, []*team.Entry{belief(7), belief(-1)}))
	assert.Equal(t, old[:1], team.Displaced(old, []*team.Entry{{Kind: team.Summary}}))
}

func TestTasksWhoseNumbersDifferAreNeverClose(t *testing.T) {
	alike := func(texts []string) [][]float32 { return slices.Repeat([][]float32{{1}}, len(texts)) }
	known := map[string]int{"tier 1 support": 9, "tier 2 support": 1}
	assert.Equal(t, "tier 2 support", team.SimilarTask("support, tier 2", known, alike))
	assert.Empty(t, team.SimilarTask("tier 3 support", known, alike))
}
