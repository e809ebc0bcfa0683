package schemas

import "cmp"

// Role is what an agent may do. Each includes the one before it.
type Role string

// The roles. Admin belongs to the admin key alone.
const (
	Reader  Role = "reader"
	Writer  Role = "writer"
	Curator Role = "curator"
	Admin   Role = "admin"
)

// Agent is an identity in one space.
type Agent struct {
	ID    string   `json:"id"`
	Teams []string `json:"teams"`
	Role  Role     `json:"role"`
	User  string   `json:"user,omitempty" doc:"The only user for whom its key acts, if it is bound to one."`
}

// AgentRequest makes an agent, or rotates its key. With User, the key acts for that user alone.
// A rotation keeps the teams, role and user that it does not name.
type AgentRequest struct {
	Caller
	ID    string   `json:"id"`
	Teams []string `json:"teams,omitzero" required:"false"`
	Role  Role     `json:"role,omitempty" enum:"reader,writer,curator"`
}

// Validate implements Request.
func (r AgentRequest) Validate() error {
	return cmp.Or(
		CheckID("id", r.ID),
		CheckList("teams", r.Teams, MaxNames, CheckID),
		CheckChoice("role", cmp.Or(r.Role, Writer), Reader, Writer, Curator),
	)
}

// AgentReply holds the key, which lore does not keep.
type AgentReply struct {
	Agent
	Key string `json:"key"`
}

// AgentsReply is a page of agents, by id.
type AgentsReply struct {
	Agents []Agent `json:"agents"`
	Paged
}

// Identity is who a call acts as.
type Identity struct {
	Space string `json:"space"`
	Agent
}
