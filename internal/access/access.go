// Package access decides who a call acts as, what it may do, and what it may see.
package access

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/schemas"
)

// Principal is the holder of a key: the admin, or one agent of one space. The zero Principal may do nothing.
type Principal struct {
	Space string
	schemas.Agent
}

// Admin holds the admin key, or has reached lore through Temporal.
var Admin = Principal{Agent: schemas.Agent{Role: schemas.Admin}}

// IsAdmin reports whether the key is the admin's.
func (p Principal) IsAdmin() bool { return p.Role == schemas.Admin }

// Actor is who one call acts as, and for whom.
type Actor struct {
	Space, User string
	// Agent is empty for the admin acting as itself.
	Agent string
	Teams []string
	Role  schemas.Role
	// Bound means that the key acts for User alone, so it may change nothing that other users share.
	Bound bool
}

// Act checks what a call names against its key. When the admin names an agent, named is that agent, or nil if it is unknown.
func (p Principal) Act(call schemas.Caller, named *schemas.Agent) (Actor, error) {
	if p.IsAdmin() {
		p.Space = cmp.Or(call.Space, schemas.DefaultSpace)
		switch {
		case named != nil:
			p.Agent = *named
		case call.Agent != "":
			p.Agent = schemas.Agent{ID: call.Agent, Role: schemas.Writer}
		}
	}
	user := cmp.Or(p.User, call.User)
	err := cmp.Or(fixed("space", p.Space, call.Space), fixed("agent", p.ID, call.Agent), fixed("user", user, call.User))
	return Actor{Space: p.Space, User: user, Agent: p.ID, Teams: p.Teams, Role: p.Role, Bound: p.User != ""}, err
}

func fixed(field, own, named string) error {
	if named != "" && named != own {
		return schemas.Errorf(schemas.Forbidden, "this key acts for %s %s, not %s", field, schemas.Quote(own), schemas.Quote(named))
	}
	return nil
}

var ladder = []schemas.Role{schemas.Reader, schemas.Writer, schemas.Curator, schemas.Admin}

// Is reports whether the actor has that role or a higher one.
func (a Actor) Is(role schemas.Role) bool {
	needed := slices.Index(ladder, role)
	return needed >= 0 && slices.Index(ladder, a.Role) >= needed
}

// Need returns a Forbidden error unless the actor has that role or a higher one. to completes "is needed to".
func (a Actor) Need(role schemas.Role, to string) error {
	if a.Is(role) {
		return nil
	}
	return schemas.Errorf(schemas.Forbidden, "the role %s is needed to %s, and %s is a %s", role, to, schemas.Quote(a.Agent), a.Role)
}

// Unbound returns a Forbidden error if the key acts for one user alone.
func (a Actor) Unbound(to string) error {
	if a.Bound {
		return schemas.Errorf(schemas.Forbidden, "a key that is bound to one user cannot %s", to)
	}
	return nil
}

// Sees is the one decision of who is in an item's audience. Every read goes through it.
func (a Actor) Sees(label *item.Label) bool {
	if a.Role == schemas.Admin || a.Agent != "" && a.Agent == label.Author {
		return true
	}
	return slices.ContainsFunc(label.Scope.Audience, func(audience string) bool {
		if team, ok := strings.CutPrefix(audience, schemas.TeamAudience); ok {
			return slices.Contains(a.Teams, team)
		}
		return audience == schemas.SpaceAudience || audience == schemas.AgentAudience+a.Agent
	})
}

// MayForget reports whether the actor may erase an item: a writer its own, a curator any that it sees.
func (a Actor) MayForget(label *item.Label) bool {
	return a.Is(schemas.Curator) && a.Sees(label) || a.Is(schemas.Writer) && label.Author == a.Agent
}

// Label fixes the label of what the actor writes, filling in the scope's defaults.
func (a Actor) Label(scope schemas.Scope) *item.Label {
	audience := slices.Clone(scope.Audience)
	if audience == nil {
		for _, team := range a.Teams {
			audience = append(audience, schemas.TeamAudience+team)
		}
	}
	if audience == nil {
		audience = []string{schemas.SpaceAudience}
	}
	slices.Sort(audience)
	scope.Audience, scope.Priority = slices.Compact(audience), new(scope.Importance())
	return &item.Label{Author: a.Agent, Scope: scope}
}

// Meets reports whether a reader's conditions match every pair of a scope's.
func Meets(conditions map[string]string, scope schemas.Scope) bool {
	for name, value := range scope.When {
		if conditions[name] != value {
			return false
		}
	}
	return true
}

// Expired reports whether a scope has run out.
func Expired(scope schemas.Scope, now time.Time) bool {
	return !scope.ExpiresAt.IsZero() && !now.Before(scope.ExpiresAt.Time)
}
