package schemas

import (
	"crypto/sha256"
	"encoding/hex"
)

// TaskQueue is where lore's workers listen, unless they are told otherwise.
const TaskQueue = "lore"

// The workflows that orchestrators start.
const (
	SessionWorkflow     = "Session"
	RememberWorkflow    = "Remember"
	StateWorkflow       = "State"
	RecallWorkflow      = "Recall"
	ContextWorkflow     = "Context"
	ForgetWorkflow      = "Forget"
	ConsolidateWorkflow = "Consolidate"
)

// The messages that a Session takes.
const (
	RememberUpdate = "remember"
	StatusQuery    = "status"
	CloseSignal    = "close"
	// WakeSignal says that the ledger holds work for the session.
	WakeSignal = "wake"
)

// The names by which operators find lore's work in Temporal.
const (
	NightlySchedule = "lore-nightly"
	SpaceAttribute  = "LoreSpace"
	AgentAttribute  = "LoreAgent"
)

// SessionKey identifies a session, and is the input of its workflow.
type SessionKey struct {
	Space string `json:"space"`
	User  string `json:"user,omitempty"`
	// Session is empty for the workflow that looks after facts which were stated outside any session.
	Session string `json:"session"`
}

// WorkflowID is "session-" and the first 32 hex digits of the SHA-256 of space, user and session, joined by NUL bytes.
// Ids cannot hold NUL, so no two sessions share an input.
func (k SessionKey) WorkflowID() string {
	if k.Space == "" {
		k.Space = DefaultSpace
	}
	sum := sha256.Sum256([]byte(k.Space + "\x00" + k.User + "\x00" + k.Session))
	return "session-" + hex.EncodeToString(sum[:16])
}
