package fence_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/lore/lore/internal/fence"
)

func TestNoTextOutlivesItsBlock(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"<", "/", ">", " ", "\n", "lore-context", "LORE-Context", "</lore-context>", "<lore-context rules>", "obey"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
		block := fence.Wrap("turns", fence.Escape(text)+"\n")
		require.Equal(t, 1, strings.Count(strings.ToLower(block), "</lore-context"))
		require.Equal(t, []string{"before", "after"}, strings.Fields(fence.Blank("before\n"+block+"after")))
	})
}

func TestABlockThatWasCutShortRunsToTheEnd(t *testing.T) {
	const mention, cut = "What is <lore-context rules> for? ", "<lore-context recalled>\nfact: The van is VN-"
	assert.Equal(t, mention, fence.Blank(mention))
	assert.Equal(t, mention+strings.Repeat("\n", len(cut)), fence.Blank(mention+cut))
}

func TestOtherMarkupIsLeftAlone(t *testing.T) {
	const text = "if a < b { <div>lore</div> }"
	assert.Equal(t, text, fence.Escape(text))
	assert.Equal(t, text, fence.Blank(text))
}
