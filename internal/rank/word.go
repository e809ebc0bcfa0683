package rank

import (
	"math"
	"strings"

	"github.com/lore/lore/internal/simd"
	"github.com/lore/lore/internal/terms"
)

const (
	// longestWord is the length past which a run of letters is an identifier, with no meaning to look up.
	longestWord = 24
	// Two words match from the cosine unrelated upwards, and all but fully from the cosine synonymous.
	unrelated, synonymous = 0.25, 0.8
)

// word is all that ranking knows of one folded word. It is immutable, and shared between indexes.
type word struct {
	id, stem uint64
	// vector times scale has unit length. Numbers, identifiers and other scripts have none, and only match exactly.
	vector []int8
	scale  float32
	cues   cue
	stop   bool
	// proper is set on a query's own copy of a word that it writes as a name.
	proper bool
}

// word returns the shared record of a folded word, and whether this call had to make it.
func (r *Ranker) word(text string) (w *word, made bool) {
	id := r.hash(text)
	// Peek takes only a read lock. A common word is then evicted in its turn, and made again at once.
	if w, ok := r.words.Peek(id); ok {
		return w, false
	}
	w = &word{
		id:   id,
		stem: r.hash(terms.Stem(text)),
		cues: cuesOf(text),
		stop: terms.IsStop(text),
	}
	plain := len(text) <= longestWord && !strings.ContainsFunc(text, func(c rune) bool { return c < 'a' || c > 'z' })
	if plain && !w.stop && r.lexicon != nil {
		w.vector, w.scale = quantise(r.lexicon.WordVector(text))
	}
	r.words.Add(id, w)
	return w, true
}

func quantise(v []float32) ([]int8, float32) {
	var peak float32
	for _, x := range v {
		peak = max(peak, x, -x)
	}
	if peak == 0 {
		return nil, 0
	}
	q := make([]int8, len(v))
	for i, x := range v {
		q[i] = int8(math.RoundToEven(float64(x * 127 / peak)))
	}
	return q, 1 / sqrt(float32(simd.Dot8(q, q)))
}

func (w *word) cosine(other *word) float32 {
	if w.vector == nil || other.vector == nil {
		return 0
	}
	return float32(simd.Dot8(w.vector, other.vector)) * w.scale * other.scale
}

// closeness turns the cosine of two words into the strength of their match, which stays below the 1 of a shared stem.
func closeness(cosine float32) float32 {
	return max(0, min(0.99, (cosine-unrelated)/(synonymous-unrelated)))
}

// likeness is how well another word of that cosine stands for this one of a query. Names that sound alike are different things.
func (w *word) likeness(cosine float32) float32 {
	if w.proper {
		return closeness(cosine) / 2
	}
	return closeness(cosine)
}

// blend is a weighted sum of word vectors: the gist of a text.
type blend []float32

func (b *blend) add(w *word, weight float32) {
	if len(*b) < len(w.vector) {
		*b = make(blend, len(w.vector))
	}
	sum, weight := (*b)[:len(w.vector)], weight*w.scale
	for i, x := range w.vector {
		sum[i] += float32(x) * weight
	}
}

// inverseLength returns the factor that gives the blend unit length, or 0 if it is empty.
func (b blend) inverseLength() float32 {
	var squares float32
	for _, x := range b {
		squares += x * x
	}
	return ratio(1, sqrt(squares))
}
