package schemas

import "cmp"

// PostWorkflow is POST /v1/board as a workflow.
const PostWorkflow = "Post"

// The sizes of a board.
const (
	// MaxOpenEntries bounds a board's goals, and likewise its subtasks.
	MaxOpenEntries = 200
	// BoardActions is how many actions a board keeps.
	BoardActions = 100
	// TrimmedActions is how many are left after a consolidation.
	TrimmedActions = 50
)

// BoardRequest names a team's board.
type BoardRequest struct {
	Caller
	Team string `json:"team,omitempty" query:"team" doc:"The caller's first by default."`
}

// Validate implements Request.
func (r BoardRequest) Validate() error { return CheckOptionalID("team", r.Team) }

// PostRequest makes one change to a board.
type PostRequest struct {
	BoardRequest
	Session     string   `json:"session,omitempty" doc:"Forgetting this session also takes the entry."`
	Goal        string   `json:"goal,omitempty"`
	Subtask     *Subtask `json:"subtask,omitempty"`
	Observation string   `json:"observation,omitempty" doc:"It takes the place of the agent's last."`
	Action      string   `json:"action,omitempty"`
	Done        string   `json:"done,omitempty" doc:"The id of a goal or subtask to take off the board."`
}

// Subtask is work for one agent.
type Subtask struct {
	Agent string `json:"agent"`
	Text  string `json:"text"`
}

// Validate implements Request.
func (r PostRequest) Validate() error {
	var checks []error
	for field, text := range map[string]string{"goal": r.Goal, "observation": r.Observation, "action": r.Action} {
		if text != "" {
			checks = append(checks, CheckText(field, text, MaxEntryBytes))
		}
	}
	if r.Subtask != nil {
		checks = append(checks, cmp.Or(CheckID("subtask.agent", r.Subtask.Agent), CheckText("subtask.text", r.Subtask.Text, MaxEntryBytes)))
	}
	if r.Done != "" {
		checks = append(checks, CheckID("done", r.Done))
	}
	if len(checks) != 1 {
		return Errorf(Invalid, "give exactly one of goal, subtask, observation, action and done, not %d", len(checks))
	}
	return cmp.Or(r.BoardRequest.Validate(), CheckOptionalID("session", r.Session), checks[0])
}

// Board is a team's working memory. Each list is oldest first.
type Board struct {
	Team         string       `json:"team"`
	Goals        []BoardEntry `json:"goals"`
	Subtasks     []BoardEntry `json:"subtasks"`
	Observations []BoardEntry `json:"observations" doc:"Each agent's latest."`
	Actions      []BoardEntry `json:"actions" doc:"The newest 100."`
}

// BoardEntry is one line of a board.
type BoardEntry struct {
	ID    string `json:"id"`
	Agent string `json:"agent" doc:"Who wrote it, or for a subtask who is to do it."`
	Text  string `json:"text"`
	At    Time   `json:"at"`
}
