package team

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/lore/lore/internal/terms"
	"github.com/lore/lore/schemas"
)

// TaskKey is the normal form of a type of task.
func TaskKey(taskType string) string { return strings.Join(strings.Fields(terms.Fold(taskType)), " ") }

// joined makes one key of texts, none of which can hold NUL.
func joined(texts ...string) string { return strings.Join(texts, "\x00") }

// Lessons sums outcomes into tallies. It keeps authors and audiences apart, so a reader can add up just those it may see.
type Lessons struct {
	tallies map[[4]string]*Entry
	// Tallies are in order of their first outcome.
	Tallies []*Entry
}

// Learn counts one outcome.
func (l *Lessons) Learn(outcome *Entry) {
	l.count(outcome, Profile, Body{})
	if len(outcome.Steps) > 0 {
		l.count(outcome, Strategy, Body{Steps: outcome.Steps})
	}
	for _, partner := range outcome.With {
		l.count(outcome, Pairing, Body{With: []string{partner}})
	}
}

func (l *Lessons) count(outcome *Entry, kind Kind, about Body) {
	about.Text, about.Audience = TaskKey(outcome.Text), outcome.Audience
	key := [4]string{joined(string(kind), outcome.Author, about.Text), joined(about.Audience...), joined(about.Steps...), joined(about.With...)}
	if l.tallies[key] == nil {
		if l.tallies == nil {
			l.tallies = map[[4]string]*Entry{}
		}
		l.tallies[key] = &Entry{Kind: kind, Author: outcome.Author, Body: about}
		l.Tallies = append(l.Tallies, l.tallies[key])
	}
	l.tallies[key].At, l.tallies[key].Tally = outcome.At, sum(l.tallies[key].Tally, outcome.Tally)
}

// Strategies counts the strategies that hold for somebody who sees every outcome.
func (l *Lessons) Strategies() (n int) {
	byTask := map[string][]*Entry{}
	for _, tally := range l.Tallies {
		byTask[tally.Text] = append(byTask[tally.Text], tally)
	}
	for _, tallies := range byTask {
		n += len(Advise(tallies).Strategies)
	}
	return n
}

func sum(a, b schemas.Tally) schemas.Tally {
	return schemas.Tally{Tries: a.Tries + b.Tries, Successes: a.Successes + b.Successes}
}

// Confidence is the lower end of the 95% Wilson interval of the rate of success, so 3 of 3 ranks below 95 of 100.
func Confidence(t schemas.Tally) float64 {
	const z = 1.96
	wins, n := float64(t.Successes), float64(t.Tries)
	if t.Successes == 0 {
		return 0
	}
	return (wins + z*z/2 - z*math.Sqrt(wins*(n-wins)/n+z*z/4)) / (n + z*z)
}

func isStrategy(t schemas.Tally) bool { return t.Tries >= 3 && 10*t.Successes >= 7*t.Tries }

func isCapable(t schemas.Tally) bool { return t.Tries >= 2 && 2*t.Successes > t.Tries }

// standings adds up tallies by name.
type standings map[string]schemas.Tally

func (s standings) add(name string, t schemas.Tally) { s[name] = sum(s[name], t) }

// ranked returns the names, best first. Of those that never succeeded, the least tried is the best hope.
func (s standings) ranked() []string {
	return slices.SortedFunc(maps.Keys(s), func(a, b string) int {
		return cmp.Or(cmp.Compare(Confidence(s[b]), Confidence(s[a])), cmp.Compare(s[a].Tries, s[b].Tries), cmp.Compare(a, b))
	})
}

// Advise adds up the tallies of one type of task. Outcomes with no author count for strategies alone.
func Advise(tallies []*Entry) schemas.Advice {
	agents, strategies, partners := standings{}, standings{}, map[string]standings{}
	for _, tally := range tallies {
		switch {
		case tally.Kind == Strategy:
			strategies.add(joined(tally.Steps...), tally.Tally)
		case tally.Kind == Profile && tally.Author != "":
			agents.add(tally.Author, tally.Tally)
		case tally.Kind == Pairing:
			if partners[tally.Author] == nil {
				partners[tally.Author] = standings{}
			}
			partners[tally.Author].add(tally.With[0], tally.Tally)
		}
	}
	advice := schemas.Advice{Agents: []schemas.Profile{}, Strategies: []schemas.Strategy{}}
	for _, id := range agents.ranked() {
		profile := schemas.Profile{ID: id, Tally: agents[id]}
		for _, partner := range partners[id].ranked() {
			profile.With = append(profile.With, schemas.Profile{ID: partner, Tally: partners[id][partner]})
		}
		advice.Agents = append(advice.Agents, profile)
		if advice.Agent == nil && isCapable(profile.Tally) {
			advice.Agent = &id
		}
	}
	for _, steps := range strategies.ranked() {
		if isStrategy(strategies[steps]) {
			advice.Strategies = append(advice.Strategies, schemas.Strategy{Steps: strings.Split(steps, "\x00"), Tally: strategies[steps]})
		}
	}
	return advice
}
