package schemas

import "cmp"

// Who a turn is from.
const (
	UserRole      = "user"
	AssistantRole = "assistant"
	ToolRole      = "tool"
	SystemRole    = "system"
)

// WaitFacts makes a write wait until its turns are extracted, linked, reconciled and observed.
const WaitFacts = "facts"

// NewTurn is one message or tool result to remember.
type NewTurn struct {
	ID   string `json:"id,omitempty" doc:"Unique in the session. Sending it again with the same text is a duplicate; with other text, a conflict."`
	Role string `json:"role" enum:"user,assistant,tool,system"`
	Name string `json:"name,omitempty" doc:"The speaker or tool."`
	Text string `json:"text"`
	At   Time   `json:"at,omitzero" required:"false" doc:"When it was said. Now by default."`
}

// CheckTurn checks one turn, whose own field name is given.
func CheckTurn(field string, t NewTurn) error {
	return cmp.Or(
		CheckOptionalID(field+".id", t.ID),
		CheckChoice(field+".role", t.Role, UserRole, AssistantRole, ToolRole, SystemRole),
		CheckOptionalID(field+".name", t.Name),
		CheckText(field+".text", t.Text, MaxTurnBytes),
	)
}

// RememberRequest adds turns to a session.
type RememberRequest struct {
	Caller
	Session    string    `json:"session"`
	Turns      []NewTurn `json:"turns"`
	Scope      Scope     `json:"scope,omitzero" required:"false"`
	Transcript bool      `json:"transcript,omitempty" doc:"These are the session's turns from its start, so those without ids match by position."`
	Wait       string    `json:"wait,omitempty" enum:"facts" doc:"Also wait until the turns are extracted, linked, reconciled and observed."`
}

// Validate implements Request.
func (r RememberRequest) Validate() error {
	mostTurns := MaxTurns
	if r.Transcript {
		mostTurns = MaxTranscriptTurns
	}
	return cmp.Or(
		CheckID("session", r.Session),
		CheckGiven("turns", r.Turns),
		CheckList("turns", r.Turns, mostTurns, CheckTurn),
		r.Scope.Validate(),
		CheckChoice("wait", cmp.Or(r.Wait, WaitFacts), WaitFacts),
	)
}

// RememberReply means that the turns are durable and searchable.
type RememberReply struct {
	IDs        []string `json:"ids" doc:"One per turn sent."`
	Stored     int      `json:"stored"`
	Duplicates int      `json:"duplicates"`
	WorkflowID string   `json:"workflow_id"`
	Failed     int      `json:"failed,omitempty" doc:"With wait: turns that are stored and searchable, but whose later steps failed."`
	Outage
}

// Turn is a stored turn.
type Turn struct {
	ID         string `json:"id"`
	Session    string `json:"session"`
	Role       string `json:"role"`
	Name       string `json:"name,omitempty"`
	Text       string `json:"text"`
	At         Time   `json:"at"`
	RecordedAt Time   `json:"recorded_at"`
	Author     string `json:"author"`
	Scope      Scope  `json:"scope"`
}

// SessionPageRequest asks for a page of what one session holds.
type SessionPageRequest struct {
	PageRequest
	Session string `json:"session,omitempty" query:"session" doc:"Without it, every session's."`
}

// Validate implements Request.
func (r SessionPageRequest) Validate() error {
	return cmp.Or(r.PageRequest.Validate(), CheckOptionalID("session", r.Session))
}

// TurnsReply is a page of turns, in the order of writing.
type TurnsReply struct {
	Turns []Turn `json:"turns"`
	Paged
}

// Session sums up the turns of one session that the reader may see.
type Session struct {
	ID         string `json:"id"`
	User       string `json:"user,omitempty"`
	Turns      int    `json:"turns"`
	FirstAt    Time   `json:"first_at"`
	LastAt     Time   `json:"last_at"`
	WorkflowID string `json:"workflow_id"`
}

// SessionsReply is a page of sessions, oldest first.
type SessionsReply struct {
	Sessions []Session `json:"sessions"`
	Paged
}

// User is someone who has memories in the space.
type User struct {
	ID string `json:"id"`
}

// UsersReply is a page of the users of whom the reader may see something.
type UsersReply struct {
	Users []User `json:"users"`
	Paged
}
