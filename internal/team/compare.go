package team

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/lore/lore/internal/extract"
	"github.com/lore/lore/internal/terms"
	"github.com/lore/lore/schemas"
)

// Distance is the cosine distance of two unit vectors, to four places.
func Distance(a, b []float32) float64 {
	var cosine float64
	for i := range a {
		cosine += float64(a[i]) * float64(b[i])
	}
	return math.Round(max(0, 1-cosine)*1e4) / 1e4
}

// Diverging returns the largest distance from a vector to any of the summaries, and those that are too far, farthest
// first. It is taken pair by pair, since a mean would hide one outlier among many.
func Diverging(own []float32, summaries []*Entry) (largest float64, far []schemas.Teammate) {
	far = []schemas.Teammate{}
	for _, summary := range summaries {
		distance := Distance(own, summary.Meaning.Vector)
		largest = max(largest, distance)
		if distance > schemas.Diverged {
			far = append(far, schemas.Teammate{Agent: summary.Author, Summary: summary.Text, Distance: distance})
		}
	}
	slices.SortFunc(far, func(a, b schemas.Teammate) int {
		return cmp.Or(cmp.Compare(b.Distance, a.Distance), cmp.Compare(a.Agent, b.Agent))
	})
	return largest, far
}

// Key is what a belief is about. It is empty for a summary.
func (e *Entry) Key() string {
	if e.Kind != Belief {
		return ""
	}
	return extract.Key(e.Subject, e.Attribute)
}

// Latest keeps each author's last summary and last belief about each thing, of entries that are oldest first.
func Latest(entries []*Entry) []*Entry {
	last := map[[2]string]*Entry{}
	for _, e := range entries {
		last[[2]string{e.Author, e.Key()}] = e
	}
	return slices.DeleteFunc(slices.Clone(entries), func(e *Entry) bool { return last[[2]string{e.Author, e.Key()}] != e })
}

// Disputes returns the things on which agents' latest beliefs differ. No number of equal beliefs outweighs another.
func Disputes(beliefs []*Entry) []schemas.Dispute {
	byKey := map[string][]*Entry{}
	for _, belief := range beliefs {
		byKey[belief.Key()] = append(byKey[belief.Key()], belief)
	}
	disputes := []schemas.Dispute{}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		first := byKey[key][0]
		differs := func(other *Entry) bool {
			return other.Text != first.Text && extract.Sense(other.Text) != extract.Sense(first.Text)
		}
		if !slices.ContainsFunc(byKey[key], differs) {
			continue
		}
		dispute := schemas.Dispute{Subject: first.Subject, Attribute: first.Attribute}
		for _, belief := range byKey[key] {
			dispute.Values = append(dispute.Values, schemas.Position{Agent: belief.Author, Value: belief.Text})
		}
		disputes = append(disputes, dispute)
	}
	return disputes
}

// Says reports whether a text has the words of a value, whole and in order.
func Says(text, value string) bool {
	return strings.Contains(" "+spaced(terms.Fold(text))+" ", " "+spaced(terms.Fold(value))+" ")
}

// Displaced returns the entries of one agent that its new ones push out: those about the same things, and then its oldest
// beliefs beyond the limit.
func Displaced(old, fresh []*Entry) (out []*Entry) {
	keys, room := map[string]bool{}, schemas.MaxBeliefs
	for _, e := range fresh {
		keys[e.Key()] = true
		if e.Kind == Belief {
			room--
		}
	}
	for _, e := range slices.Backward(old) {
		if keys[e.Key()] || e.Kind == Belief && room <= 0 {
			out = append(out, e)
		} else if e.Kind == Belief {
			room--
		}
	}
	return out
}
