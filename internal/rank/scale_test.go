package rank

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/lore/lore/internal/item"
)

// families is a lexicon for invented words, which are close when they start with the same two syllables, and
// faintly alike when they share the first.
type families struct{}

func (families) WordVector(word string) []float32 {
	v := make([]float32, 256)
	addNoise(v, word[:min(2, len(word))], 0.5)
	addNoise(v, word[:min(4, len(word))], 0.6)
	addNoise(v, word+".", 0.65)
	return v
}

// talk invents conversations. Words follow Zipf's law, and each session returns to a few words of its own.
type talk struct {
	random *rand.Rand
	zipf   *rand.Zipf
	topic  [6]string
	turns  int
}

func newTalk() *talk {
	random := rand.New(rand.NewPCG(1, 2))
	return &talk{random: random, zipf: rand.NewZipf(random, 1.2, 20, 30000)}
}

func (t *talk) word() string {
	const consonants, vowels = "bdfgklmnprstvz", "aeiou"
	var word []byte
	for n := t.zipf.Uint64()*7919%343000 + 70; n > 0; n /= 70 {
		word = append(word, consonants[n%14], vowels[n/14%5])
	}
	return string(word) + "k"
}

func (t *talk) next() Doc {
	const sessionTurns = 20
	if t.turns%sessionTurns == 0 {
		for i := range t.topic {
			t.topic[i] = t.word()
		}
	}
	words := []string{"I", t.topic[t.random.IntN(len(t.topic))]}
	for range 4 + t.random.IntN(12) {
		words = append(words, t.word())
	}
	d := Doc{
		Text: strings.Join(words, " ") + []string{".", ".", "?"}[t.random.IntN(3)], Role: "user",
		Speaker: []string{"Ada", "Bo"}[t.turns%2], Session: int64(t.turns / sessionTurns),
		At: today.Add(time.Duration(t.turns-100_000) * 10 * time.Minute),
	}
	t.turns++
	return d
}

// invented returns a memory of n documents, and questions that each take a few words from one of them.
func invented(tb testing.TB, kind item.Kind, n int) (*memory, []string) {
	ranker, t := New(families{}), newTalk()
	m := &memory{t: tb, ranker: ranker, index: ranker.NewIndex(kind)}
	for range n {
		m.add(t.next())
	}
	questions := make([]string, 50)
	for i := range questions {
		d := m.docs[t.random.IntN(n)]
		words := strings.Fields(d.Text)[1:4]
		questions[i] = fmt.Sprintf("What about %s %s%s?", strings.Join(words, " "), t.word(),
			[]string{"", "", " by " + d.Speaker, " in " + d.At.Format("January 2006")}[i%4])
	}
	return m, questions
}

func (m *memory) topTen(question string, e effort) []Hit {
	s := m.search(question)
	s.effort = e
	hits := s.Finish(item.Turn, s.Candidates(item.Turn, 50, nil), nil)
	return hits[:10]
}

// agreement is the share of the top ten from scoring everything that an ordinary search also returns.
func (m *memory) agreement(questions []string) float64 {
	found := 0
	for _, question := range questions {
		hits := m.topTen(question, recallEffort)
		for _, want := range m.topTen(question, effort{whole: math.MaxInt}) {
			if slices.ContainsFunc(hits, func(h Hit) bool { return h.Doc == want.Doc }) {
				found++
			}
		}
	}
	return float64(found) / float64(10*len(questions))
}

func TestALargeMemoryAgreesWithScoringEverything(t *testing.T) {
	m, questions := invented(t, item.Turn, 20_000)
	assert.GreaterOrEqual(t, m.agreement(questions), 0.95)
}

func BenchmarkSearch(b *testing.B) {
	for _, n := range []int{600, 1000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			m, questions := invented(b, item.Turn, n)
			for i := 0; b.Loop(); i++ {
				m.topTen(questions[i%len(questions)], recallEffort)
			}
			b.ReportMetric(100*m.agreement(questions), "%exact")
		})
	}
}

func BenchmarkSimilar(b *testing.B) {
	for _, n := range []int{10, 1000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			m, _ := invented(b, item.Statement, n)
			for i := 0; b.Loop(); i++ {
				m.ranker.Similar(m.docs[i%n].Text, m.sources(), 10)
			}
		})
	}
}

// BenchmarkRebuild indexes a memory of 100 short turns, as a cold read does.
func BenchmarkRebuild(b *testing.B) {
	m, _ := invented(b, item.Turn, 100)
	var ix *Index
	for b.Loop() {
		ix = m.ranker.NewIndex(item.Turn)
		for _, d := range m.docs {
			ix.Add(d)
		}
	}
	b.ReportMetric(float64(ix.Bytes()), "index-bytes")
}
