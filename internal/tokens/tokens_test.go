package tokens_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tiktoken-go/tokenizer/codec"
	"pgregory.net/rapid"

	"github.com/lore/lore/internal/tokens"
)

func TestCountingByLineEqualsCountingWhole(t *testing.T) {
	whole := codec.NewO200kBase()
	pieces := rapid.SampledFrom([]string{"\n", "\r\n", " ", "\t", "\u00a0", "/", ".", "<", "'s", "word", "Word", "12", "é", "語", "\xff"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 0, 60).Draw(t, "pieces"), "")
		want, err := whole.Count(text)
		require.NoError(t, err)
		require.Equal(t, want, tokens.Count(text))
	})
}

func TestEstimateIsNearTheCount(t *testing.T) {
	for _, text := range []string{
		"The kiln was repaired on Tuesday, and Ana paid 340 euros for the new heating elements.",
		`{"order_id": "W-5521", "items": [{"sku": "KX20", "price": 18.5}], "shipped": "2026-03-02"}`,
		"Печь починили во вторник, и Анна заплатила за новые нагреватели.",
		"窑炉在星期二修好了，安娜付了新加热元件的钱。",
	} {
		assert.InEpsilon(t, tokens.Count(text), tokens.Estimate(text), 0.35, text)
	}
}

func TestWithin(t *testing.T) {
	count, ok := tokens.Within("one two three", 3)
	assert.True(t, ok)
	assert.Equal(t, 3, count)
	_, ok = tokens.Within("one two three", 2)
	assert.False(t, ok)
	_, ok = tokens.Within(strings.Repeat("x", 1<<20), 1000)
	assert.False(t, ok)
}

func BenchmarkCountUnbrokenMebibyte(b *testing.B) {
	for name, unit := range map[string]string{"lower": "x", "upper": "X", "spaces": " ", "ideographs": "語"} {
		b.Run(name, func(b *testing.B) {
			text := strings.Repeat(unit, 1<<20/len(unit))
			for b.Loop() {
				text += unit // A new text each time, so that it is not remembered.
				tokens.Count(text)
			}
		})
	}
}
