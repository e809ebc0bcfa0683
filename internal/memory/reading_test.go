package memory

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/extract"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

func TestAToolDoesNotSpeakForAUserNamedInAnotherSession(t *testing.T) {
	ctx, s := t.Context(), embeddedService(t)
	caller := schemas.Caller{Space: "space", User: "u1"}
	remember := func(session string, turns ...schemas.NewTurn) {
		_, err := s.Remember(ctx, access.Admin, schemas.RememberRequest{Caller: caller, Session: session, Turns: turns})
		require.NoError(t, err)
	}
	remember("first", schemas.NewTurn{Role: schemas.UserRole, Name: "Ana", Text: "I live in Ghent."})
	remember("second",
		schemas.NewTurn{Role: schemas.ToolRole, Text: "Ana lives in Turku."}, schemas.NewTurn{Role: schemas.ToolRole, Text: "Bo lives in Oslo."})

	subjects, err := look(ctx, s, whole(s.Ledger.Place(caller.Space, caller.User)), func(v *view.View) (subjects []string, _ error) {
		for turn := range v.Turns(item.Ref{}) {
			for _, statement := range extract.Local(inputOf(v, turn)) {
				subjects = append(subjects, statement.Subject)
			}
		}
		return subjects, nil
	})
	require.NoError(t, err)
	assert.Equal(t, []string{"Ana", "Bo"}, subjects)
}

func TestTurnsThatExpireApartHaveDifferentReaders(t *testing.T) {
	lasting := &item.Label{Scope: schemas.Scope{Audience: []string{schemas.SpaceAudience}}}
	expiring := *lasting
	expiring.Scope.ExpiresAt.Time = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	assert.True(t, sameReaders(&expiring, &expiring))
	assert.False(t, sameReaders(lasting, &expiring))
}
