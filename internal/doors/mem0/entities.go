package mem0

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/lore/lore/schemas"
)

// sessions returns those of a user's own sessions that came through this door.
func (c *call) sessions(owner string) (names []string, err error) {
	err = eachPage(owner, func(request schemas.PageRequest) (schemas.Paged, error) {
		page, err := c.lore.Sessions(c.ctx, c.key, request)
		if err != nil {
			return schemas.Paged{}, err
		}
		for _, session := range page.Sessions {
			if session.User == owner && strings.HasPrefix(session.ID, mark) {
				names = append(names, session.ID)
			}
		}
		return page.Paged, nil
	})
	return names, err
}

type entity struct {
	ID   string `json:"id"`
	Type string `json:"type"`
	Name string `json:"name"`
}

// entities lists the users, agents, apps and runs that have messages or memories.
func (c *call) entities() (any, error) {
	everything := allOf()
	owners, err := c.owners(everything)
	if err != nil {
		return nil, err
	}
	found := map[entity]bool{}
	for _, owner := range owners {
		sessions, err := c.sessions(owner)
		if err != nil {
			return nil, err
		}
		memories, err := c.memories(owner, schemas.AnyStatus, everything)
		if err != nil {
			return nil, err
		}
		for _, m := range memories {
			sessions = append(append(sessions, owner), m.sessions()...)
		}
		for _, session := range sessions {
			i := idsOf(owner, session)
			for _, field := range entityFields {
				if kind, name := strings.TrimSuffix(field, "_id"), *i.field(field); name != "" {
					found[entity{ID: kind + ":" + name, Type: kind, Name: name}] = true
				}
			}
		}
	}
	results := slices.AppendSeq([]entity{}, maps.Keys(found))
	slices.SortFunc(results, func(a, b entity) int { return cmp.Compare(a.ID, b.ID) })
	return map[string]any{"count": len(results), "next": nil, "previous": nil, "results": results}, nil
}

// deleteEntity is deleteAll for one id, taken literally.
func (c *call) deleteEntity() (any, error) {
	kind := c.request.PathValue("type")
	if !slices.Contains(entityFields, kind+"_id") {
		return nil, refuse("entity type " + schemas.Quote(kind))
	}
	return message{"Deleted the entity"}, c.deleteMatching([]any{map[string]any{kind + "_id": []any{c.request.PathValue("name")}}})
}
