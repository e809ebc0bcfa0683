package mem0

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"github.com/lore/lore/schemas"
)

// annotation is what mem0 knows of a memory and a fact does not hold. It is stored as a document under the fact's id.
type annotation struct {
	// ID is that of the first version, if an update made this fact.
	ID string `json:"id,omitempty"`
	// Sessions give the ids of the adds that left no turn among the fact's sources.
	Sessions  []string                   `json:"sessions,omitempty"`
	Metadata  map[string]json.RawMessage `json:"metadata,omitempty"`
	CreatedAt schemas.Time               `json:"created_at,omitzero"`
	Expires   string                     `json:"expiration_date,omitempty"`
}

// record is one mem0 memory.
type record struct {
	owner string
	fact  schemas.Fact
	note  annotation
	// noted is when the annotation was last written.
	noted time.Time
	score *float64
}

// id stays the same through updates.
func (r *record) id() string { return cmp.Or(r.note.ID, r.fact.ID) }

func (r *record) created() time.Time { return r.note.CreatedAt.Or(r.fact.ValidFrom.Time) }

func (r *record) updated() time.Time {
	return slices.MaxFunc([]time.Time{r.fact.RecordedAt.Time, r.noted}, time.Time.Compare)
}

func (r *record) expired() bool {
	return r.note.Expires != "" && r.note.Expires < time.Now().UTC().Format(time.DateOnly)
}

// sessions are those of the adds that stated the memory.
func (r *record) sessions() (all []string) {
	for _, source := range r.fact.Sources {
		all = append(all, source.Session)
	}
	all = append(all, r.note.Sessions...)
	slices.Sort(all)
	return slices.Compact(all)
}

// mentions returns the memory as each add that stated it would have it.
func (r *record) mentions() (all []subject) {
	sessions := r.sessions()
	if len(sessions) == 0 {
		sessions = []string{r.owner}
	}
	for _, session := range sessions {
		all = append(all, subject{r, idsOf(r.owner, session)})
	}
	return all
}

// rendered is a memory as mem0's clients read it.
type rendered struct {
	ID     string `json:"id"`
	Memory string `json:"memory"`
	ids
	Metadata   map[string]json.RawMessage `json:"metadata"`
	Categories []string                   `json:"categories"`
	Score      *float64                   `json:"score,omitempty"`
	CreatedAt  time.Time                  `json:"created_at"`
	UpdatedAt  time.Time                  `json:"updated_at"`
	Expires    string                     `json:"expiration_date,omitempty"`
	ReplacedBy *string                    `json:"replaced_by,omitempty"`
}

func (s subject) render() rendered {
	return rendered{
		ID: s.id(), Memory: s.fact.Text, ids: s.ids, Metadata: s.note.Metadata, Categories: []string{}, Score: s.score,
		CreatedAt: s.created(), UpdatedAt: s.updated(), Expires: s.note.Expires, ReplacedBy: s.fact.ReplacedBy,
	}
}

// records makes memories of facts that were read for a user. It leaves out those that the whole space shares.
func (c *call) records(owner string, facts []schemas.Fact) (all []*record, err error) {
	for chunk := range slices.Chunk(facts, schemas.MaxLimit) {
		request := schemas.ReadDocumentsRequest{Selection: schemas.Selection{Reading: reading(owner), Shelf: schemas.AnnotationShelf, Limit: len(chunk)}}
		for _, fact := range chunk {
			request.Keys = append(request.Keys, fact.ID)
		}
		owners, err := c.lore.Owners(c.ctx, c.key, schemas.Caller{}, request.Keys)
		if err != nil {
			return nil, err
		}
		notes, err := c.lore.ReadDocuments(c.ctx, c.key, request)
		if err != nil {
			return nil, err
		}
		byFact := map[string]schemas.Document{}
		for _, note := range notes.Documents {
			byFact[note.Key] = note
		}
		for _, fact := range chunk {
			if owners[fact.ID] == owner && fact.Kind == schemas.FactKind {
				r := &record{owner: owner, fact: fact, noted: byFact[fact.ID].UpdatedAt.Time}
				_ = json.Unmarshal(byFact[fact.ID].Value, &r.note) // Most facts have none.
				all = append(all, r)
			}
		}
	}
	return all, nil
}

func reading(owner string) schemas.Reading {
	return schemas.Reading{Caller: schemas.Caller{User: owner}}
}

// annotate stores the annotations of one user's memories, each for the audience of its fact.
func (c *call) annotate(records ...*record) error {
	for len(records) > 0 {
		first := records[0]
		request := schemas.WriteDocumentsRequest{Caller: schemas.Caller{User: first.owner}, Shelf: schemas.AnnotationShelf}
		request.Scope.Audience = first.fact.Scope.Audience
		for ; len(records) > 0 && slices.Equal(records[0].fact.Scope.Audience, request.Scope.Audience); records = records[1:] {
			value, err := json.Marshal(records[0].note)
			if err != nil {
				return err
			}
			request.Put = append(request.Put, schemas.NewDocument{Content: schemas.Content{Address: schemas.Address{Key: records[0].fact.ID}, Value: value}})
		}
		if _, err := c.lore.WriteDocuments(c.ctx, c.key, request); err != nil {
			return err
		}
	}
	return nil
}
