package e2e

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/lore/lore/schemas"
)

func said(id, text string) []schemas.NewTurn {
	return []schemas.NewTurn{{ID: id, Role: schemas.UserRole, Text: text}}
}

func turnTexts(turns []schemas.Turn) []string {
	return each(turns, func(t schemas.Turn) string { return t.Text })
}

func TestAWriteIsSearchableWhenItReturns(t *testing.T) {
	onEachBackend(t, func(t *testing.T, space caller) {
		for n := range 10 {
			id := fmt.Sprint("t", n)
			space.remember(schemas.RememberRequest{Session: "s", Turns: said(id, fmt.Sprintf("Order KX-%d is for the boiler.", 7100+n))})
			assert.Equal(t, id, space.recall(fmt.Sprint("KX-", 7100+n), schemas.TurnKind)[0].ID)
		}
	})
}

func TestTwinsAtOnceAreStoredOnce(t *testing.T) {
	onEachBackend(t, func(t *testing.T, space caller) {
		for name, request := range map[string]schemas.RememberRequest{
			"by turn id":    {Session: "a", Turns: said("t1", "My desk is by the window.")},
			"by position":   {Session: "b", Turns: said("", "My desk is by the window."), Transcript: true},
			"by request id": {Session: "c", Turns: said("", "My desk is by the window."), Caller: schemas.Caller{RequestID: "r1"}},
		} {
			var writers errgroup.Group
			var stored atomic.Int64
			ids := make([]string, 12)
			for n := range ids {
				writers.Go(func() error {
					reply, err := try[schemas.RememberReply](space, "POST /v1/turns", request)
					stored.Add(int64(reply.Stored))
					ids[n] = strings.Join(reply.IDs, ",")
					return err
				})
			}
			require.NoError(t, writers.Wait())
			turns := space.turns(request.Session)
			require.Len(t, turns, 1, name)
			assert.Subset(t, []string{turns[0].ID}, ids, name)
			if request.RequestID == "" { // Otherwise every twin gets the first reply.
				assert.EqualValues(t, 1, stored.Load(), name)
			}
		}
	})
}

func TestAConflictStoresNothing(t *testing.T) {
	space := newSpace(t)
	space.remember(schemas.RememberRequest{Session: "s", Turns: said("t1", "First."), Caller: schemas.Caller{RequestID: "r"}})
	for _, request := range []schemas.RememberRequest{
		{Turns: append(said("t2", "New."), said("t1", "Changed.")...)},
		{Turns: append(said("t2", "New."), said("t2", "Other.")...)},
		{Turns: append(said("", "Changed."), said("", "New.")...), Transcript: true},
		{Turns: said("t2", "New."), Caller: schemas.Caller{RequestID: "r"}},
	} {
		request.Session = "s"
		refused(space, schemas.Conflict, "POST /v1/turns", request)
	}
	assert.Equal(t, []string{"First."}, turnTexts(space.turns("s")))
}

func TestTextAndOffsetsComeBackAsGiven(t *testing.T) {
	onEachBackend(t, func(t *testing.T, space caller) {
		text, at := "'; DROP TABLE turns; -- <b>🦆</b> $1 \\ \u202e", "2026-03-01T09:30:00.25+05:45"
		ana := space.of("a%n_a 🦆")
		ana.remember(schemas.RememberRequest{Session: "s/1?", Turns: []schemas.NewTurn{{Role: schemas.ToolRole, Text: text + "\x00", At: date(at)}}})
		turn := ana.turns("s/1?")[0]
		assert.Equal(t, text+"\uFFFD", turn.Text)
		assert.Equal(t, at, turn.At.Format("2006-01-02T15:04:05.99Z07:00"))
		assert.Empty(t, space.of("a%n_a").turns("s/1?"))
	})
}

func TestListsPageThroughSharedAndOwn(t *testing.T) {
	space := newSpace(t)
	var want []string
	for _, writer := range []caller{space, space.of("ana")} {
		for n := range 5 {
			want = append(want, fmt.Sprint("turn ", n, " of ", writer.User))
			writer.remember(schemas.RememberRequest{Session: fmt.Sprint("s", n%2), Turns: said("", want[len(want)-1])})
		}
	}
	var got []string
	for page := (schemas.PageRequest{Limit: 2}); ; {
		reply := must[schemas.TurnsReply](space.of("ana"), "GET /v1/turns", schemas.SessionPageRequest{PageRequest: page})
		if got = append(got, turnTexts(reply.Turns)...); reply.Next == nil {
			break
		}
		page.Cursor = *reply.Next
	}
	assert.Equal(t, want, got)
	sessions := must[schemas.SessionsReply](space.of("ana"), "GET /v1/sessions", wholePage).Sessions
	assert.Equal(t, []int{3, 2, 3, 2}, each(sessions, func(s schemas.Session) int { return s.Turns }))
	assert.Equal(t, []schemas.User{{ID: "ana"}}, must[schemas.UsersReply](space, "GET /v1/users", wholePage).Users)
	assert.Contains(t, refused(space, schemas.Invalid, "GET /v1/turns", schemas.PageRequest{Cursor: "nonsense"}), `"nonsense"`)
}
