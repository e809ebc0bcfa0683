package mem0

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lore/lore/schemas"
)

func (c *call) forgetFacts(owner string, facts []string) error {
	for chunk := range slices.Chunk(facts, schemas.MaxFacts) {
		if _, err := c.lore.Forget(c.ctx, c.key, schemas.ForgetRequest{Caller: schemas.Caller{User: owner}, What: schemas.ForgetFacts, Facts: chunk}); err != nil {
			return err
		}
	}
	return nil
}

func (c *call) delete() (any, error) {
	linked, err := strconv.ParseBool(cmp.Or(c.query.Get("delete_linked"), "false"))
	if err != nil {
		return nil, schemas.Errorf(schemas.Invalid, "delete_linked must be true or false, not %s", schemas.Quote(c.query.Get("delete_linked")))
	}
	found, err := c.find(c.request.PathValue("id"))
	if err != nil {
		return nil, err
	}
	return message{"Deleted the memory"}, c.forgetFacts(found.owner, found.facts(linked))
}

// deleteBatch deletes nothing unless every memory exists.
func (c *call) deleteBatch() (any, error) {
	type item struct {
		ID string `json:"memory_id"`
	}
	var req struct {
		Memories []item `json:"memories"`
	}
	if err := c.decode(&req); err != nil {
		return nil, err
	}
	byOwner := map[string][]string{}
	err := schemas.CheckList("memories", req.Memories, schemas.MaxFacts, func(_ string, one item) error {
		found, err := c.find(one.ID)
		if err == nil {
			byOwner[found.owner] = append(byOwner[found.owner], found.facts(false)...)
		}
		return err
	})
	for owner, facts := range byOwner {
		if err == nil {
			err = c.forgetFacts(owner, slices.Compact(slices.Sorted(slices.Values(facts))))
		}
	}
	return message{fmt.Sprintf("Deleted %d memories", len(req.Memories))}, err
}

func (c *call) deleteAll() (any, error) {
	var conditions []any
	for _, name := range entityFields {
		if c.query.Has(name) {
			conditions = append(conditions, map[string]any{name: c.query.Get(name)})
		}
	}
	if c.query.Has("filters") {
		given, err := idsInQuery(c.query.Get("filters"))
		if err != nil {
			return nil, err
		}
		conditions = append(conditions, given)
	}
	if len(conditions) == 0 {
		return nil, schemas.Errorf(schemas.Invalid, "one of %q is required; %q stands for any id", entityFields, wildcard)
	}
	return message{"Deleted the memories"}, c.deleteMatching(conditions)
}

// idsInQuery reads filters that name ids and nothing else. The Python client writes them as a dict prints, in single quotes.
func idsInQuery(text string) (any, error) {
	if !strings.Contains(text, `"`) {
		text = strings.ReplaceAll(text, "'", `"`)
	}
	var given map[string]string // A null reads as the empty id, which matches nothing.
	err := schemas.Decode([]byte(text), &given)
	conditions := map[string]any{}
	for _, name := range entityFields {
		if id, ok := given[name]; ok {
			conditions[name] = id
		}
	}
	if err != nil || len(conditions) < len(given) {
		return nil, refuse("filters " + schemas.Quote(text) + " in delete_all: give user_id, agent_id, app_id or run_id")
	}
	return conditions, nil
}

// deleteMatching erases the messages and memories that meet all conditions, which may test only ids.
func (c *call) deleteMatching(conditions []any) error {
	f, err := compileEntry("AND", conditions)
	if err != nil {
		return err
	}
	owners, err := c.owners(f)
	for i := 0; i < len(owners) && err == nil; i++ {
		err = c.deleteOf(owners[i], f)
	}
	return err
}

// deleteOf spares a memory that an add with other ids has stated too.
func (c *call) deleteOf(owner string, f filter) error {
	matches := func(session string) bool { return f.passes(subject{ids: idsOf(owner, session)}) }
	memories, err := c.memories(owner, schemas.AnyStatus, f)
	if err != nil {
		return err
	}
	var doomed []string
	var spared []*record
	for _, m := range memories {
		if len(slices.DeleteFunc(m.sessions(), matches)) == 0 {
			doomed = append(doomed, m.fact.ID)
		} else {
			m.note.Sessions, spared = slices.DeleteFunc(m.note.Sessions, matches), append(spared, m.record)
		}
	}
	if err := c.forgetFacts(owner, doomed); err != nil {
		return err
	}
	if err := c.annotate(spared...); err != nil {
		return err
	}
	sessions, err := c.sessions(owner)
	for _, session := range sessions {
		if err == nil && matches(session) {
			_, err = c.lore.Forget(c.ctx, c.key, schemas.ForgetRequest{Caller: schemas.Caller{User: owner}, What: schemas.ForgetSession, Session: session})
		}
	}
	return err
}
