package mem0

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/lore/lore/schemas"
)

type change struct {
	Text      *string                    `json:"text"`
	Metadata  map[string]json.RawMessage `json:"metadata"`
	Timestamp moment                     `json:"timestamp"`
	Expires   expiry                     `json:"expiration_date"`
}

func (c *call) update() (any, error) {
	var req change
	if err := c.decode(&req); err != nil {
		return nil, err
	}
	id := c.request.PathValue("id")
	if err := c.apply(id, req); err != nil {
		return nil, err
	}
	return c.get()
}

// apply changes one memory. New text is a new fact that replaces the old, and takes over its id and its annotation.
func (c *call) apply(id string, req change) error {
	found, err := c.find(id)
	if err != nil {
		return err
	}
	r := found.record
	if req.Text != nil && *req.Text != r.fact.Text {
		if r, err = c.restate(r, *req.Text); err != nil {
			return err
		}
	}
	if req.Metadata != nil {
		r.note.Metadata = req.Metadata
	}
	if req.Expires.given {
		r.note.Expires = req.Expires.date
	}
	if !req.Timestamp.IsZero() {
		r.note.CreatedAt = req.Timestamp.Time
	}
	return c.annotate(r)
}

func (c *call) restate(old *record, text string) (*record, error) {
	stated, err := c.lore.State(c.ctx, c.key, schemas.StateRequest{
		Caller: schemas.Caller{User: old.owner}, Scope: old.fact.Scope, Facts: []schemas.NewFact{{Text: text, Replaces: []string{old.fact.ID}}},
	})
	if err != nil {
		return nil, err
	}
	r := &record{owner: old.owner, fact: stated.Facts[0].Fact, note: old.note}
	r.note.ID, r.note.Sessions, r.note.CreatedAt = old.id(), old.sessions(), schemas.Time{Time: old.created()}
	return r, nil
}

// updateBatch changes nothing unless every memory exists and every text is valid.
func (c *call) updateBatch() (any, error) {
	type item struct {
		ID string `json:"memory_id"`
		change
	}
	var req struct {
		Memories []item `json:"memories"`
	}
	if err := c.decode(&req); err != nil {
		return nil, err
	}
	err := schemas.CheckList("memories", req.Memories, schemas.MaxFacts, func(field string, one item) error {
		_, err := c.find(one.ID)
		if one.Text != nil {
			err = cmp.Or(err, schemas.CheckText(field+".text", *one.Text, schemas.MaxFactBytes))
		}
		return err
	})
	for i := 0; i < len(req.Memories) && err == nil; i++ {
		err = c.apply(req.Memories[i].ID, req.Memories[i].change)
	}
	return message{fmt.Sprintf("Updated %d memories", len(req.Memories))}, err
}
