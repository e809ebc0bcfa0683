package schemas_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/schemas"
)

func TestBadRequestsNameTheirCause(t *testing.T) {
	const turn = `"turns": [{"role": "user", "text": "Hi"}]`
	for body, want := range map[string]string{
		`{"session": "s", "turns": [{"role": "user", "text": "Hi", "at": "soon"}]}`:                `turns.at must be an RFC 3339 time`,
		`{"session": "s", "turns": [{"role": "user", "text": "Hi", "at": "2026-03-01T09:30:00"}]}`: `"2026-03-01T09:30:00"`,
		`{"session": "s", "turns": [{"role": "robot", "text": "Hi"}]}`:                             `turns[0].role must be one of`,
		`{"session": "s", "turns": [{"role": "user", "text": " "}]}`:                               `turns[0].text is required`,
		`{"session": 7}`:   `session must be a string, not number`,
		`{"session": "s"}`: `turns is required`,
		`{"session": "s", "scope": {"audiance": ["agent:a"]}, ` + turn + `}`: `unknown field "audiance"`,
		`{"session": "s", "scope": {"audience": []}, ` + turn + `}`:          `scope.audience is empty`,
		`{"session": "s", "scope": {"audience": ["hr"]}, ` + turn + `}`:      `not "hr"`,
		`{"session": "s", "scope": {"priority": 101}, ` + turn + `}`:         `scope.priority must be from 0 to 100, not 101`,
		`{"session": "\ud800", ` + turn + `}`:                                `invalid Unicode`,
		`{"session": "` + strings.Repeat("é", 129) + `", ` + turn + `}`:      `258 bytes long; the limit is 256`,
		`{"session": "s", ` + turn + `} {}`:                                  `there is more`,
		"{\"session\": \"\xff\"}":                                            `not valid UTF-8`,
	} {
		var request schemas.RememberRequest
		err := schemas.Decode([]byte(body), &request)
		if err == nil {
			err = request.Validate()
		}
		require.ErrorContains(t, err, want, body)
		assert.Equal(t, schemas.Invalid, schemas.CodeOf(err), body)
	}
}

func TestAnErrorNamesAFieldAsTheJSONDoes(t *testing.T) {
	err := schemas.Decode([]byte(`{"user": 7}`), &schemas.RecallRequest{})
	assert.EqualError(t, err, "user must be a string, not number")
}

func TestARecordOfAnExportIsOneThing(t *testing.T) {
	record := schemas.Record{End: &schemas.ExportEnd{}}
	require.NoError(t, schemas.CheckRecord("records[0]", record))
	record.Turn = &schemas.ExportedTurn{}
	assert.ErrorContains(t, schemas.CheckRecord("records[0]", record), "holds 2")
}

func TestTimesKeepTheirOffset(t *testing.T) {
	for given, want := range map[string]string{
		`"2026-03-01"`:                   `"2026-03-01T00:00:00Z"`,
		`"2026-03-01t09:30:00.25-03:30"`: `"2026-03-01T09:30:00.25-03:30"`,
		`null`:                           `null`,
	} {
		var at schemas.Time
		require.NoError(t, json.Unmarshal([]byte(given), &at))
		got, err := json.Marshal(at)
		require.NoError(t, err)
		assert.Equal(t, want, string(got))
	}
}

func TestTheWorkflowIDIsTheDocumentedHash(t *testing.T) {
	// printf 'default\0ana\0chat-1' | sha256sum
	assert.Equal(t, "session-f01f63403c1e059f2299611c8795e8e9", schemas.SessionKey{User: "ana", Session: "chat-1"}.WorkflowID())
}

func TestOnlyValuesCountTowardsTheirLimit(t *testing.T) {
	var request schemas.RememberRequest
	err := schemas.Decode([]byte(`{"session": "\\", "turns": [`+strings.Repeat("0,", schemas.MaxJSONValues)+`0]}`), &request)
	assert.Equal(t, schemas.TooLarge, schemas.CodeOf(err))
	assert.Empty(t, request.Turns)
	require.NoError(t, schemas.Decode([]byte(`{"session": "\"`+strings.Repeat("[{,", schemas.MaxJSONValues)+`"}`), &request))
}
