package rank

import (
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/item"
)

// spelling is a lexicon in which words are close when they share pairs of letters.
type spelling struct{}

func (spelling) WordVector(word string) []float32 {
	v := make([]float32, 64)
	for i := 1; i < len(word); i++ {
		addNoise(v, word[i-1:i+1], 1)
	}
	return v
}

// addNoise adds to v a random vector that depends only on seed.
func addNoise(v []float32, seed string, weight float32) {
	random := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(seed))), 0))
	for i := range v {
		v[i] += weight * float32(random.NormFloat64())
	}
}

var chatter = strings.Fields(`paint painted painting painter pain rain train trains training brain grain garden gardens
	pardon harden warden I my you when yesterday March 2026 41 7731 Ada Bo billing ? . the 猫 said`)

func babble(random *rand.Rand, most int) string {
	words := make([]string, random.IntN(most))
	for i := range words {
		words[i] = chatter[random.IntN(1+random.IntN(len(chatter)))]
	}
	return strings.Join(words, " ")
}

// TestAReaderSeesWhatAnIndexOfTheirOwnWouldShow compares whole results, scores included, at sizes on both sides of
// each threshold.
func TestAReaderSeesWhatAnIndexOfTheirOwnWouldShow(t *testing.T) {
	ranker := New(spelling{})
	kinds := []item.Kind{item.Turn, item.Turn, item.Statement, item.Statement}
	for seed := range 60 {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		size := []int{4, 40, 400}[seed%3]
		if seed%20 == 0 {
			size = 12000
		}
		var shared, own []Source
		var sharedIDs [][]int32
		for _, kind := range kinds {
			all, mine, ids := twinIndexes(ranker, random, kind, size)
			shared, own, sharedIDs = append(shared, all), append(own, mine), append(sharedIDs, ids)
		}
		for range 8 {
			query := babble(random, 7) + []string{"", " Ada", " Bo yesterday", " Cy"}[random.IntN(4)]
			want := everything(ranker, query, own)
			for i, h := range want.hits {
				want.hits[i].Doc = sharedIDs[h.Source][h.Doc]
			}
			require.Equal(t, want, everything(ranker, query, shared), "seed %d: %s", seed, query)
		}
	}
}

// twinIndexes returns an index with hidden documents, one without them, and the first's id for each of the second's.
func twinIndexes(r *Ranker, random *rand.Rand, kind item.Kind, size int) (all, mine Source, ids []int32) {
	size = size/2 + random.IntN(size/2)
	all = Source{r.NewIndex(kind), []bool{true, random.IntN(2) == 0, false, true}, int32(size - random.IntN(size/2))}
	mine = Source{Index: r.NewIndex(kind), Visible: all.Visible}
	for range size {
		d := Doc{
			Text: babble(random, 12), Role: []string{"user", "assistant", ""}[random.IntN(3)],
			Speaker: []string{"", "Ada", "Bo Ek", "billing"}[random.IntN(4)], Label: random.Int32N(5),
			Session: random.Int64N(int64(size/6 + 1)), At: today.AddDate(0, 0, -random.IntN(200)),
		}
		if kind == item.Statement {
			d.Topics = strings.Fields(babble(random, 3))
		}
		if d.Label == 2 {
			d.Speaker = "Cy"
		}
		if id := all.Index.Add(d); id < all.Until && d.Text != "" && d.Label < 4 && all.Visible[d.Label] {
			mine.Until, ids = mine.Index.Add(d)+1, append(ids, id)
		}
	}
	return all, mine, ids
}

type outcome struct {
	hits      []Hit
	dense     string
	relevance float64
}

func everything(r *Ranker, query string, sources []Source) outcome {
	s := r.Search(query, today, sources)
	hits := r.Similar(query, sources, 5)
	for _, kind := range []item.Kind{item.Turn, item.Statement} {
		candidates := s.Candidates(kind, 20, nil)
		final := s.Finish(kind, candidates, nil)
		hits = slices.Concat(hits, candidates, final)
		if kind == item.Statement && len(final) > 1 {
			hits = append(hits, s.Linked(final[1].Source, final[1].Doc, final[0]))
		}
	}
	return outcome{hits, s.DenseText(), s.Relevance("Ada painted the garden")}
}
