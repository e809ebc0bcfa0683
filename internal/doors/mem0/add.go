package mem0

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"maps"
	"slices"

	"github.com/lore/lore/schemas"
)

type addRequest struct {
	ids
	Messages []struct {
		Role    string          `json:"role"`
		Name    string          `json:"name"`
		Content json.RawMessage `json:"content"`
	} `json:"messages"`
	Filters   ids                        `json:"filters"`
	Metadata  map[string]json.RawMessage `json:"metadata"`
	Infer     bool                       `json:"infer"`
	Timestamp moment                     `json:"timestamp"`
	Expires   expiry                     `json:"expiration_date"`
}

// turns returns the messages that have any text.
func (r addRequest) turns() (turns []schemas.NewTurn, err error) {
	for _, m := range r.Messages {
		turn := schemas.NewTurn{Role: m.Role, Name: m.Name, At: r.Timestamp.Time}
		if len(m.Content) > 0 && json.Unmarshal(m.Content, &turn.Text) != nil {
			return nil, refuse("images, documents and content parts: content must be a string")
		}
		if turn.Text != "" {
			turns = append(turns, turn)
		}
	}
	return turns, cmp.Or(schemas.CheckGiven("messages", turns), schemas.CheckList("messages", turns, schemas.MaxTranscriptTurns, schemas.CheckTurn))
}

// mergeIDs takes the ids from both places where an add may give them.
func (r *addRequest) mergeIDs() error {
	for _, name := range entityFields {
		top, inner := r.field(name), *r.Filters.field(name)
		if *top = cmp.Or(*top, inner); inner != "" && inner != *top {
			return schemas.Errorf(schemas.Invalid, "%s is %s, but in filters it is %s", name, schemas.Quote(*top), schemas.Quote(inner))
		}
	}
	return r.check()
}

type added struct {
	ID     string            `json:"id"`
	Event  string            `json:"event"`
	Memory string            `json:"memory"`
	Data   map[string]string `json:"data"`
}

// add returns once the memories can be found.
func (c *call) add() (any, error) {
	req := addRequest{Infer: true}
	if err := cmp.Or(c.decode(&req), req.mergeIDs()); err != nil {
		return nil, err
	}
	turns, err := req.turns()
	if err != nil {
		return nil, err
	}
	store := c.infer
	if !req.Infer {
		store = c.state
	}
	facts, err := store(req.ids, turns)
	if err != nil {
		return nil, err
	}
	records, err := c.records(req.owner(), facts)
	if err != nil {
		return nil, err
	}
	results := []added{}
	var changed []*record
	for _, r := range records {
		if req.note(r) {
			changed = append(changed, r)
		}
		results = append(results, added{ID: r.id(), Event: "ADD", Memory: r.fact.Text, Data: map[string]string{"memory": r.fact.Text}})
	}
	return map[string]any{"status": "SUCCEEDED", "event_id": rand.Text(), "results": results}, c.annotate(changed...)
}

// note adds to a memory's annotation what the add says and its fact does not, and reports whether there was any such thing.
func (r addRequest) note(m *record) (changed bool) {
	if !slices.Contains(m.sessions(), r.session()) {
		m.note.Sessions, changed = append(m.note.Sessions, r.session()), true
	}
	if len(r.Metadata) > 0 {
		merged := map[string]json.RawMessage{}
		maps.Copy(merged, m.note.Metadata)
		maps.Copy(merged, r.Metadata)
		m.note.Metadata, changed = merged, true
	}
	if !r.Timestamp.IsZero() && m.note.CreatedAt.IsZero() && !m.created().Equal(r.Timestamp.Time.Time) {
		m.note.CreatedAt, changed = r.Timestamp.Time, true
	}
	if m.note.Expires != r.Expires.date {
		m.note.Expires, changed = r.Expires.date, true
	}
	return changed
}

// infer stores turns, and returns the facts that they state.
func (c *call) infer(who ids, turns []schemas.NewTurn) ([]schemas.Fact, error) {
	session := schemas.Reading{Caller: schemas.Caller{User: who.owner()}, Session: who.session()}
	var stored []string
	failed := 0
	for chunk := range slices.Chunk(turns, schemas.MaxTurns) {
		reply, err := c.lore.Remember(c.ctx, c.key, schemas.RememberRequest{Caller: session.Caller, Session: session.Session, Turns: chunk, Wait: schemas.WaitFacts})
		if err != nil {
			return nil, err
		}
		stored, failed = append(stored, reply.IDs...), failed+reply.Failed
	}
	if failed > 0 {
		return nil, schemas.Errorf(schemas.Unavailable, "the messages are stored, but %d could not be read for memories: see POST /v1/retry", failed)
	}
	return c.lore.FactsStatedBy(c.ctx, c.key, session, stored)
}

// state stores each message but the system's as a fact, word for word.
func (c *call) state(who ids, turns []schemas.NewTurn) (facts []schemas.Fact, err error) {
	var messages []schemas.NewFact
	for _, turn := range turns {
		if turn.Role != schemas.SystemRole {
			messages = append(messages, schemas.NewFact{Text: turn.Text, At: turn.At})
		}
	}
	for chunk := range slices.Chunk(messages, schemas.MaxFacts) {
		stated, err := c.lore.State(c.ctx, c.key, schemas.StateRequest{Caller: schemas.Caller{User: who.owner()}, Facts: chunk})
		if err != nil {
			return nil, err
		}
		for _, fact := range stated.Facts {
			facts = append(facts, fact.Fact)
		}
	}
	return facts, nil
}
