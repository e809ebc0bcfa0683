package rank

import (
	"slices"

	"github.com/lore/lore/internal/simd"
)

// sense is what one word of an index means to the query.
type sense struct {
	// gist is the word's product with the blend of the terms.
	gist float32
	// from and to bound its matches in the corpus's list.
	from, to int32
	// name tells that the word names a speaker whom the query names.
	name bool
}

// match says how well a word stands for one term. It takes two bytes, since every word of a memory may match every term.
type match struct {
	term, level uint8
}

// exact is the level of a word that shares the term's stem.
const exact = 128

func (m match) strength() float32 { return float32(m.level) / exact }

// learn works out a word's sense, and returns 1 more than its position in the list.
func (c *corpus) learn(w *word) int32 {
	s := sense{from: int32(len(c.matches)), name: slices.Contains(c.names, w.id)}
	comparable := w.vector != nil && len(c.vectors) > 0
	if comparable {
		simd.Dots8(w.vector, c.vectors, c.dots)
	}
	for i := range c.terms {
		t := &c.terms[i]
		var cosine float32
		if comparable {
			cosine = float32(c.dots[i]) * w.scale * t.scale
			s.gist += cosine * t.share
		}
		if t.stem == w.stem {
			c.matches = append(c.matches, match{uint8(i), exact})
		} else if cosine > unrelated {
			c.matches = append(c.matches, match{uint8(i), uint8(exact * t.likeness(cosine))})
		}
	}
	s.gist, s.to = s.gist*c.gistScale, int32(len(c.matches))
	c.senses = append(c.senses, s)
	return int32(len(c.senses))
}
