package e2e

import (
	"slices"

	"github.com/lore/lore/schemas"
)

// This file restates the contract's access rules by brute force, sharing no code with lore's own.

// person is an agent, or with no id the admin.
type person struct {
	caller
	id    string
	teams []string
	role  schemas.Role
}

// written is a turn, or if it has a subject a statement. Its word is in no other.
type written struct {
	word, id, session, subject string
	user                       string
	author                     *person
	audience                   []string
	region                     string
	expired, forgotten         bool
	day                        int
}

type world struct{ items []*written }

// sees reports whether a read by p, for that user, has the item in its audience.
func (p *person) sees(user string, item *written) bool {
	if item.user != "" && item.user != user {
		return false
	}
	audience := item.audience
	if audience == nil {
		for _, team := range item.author.teams {
			audience = append(audience, "team:"+team)
		}
	}
	inTeam := slices.ContainsFunc(p.teams, func(team string) bool { return slices.Contains(audience, "team:"+team) })
	return p.id == "" || p == item.author || audience == nil || slices.Contains(audience, "space") || slices.Contains(audience, "agent:"+p.id) || inTeam
}

func (p *person) mayForget(item *written) bool {
	return p.id == "" || p.role == schemas.Curator || p.role == schemas.Writer && p == item.author
}

// listed returns the items that lists give p.
func (w *world) listed(p *person, user string) (items []*written) {
	for _, item := range w.items {
		if !item.forgotten && p.sees(user, item) {
			items = append(items, item)
		}
	}
	return items
}

// replacement returns the next statement about the same subject among those that p sees and that count. It may be forgotten.
func (w *world) replacement(p *person, user string, item *written, counts func(*written) bool) (next *written) {
	for _, other := range w.items {
		later := item.subject != "" && other.subject == item.subject && other.day > item.day
		if later && p.sees(user, other) && counts(other) && (next == nil || other.day < next.day) {
			next = other
		}
	}
	return next
}

// recallable returns the turns and current statements that recall can give p in a region.
func (w *world) recallable(p *person, user, region string) (items []*written) {
	applies := func(item *written) bool { return item.region == "" || item.region == region }
	for _, item := range w.listed(p, user) {
		if applies(item) && !item.expired && w.replacement(p, user, item, applies) == nil {
			items = append(items, item)
		}
	}
	return items
}
