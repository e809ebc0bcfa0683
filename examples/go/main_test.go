package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/loretest"
)

func TestTheBookerIsSignalledAndCorrected(t *testing.T) {
	story, err := os.ReadFile("../story.txt")
	require.NoError(t, err)
	var printed strings.Builder
	require.NoError(t, run(t.Context(), loretest.Start(t).Temporal, &printed))
	assert.Equal(t, string(story), printed.String())
}
