package bert

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/model/bert/kernel"
)

var openOnce = sync.OnceValues(func() (*Model, error) { return Open(context.Background(), "", nil) })

func shared(t testing.TB) *Model {
	m, err := openOnce()
	require.NoError(t, err)
	return m
}

// reference is a case that testdata/reference.py wrote.
type reference struct {
	Text   string
	IDs    []int32
	Vector []byte
}

func references(t testing.TB) (cases []reference, texts []string) {
	data, err := os.ReadFile("testdata/reference.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &cases))
	for _, c := range cases {
		texts = append(texts, c.Text)
	}
	return cases, texts
}

func embed(t testing.TB, m *Model, texts ...string) [][]float32 {
	vectors, err := m.Embed(t.Context(), texts)
	require.NoError(t, err)
	require.Len(t, vectors, len(texts))
	return vectors
}

func dot(a, b []float32) (sum float32) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

func TestTokensMatchTheReference(t *testing.T) {
	cases, _ := references(t)
	for _, c := range cases {
		assert.Equal(t, c.IDs[1:len(c.IDs)-1], shared(t).vocabulary.Append([]int32{}, c.Text, MaxTokens-2), c.Text)
	}
}

func TestEveryKernelSetMatchesTheFloatModel(t *testing.T) {
	cases, texts := references(t)
	fastest := embed(t, shared(t), texts...)
	for _, kernels := range kernel.Supported() {
		t.Run(kernels.Name, func(t *testing.T) {
			for i, got := range embed(t, newModel(shared(t).vocabulary, shared(t).weights, kernels), texts...) {
				want := make([]float32, Dimensions)
				_, err := binary.Decode(cases[i].Vector, binary.LittleEndian, want)
				require.NoError(t, err)
				t.Logf("%3d tokens: cosine %.4f", len(cases[i].IDs), dot(got, want))
				least := float32(0.994)
				if texts[i] == "" {
					least = 0.985 // Only the two marks are left, and their outliers round worst.
				}
				assert.Greater(t, dot(got, want), least, texts[i])
				assert.Greater(t, dot(got, fastest[i]), least, texts[i])
				assert.InDelta(t, 1, dot(got, got), 1e-5)
			}
		})
	}
}

func TestAVectorDependsOnlyOnItsText(t *testing.T) {
	m := shared(t)
	_, texts := references(t)
	alone := map[string][]float32{}
	for _, text := range texts {
		alone[text] = embed(t, newModel(m.vocabulary, m.weights, kernel.Supported()[0]), text)[0]
	}
	var group sync.WaitGroup
	for shift := range 4 {
		group.Go(func() {
			batch := slices.Concat(texts[shift:], texts[:shift])
			vectors, err := m.Embed(t.Context(), batch)
			if assert.NoError(t, err) {
				for i, text := range batch {
					assert.Equal(t, alone[text], vectors[i], text)
				}
			}
		})
	}
	group.Wait()
}

func TestEmbedCutsALongText(t *testing.T) {
	head := strings.Repeat("tide ", MaxTokens-2)
	vectors := embed(t, shared(t), head, head+strings.Repeat("ledger ", 1<<17), head[len("tide "):]+"ledger")
	assert.Equal(t, vectors[0], vectors[1])
	assert.NotEqual(t, vectors[0], vectors[2])
}

func TestEmbedStopsWhenCancelled(t *testing.T) {
	m := shared(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := m.Embed(ctx, []string{"tide"})
	require.ErrorIs(t, err, context.Canceled)
	assert.Empty(t, embed(t, m))
}

// The cosines come from the same table built in float32 with ONNX Runtime and numpy.
func TestWordVectorsMatchTheFloatTable(t *testing.T) {
	m := shared(t)
	for _, c := range []struct {
		a, b   string
		cosine float64
	}{
		{"dog", "puppy", 0.722}, {"dog", "invoice", 0.085},
		{"physician", "doctor", 0.822}, {"physician", "gravel", -0.035},
		{"repainting", "paint", 0.380}, {"kayaking", "canoe", 0.182},
	} {
		a := m.WordVector(c.a)
		require.Len(t, a, WordDimensions)
		assert.InDelta(t, 1, dot(a, a), 1e-5)
		assert.InDelta(t, c.cosine, dot(a, m.WordVector(c.b)), 0.05, c)
	}
	assert.Equal(t, m.WordVector("cafe"), m.WordVector("CAFÉ"))
	assert.Equal(t, m.WordVector("🙂"), m.WordVector(""))
}

func BenchmarkEmbed(b *testing.B) {
	for _, kernels := range kernel.Supported() {
		m := newModel(shared(b).vocabulary, shared(b).weights, kernels)
		for _, size := range []struct{ tokens, texts int }{{16, 1}, {40, 1}, {40, 30}, {MaxTokens, 1}} {
			texts := slices.Repeat([]string{strings.Repeat("tide ", size.tokens-2)}, size.texts)
			b.Run(fmt.Sprintf("%s/tokens=%d/texts=%d", kernels.Name, size.tokens, size.texts), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if _, err := m.Embed(b.Context(), texts); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*size.texts), "ms/text")
			})
		}
	}
}

func BenchmarkWordVector(b *testing.B) {
	m := shared(b)
	for b.Loop() {
		m.WordVector("kayaking")
	}
}
