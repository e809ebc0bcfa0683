package mem0

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"github.com/lore/lore/schemas"
)

// lineage is a memory with every value that it replaced or was replaced by, oldest first.
type lineage struct {
	*record
	values []*record
}

// facts returns the ids of a memory's versions, and if linked those of the other memories that it replaced.
func (l lineage) facts(linked bool) (ids []string) {
	for _, r := range l.values[:slices.Index(l.values, l.record)+1] {
		if linked || r.id() == l.id() {
			ids = append(ids, r.fact.ID)
		}
	}
	return ids
}

// find returns the newest version of the memory that has an id. What is hidden gets the same error as what is absent.
func (c *call) find(id string) (lineage, error) {
	absent := schemas.Errorf(schemas.NotFound, "there is no memory %s", schemas.Quote(id))
	owners, err := c.lore.Owners(c.ctx, c.key, schemas.Caller{}, []string{id})
	owner := owners[id]
	if err != nil || owner == "" || c.key.User != "" && c.key.User != owner {
		return lineage{}, cmp.Or(err, absent)
	}
	fact, err := c.lore.Fact(c.ctx, c.key, schemas.IDRequest{Caller: schemas.Caller{User: owner}, ID: id})
	if schemas.CodeOf(err) == schemas.NotFound {
		err = absent
	}
	if err != nil {
		return lineage{}, err
	}
	var found lineage
	if found.values, err = c.records(owner, chain(fact)); err != nil {
		return lineage{}, err
	}
	for _, r := range found.values {
		if r.fact.ID == fact.ID || found.record != nil && r.id() == found.id() {
			found.record = r
		}
	}
	if found.record == nil {
		return lineage{}, absent
	}
	return found, nil
}

// chain returns the facts that replacements tie to one, oldest first. Its history also has values that only stand beside it.
func chain(fact *schemas.FactHistory) []schemas.Fact {
	byID := map[string]schemas.Fact{}
	for _, other := range fact.History {
		byID[other.ID] = other
	}
	var facts []schemas.Fact
	var visit func(id string)
	visit = func(id string) {
		one, unseen := byID[id]
		if !unseen {
			return
		}
		delete(byID, id)
		for _, older := range one.Replaces {
			visit(older)
		}
		if facts = append(facts, one); one.ReplacedBy != nil {
			visit(*one.ReplacedBy)
		}
	}
	visit(fact.ID)
	return facts
}

func (c *call) get() (any, error) {
	found, err := c.find(c.request.PathValue("id"))
	if err != nil {
		return nil, err
	}
	return found.mentions()[0].render(), nil
}

type event struct {
	ID        string                     `json:"id"`
	MemoryID  string                     `json:"memory_id"`
	Event     string                     `json:"event"`
	OldMemory *string                    `json:"old_memory"`
	NewMemory string                     `json:"new_memory"`
	Metadata  map[string]json.RawMessage `json:"metadata"`
	CreatedAt time.Time                  `json:"created_at"`
	UpdatedAt time.Time                  `json:"updated_at"`
	ids
}

// history lists a memory's values, oldest first, whether an update or a later add replaced them.
func (c *call) history() (any, error) {
	found, err := c.find(c.request.PathValue("id"))
	events := make([]event, len(found.values))
	for i, r := range found.values {
		events[i] = event{
			ID: r.fact.ID, MemoryID: r.id(), Event: "ADD", NewMemory: r.fact.Text, Metadata: r.note.Metadata,
			CreatedAt: r.fact.RecordedAt.Time, UpdatedAt: r.updated(), ids: r.mentions()[0].ids,
		}
		if i > 0 {
			events[i].Event, events[i].OldMemory = "UPDATE", &found.values[i-1].fact.Text
		}
	}
	return events, err
}
