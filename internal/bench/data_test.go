package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lore/lore/schemas"
)

func TestOnlyAFullAnswerIsTimed(t *testing.T) {
	reply := schemas.RecallReply{}
	assert.Error(t, answered(reply, nil))
	reply.Hits = make([]schemas.Hit, 1)
	assert.NoError(t, answered(reply, nil))
	reply.Degraded = []string{"vectors"}
	assert.ErrorContains(t, answered(reply, nil), "vectors")
}
