package rank

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lore/lore/internal/item"
)

const (
	// fade is how far a rank score falls below the best for the final score to shrink by a factor of e.
	fade = 6
	// witnesses is how many of the best hits are asked whether anything is relevant at all.
	witnesses = 3
	// linkShare is the part of its source's score that a linked statement has when it matches nothing itself.
	linkShare = 0.6
	// leastReason is the least that a reason must add to a rank score to be named, and mostReasons how many are.
	leastReason, mostReasons = 0.5, 3
)

// Meaning holds the cosines between the query's sentence vector and a document's.
type Meaning struct {
	// Embedded tells that the document has a vector yet. Without one, the rest is ignored.
	Embedded bool
	Cosine   float32
	// Fact is the best cosine among the statements that came from a turn, or 0.
	Fact float32
}

// finalist is a candidate in the second stage.
type finalist struct {
	*entry
	meaning  Meaning
	features features
	rank     float32
}

// Finish returns the candidates in their final order, once each and without any that the reader cannot see.
// With a nil meaning, no document has a sentence vector.
//
// Scores run from 0 to 1, fall with the order, and compare between queries and kinds. Below 0.3 is probably irrelevant.
func (s *Search) Finish(kind item.Kind, candidates []Hit, meaning func(Hit) Meaning) []Hit {
	c := s.corpus(kind)
	finalists := c.finalists(candidates, meaning)
	if len(finalists) == 0 {
		return nil
	}
	slices.SortFunc(finalists, func(a, b *finalist) int {
		return cmp.Or(cmp.Compare(b.rank, a.rank), a.view.position-b.view.position, int(b.id-a.id))
	})
	var ceiling float32
	for _, f := range finalists[:min(witnesses, len(finalists))] {
		ceiling = max(ceiling, c.confidence(f))
	}
	hits := make([]Hit, len(finalists))
	for i, f := range finalists {
		hits[i] = f.hit(ceiling * exp((f.rank-finalists[0].rank)/fade))
		hits[i].Why = f.why()
	}
	return hits
}

func (c *corpus) finalists(candidates []Hit, meaning func(Hit) Meaning) (finalists []*finalist) {
	seen := make(map[*entry]bool, len(candidates))
	for _, h := range candidates {
		e := c.find(h.Source, h.Doc)
		if e == nil || seen[e] {
			continue
		}
		seen[e] = true
		f := &finalist{entry: e, features: c.features(e)}
		if meaning != nil {
			f.meaning = meaning(h)
		}
		finalists = append(finalists, f)
	}
	estimateMeanings(finalists)
	for _, f := range finalists {
		f.features[fMeaning] = f.meaning.Cosine
		if f.role == rolePerson {
			f.features[fFactMeaning] = f.meaning.Fact
		}
	}
	situateMeanings(finalists)
	for _, f := range finalists {
		f.rank = f.features.score()
	}
	return finalists
}

// estimateMeanings stands in for the vectors that do not exist yet. The cosine between blends of words follows the
// cosine between sentence vectors closely, once it is shifted by their mean difference among the other finalists.
func estimateMeanings(finalists []*finalist) {
	var shift, n float32
	for _, f := range finalists {
		if f.meaning.Embedded {
			shift, n = shift+f.meaning.Cosine-f.gist, n+1
		}
	}
	for _, f := range finalists {
		if !f.meaning.Embedded {
			cosine := f.gist + ratio(shift, n)
			f.meaning = Meaning{Cosine: cosine, Fact: cosine}
		}
	}
}

// confidence is the chance that a document is relevant, from measures that do not depend on its rivals.
// Its curve was fitted to questions put to their own memories and to other people's.
func (c *corpus) confidence(f *finalist) float32 {
	// To a model, all texts in a script that it barely knows look alike, and so do all identifiers.
	trust := float32(1)
	for _, t := range c.terms {
		trust -= t.share * truth(t.vector == nil) / 2
	}
	// Some embedders put all texts close together, so a cosine counts only a little beyond what the words bear out.
	cosine := max(0, min(f.meaning.Cosine, f.gist+0.3))
	evidence := 2*f.cover + 3.5*f.sentence + 8*trust*cosine + 2*f.features[fDate] + f.features[fSpeaker]/2 - 4.9
	return 1 / (1 + exp(-evidence))
}

// why names what added most to the rank.
func (f *finalist) why() string {
	type reason struct {
		name string
		gain float32
	}
	gains := make([]reason, 0, featureCount)
	for i, name := range reasons {
		gain := f.features[i] * weights[i]
		if name == "" || gain == 0 {
			continue
		}
		if at := slices.IndexFunc(gains, func(r reason) bool { return r.name == name }); at >= 0 {
			gains[at].gain += gain
		} else {
			gains = append(gains, reason{name, gain})
		}
	}
	slices.SortStableFunc(gains, func(a, b reason) int { return cmp.Compare(b.gain, a.gain) })
	var names []string
	for _, r := range gains[:min(mostReasons, len(gains))] {
		if r.gain >= leastReason {
			names = append(names, r.name)
		}
	}
	return cmp.Or(strings.Join(names, ", "), "weak match")
}

// Linked scores a statement that was reached through an entity which the hit via names. The score compares with
// those of Finish. It never exceeds via's, and nears it as the statement matches the part of the query that via does not.
func (s *Search) Linked(source int, doc int32, via Hit) Hit {
	hit := Hit{Source: source, Doc: doc, Why: "linked through an entity"}
	c := s.corpus(item.Statement)
	e := c.find(source, doc)
	if e == nil {
		return hit
	}
	from := s.find(via)
	var open, closed float32
	for i, t := range c.terms {
		var matched float32
		if from != nil {
			matched = from.strengths[i]
		}
		open, closed = open+t.share*(1-matched), closed+t.share*max(0, e.strengths[i]-matched)
	}
	hit.Score = via.Score * float64(linkShare+(0.99-linkShare)*sqrt(ratio(closed, open)))
	return hit
}
