package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/schemas"
)

func TestOnlyAFullAnswerIsTimed(t *testing.T) {
	reply := schemas.RecallReply{}
	require.Error(t, answered(reply, nil))
	reply.Hits = make([]schemas.Hit, 1)
	require.NoError(t, answered(reply, nil))
	reply.Degraded = []string{"vectors"}
	assert.ErrorContains(t, answered(reply, nil), "vectors")
}
