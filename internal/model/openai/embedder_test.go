package openai_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/model/openai"
)

func newEmbedder(t *testing.T, handle http.HandlerFunc) *openai.Embedder {
	embedder, err := openai.NewEmbedder(serve(t, handle))
	require.NoError(t, err)
	return embedder
}

// byLength embeds a text as (its bytes, 1), last text first. It rejects what real servers do.
func byLength(longest int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Input []string }
		if json.NewDecoder(r.Body).Decode(&request) != nil || len(request.Input) == 0 || len(request.Input) > 32 {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		var data []string
		for i, text := range request.Input {
			if text == "" || len(text) > longest {
				w.WriteHeader(http.StatusBadRequest)
				return
			}
			data = append([]string{fmt.Sprintf(`{"index":%d,"embedding":[%d,1]}`, i, len(text))}, data...)
		}
		fmt.Fprintf(w, `{"data":[%s]}`, strings.Join(data, ","))
	}
}

func TestEmbedReturnsUnitVectorsInOrder(t *testing.T) {
	texts := make([]string, 70)
	for i := range texts {
		texts[i] = strings.Repeat("a", i+1)
	}

	vectors, err := newEmbedder(t, byLength(100)).Embed(t.Context(), texts)

	require.NoError(t, err)
	require.Len(t, vectors, len(texts))
	for i, v := range vectors {
		assert.InDelta(t, i+1, v[0]/v[1], 0.01)
		assert.InDelta(t, 1, v[0]*v[0]+v[1]*v[1], 1e-5)
	}
}

func TestEmbedTakesAnyText(t *testing.T) {
	for longest, want := range map[int]int{1 << 20: 7998, 2500: 1998} { // cut between letters of three bytes
		vectors, err := newEmbedder(t, byLength(longest)).Embed(t.Context(), []string{strings.Repeat("語", 1<<18), "", " \n", "\xff"})

		require.NoError(t, err)
		require.Len(t, vectors, 4)
		assert.InDelta(t, want, vectors[0][0]/vectors[0][1], 0.1)
	}
	_, err := newEmbedder(t, byLength(10)).Embed(t.Context(), []string{strings.Repeat("a", 9000)})
	assert.True(t, failureOf(t, err).Permanent)

	none, err := newEmbedder(t, byLength(10)).Embed(t.Context(), nil)
	require.NoError(t, err)
	assert.Empty(t, none)
}

func TestEmbedRejectsMalformedVectors(t *testing.T) {
	const first = `{"index":0,"embedding":[1,2]}`
	for data, cause := range map[string]string{
		first:                                      "one vector for each text",
		first + "," + first:                        "numbered",
		first + `,{"index":2,"embedding":[]}`:      "numbered",
		first + `,{"index":1,"embedding":[0,0]}`:   "no direction",
		first + `,{"index":1,"embedding":[1,2,3]}`: "3 dimensions after one of 2",
	} {
		embedder := newEmbedder(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, `{"data":[%s]}`, data) })
		_, err := embedder.Embed(t.Context(), []string{"a", "b"})
		assert.ErrorContains(t, err, cause)
	}
}
