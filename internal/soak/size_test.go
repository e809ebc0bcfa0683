//go:build linux

package soak

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/lore/lore/schemas"
)

// memoryCap is what the server may ever have resident in these tests.
const memoryCap = 1536 << 20

// procField returns one of the words that follow a mark in a file of the server's under /proc.
func (s *server) procField(file, mark string, index int) (value int) {
	_, rest, _ := strings.Cut(string(read(s.t, fmt.Sprintf("/proc/%d/%s", s.cmd.Process.Pid, file))), mark)
	_, err := fmt.Sscan(strings.Fields(rest)[index], &value)
	require.NoError(s.t, err)
	return value
}

func (s *server) cpuTime() time.Duration {
	return time.Duration(s.procField("stat", ") ", 11)+s.procField("stat", ") ", 12)) * 10 * time.Millisecond
}

func (s *server) checkMemory() {
	peak := s.procField("status", "VmHWM:", 0) << 10
	s.t.Logf("peak memory %d MiB", peak>>20)
	assert.Less(s.t, peak, memoryCap)
}

// TestHugeTurns takes awkward turns through every step, at the largest size and at a tenth of it, and logs their cost.
func TestHugeTurns(t *testing.T) {
	s, random := newServer(t, t.TempDir()).start(), rand.New(rand.NewPCG(1, 1))
	must[any](s, say("1", "This write warms the server up."))
	s.settle(schemas.DefaultSpace)
	pieces := map[string]func() string{
		"prose": func() string {
			return fmt.Sprintf("Crate %d went to dock %d on Monday. ", random.IntN(1e6), random.IntN(40))
		},
		"no spaces":   func() string { return coin(random, "") },
		"names":       func() string { return coin(random, "A") + " " + coin(random, "B") + ", " },
		"one name":    func() string { return "Ghent " },
		"nested JSON": func() string { return `{"a":[` },
	}
	for _, shape := range slices.Sorted(maps.Keys(pieces)) {
		var costs []time.Duration
		for _, size := range []int{schemas.MaxTurnBytes / 10, schemas.MaxTurnBytes} {
			var text strings.Builder
			for text.WriteString("I live in Ghent. I met "); text.Len() < size; {
				text.WriteString(pieces[shape]())
			}
			before := s.cpuTime()
			s.liveThrough(schemas.Caller{User: fmt.Sprint(shape, size)}, text.String()[:size])
			costs = append(costs, s.cpuTime()-before)
		}
		t.Logf("%s: CPU time %v", shape, costs)
	}
	s.checkMemory()
}

// liveThrough has a user say a text and the assistant repeat it, reads it in every way, and forgets its first fact.
func (s *server) liveThrough(user schemas.Caller, text string) {
	t, reading := s.t, schemas.Reading{Caller: user, Session: "s"}
	turns := []schemas.NewTurn{{ID: "1", Role: schemas.UserRole, Text: text}, {ID: "2", Role: schemas.AssistantRole, Text: text}}
	written := must[schemas.RememberReply](s, post("/v1/turns", schemas.RememberRequest{Caller: user, Session: "s", Turns: turns, Wait: schemas.WaitFacts}))
	require.Zero(t, written.Failed)

	question := text[:schemas.MaxQueryBytes*len(text)/schemas.MaxTurnBytes]
	assert.NotEmpty(t, must[schemas.RecallReply](s, post(recallPath, schemas.RecallRequest{Reading: reading, Query: question})).Hits)
	prompt := must[schemas.ContextReply](s, post("/v1/context", schemas.ContextRequest{Reading: reading, Query: "Where do I live?", Budget: 2000}))
	assert.Contains(t, prompt.Stable+prompt.Fresh, "Ghent")
	assert.LessOrEqual(t, prompt.Tokens, 2000)
	assert.NotEmpty(t, must[schemas.RereadReply](s, post("/v1/reread", schemas.RereadRequest{Reading: reading, Query: "Do I live in Ghent?"})).Passages)
	assert.NotEmpty(t, must[schemas.EntitiesReply](s, get("/v1/entities", "user", user.User, "name", "Ghent", "hops", "4")).Entities)

	facts := must[schemas.FactsReply](s, get("/v1/facts", "user", user.User, "entity", "Ghent")).Facts
	require.NotEmpty(t, facts)
	gone := must[schemas.ForgetReply](s, post("/v1/forget", schemas.ForgetRequest{Caller: user, What: schemas.ForgetFacts, Facts: []string{facts[0].ID}}))
	assert.Equal(t, schemas.ForgetReply{Turns: 2, Facts: 1}, gone)
	s.settle(schemas.DefaultSpace)
}

func TestAFloodOfCostlyBodiesIsRefusedWithinTheCap(t *testing.T) {
	s := newServer(t, t.TempDir()).start()
	list := func(n int) []byte { return []byte(`{"session": "s", "turns": [` + strings.Repeat("{},", n) + "{}]}") }
	var flood errgroup.Group
	for cause, body := range map[string][]byte{
		"values; the limit":  list(schemas.MaxRequestBytes/3 - 100),
		"items; the limit":   list(schemas.MaxJSONValues/2 - 100),
		"exceeded max depth": []byte(strings.Repeat("[", schemas.MaxJSONValues/2)),
		"bytes; the limit":   []byte(`{"session": "s", "turns": [{"role": "user", "text": "` + strings.Repeat("a", schemas.MaxRequestBytes-100) + `"}]}`),
	} {
		for range 24 {
			flood.Go(func() error {
				_, err := s.insist(t.Context(), post("/v1/turns", body))
				assert.ErrorContains(t, err, cause)
				return nil
			})
		}
	}
	must[any](s, say("1", "Small writes go on meanwhile."))
	require.NoError(t, flood.Wait())
	assert.Equal(t, http.StatusRequestEntityTooLarge, s.refuses(post("/v1/turns", list(schemas.MaxTurns))).Status)
	assert.Equal(t, []string{"1"}, s.turnIDs())
	s.checkMemory()
}
