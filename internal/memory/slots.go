package memory

import (
	"cmp"
	"context"
	"strings"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/extract"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// policies are a space's, by policyName.
type policies map[string]schemas.Policy

func (s *Service) policies(ctx context.Context, space string) (policies, error) {
	return s.Ledger.Policies(ctx, space)
}

func policyName(attribute string) string { return extract.Key("", attribute) }

func (p policies) of(s *item.Stated) schemas.Policy {
	policy, ok := p[policyName(s.Attribute)]
	if !ok && s.End > 0 {
		policy = p[policyName(extract.Unqualified(s.Attribute))]
	}
	policy.Conflict = cmp.Or(policy.Conflict, schemas.NewestPolicy)
	return policy
}

// guards reports whether a person or an activity must agree before a value of the statement's attribute ends.
func (p policies) guards(s *item.Stated) bool {
	conflict := p.of(s).Conflict
	return conflict == schemas.ReviewPolicy || conflict == schemas.ActivityPolicy
}

// file puts new statements in their slots, as the policies have it. A subject that may be short for several names gets no key.
func (s *Service) file(v *view.View, statements []*item.Stated, policies policies) {
	audiences := map[*item.Label]*view.View{}
	for _, statement := range statements {
		if statement.Keyed && statement.Turn != 0 {
			if audiences[statement.Label] == nil {
				audiences[statement.Label] = v.Through(view.Lens{Actor: audienceOf(v.Place, statement.Label)})
			}
			statement.Keyed = !audiences[statement.Label].Ambiguous(view.NameKey(statement.Subject))
		}
		statement.Keyed = statement.Keyed && policies.of(statement).Conflict != schemas.AllPolicy
		statement.Review = statement.Keyed && policies.guards(statement)
		s.hashStatement(statement)
	}
}

// audienceOf is a reader who sees what a label's teams do, so that what is hidden from them shapes nothing of theirs.
func audienceOf(p ledger.Place, label *item.Label) access.Actor {
	reader := access.Actor{Space: p.Space, User: p.User, Agent: label.Author, Role: schemas.Reader}
	for _, audience := range label.Scope.Audience {
		if team, ok := strings.CutPrefix(audience, schemas.TeamAudience); ok {
			reader.Teams = append(reader.Teams, team)
		}
	}
	return reader
}

// hashStatement sets Slot and Same. A statement with no key has a slot to itself, which only its repeats share.
func (s *Service) hashStatement(statement *item.Stated) {
	statement.Same = s.Ledger.Hash("sense", statement.Sense)
	switch {
	case statement.Keyed:
		statement.Slot = s.slot(statement.Subject, statement.Attribute)
	case statement.Attribute != "":
		statement.Slot = s.Ledger.Hash("slot", extract.Key(statement.Subject, statement.Attribute), statement.Sense)
	default:
		statement.Slot = s.Ledger.Hash("slot", "", statement.Sense)
	}
}

// slot is the slot of a key.
func (s *Service) slot(subject, attribute string) int64 {
	return s.Ledger.Hash("slot", extract.Key(subject, attribute))
}
