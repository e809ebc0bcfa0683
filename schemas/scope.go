package schemas

import (
	"cmp"
	"strings"
)

// The forms of an audience: SpaceAudience alone, the others followed by a name.
const (
	SpaceAudience = "space"
	TeamAudience  = "team:"
	AgentAudience = "agent:"
)

// Scope says who may see a memory, when, and how much it matters. The write fixes it.
type Scope struct {
	Audience  []string          `json:"audience,omitzero" doc:"Each is space, team:NAME or agent:ID. The default is the writer's teams, or space for a writer in none."`
	When      map[string]string `json:"when,omitempty" doc:"Pairs that a reader's conditions must all match."`
	Priority  *int              `json:"priority,omitempty" minimum:"0" maximum:"100" doc:"Among relevant memories the higher fits a budget first. 50 by default."`
	ExpiresAt Time              `json:"expires_at,omitzero" required:"false" doc:"When it stops being recalled."`
}

// Importance is the priority, or its default.
func (s Scope) Importance() int {
	if s.Priority == nil {
		return DefaultPriority
	}
	return *s.Priority
}

// Validate checks a scope. An empty audience is refused, as it could mean nobody or everybody.
func (s Scope) Validate() error {
	if s.Audience != nil && len(s.Audience) == 0 {
		return Errorf(Invalid, "scope.audience is empty: name an audience, or leave the field out for the default")
	}
	return cmp.Or(
		CheckList("scope.audience", s.Audience, MaxNames, checkAudience),
		CheckConditions("scope.when", s.When),
		CheckRange("scope.priority", s.Importance(), 0, 100),
	)
}

func checkAudience(field, audience string) error {
	for _, prefix := range []string{TeamAudience, AgentAudience} {
		if name, ok := strings.CutPrefix(audience, prefix); ok {
			return CheckID("the name in "+field, name)
		}
	}
	if audience != SpaceAudience {
		return Errorf(Invalid, `%s must be "space", "team:NAME" or "agent:ID", not %s`, field, Quote(audience))
	}
	return nil
}
