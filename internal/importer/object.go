package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/lore/lore/schemas"
)

// The names that exporters give to the same things, the preferred one first.
var (
	roleFields    = []string{"role", "sender"}
	contentFields = []string{"content", "text", "parts"}
	userFields    = []string{"user_id", "user"}
	sessionFields = []string{"session", "session_id", "conversation_id", "thread_id"}
	timeFields    = []string{"at", "timestamp", "created_at", "create_time", "created", "time", "date"}
)

// object is a JSON object, with its field names in lower case. Its getters keep their first failure in err.
type object struct {
	offset int64
	fields map[string]json.RawMessage
	// lists are the places of its listFields.
	lists []int64
	err   error
}

func (o *object) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { _, ok := o.fields[name]; return ok })
}

// first returns the first of the fields that holds something. It finds user_id as userId too.
func (o *object) first(names ...string) (string, json.RawMessage) {
	for _, name := range names {
		for _, spelling := range []string{name, strings.ReplaceAll(name, "_", "")} {
			if value := o.fields[spelling]; !empty(value) {
				return name, value
			}
		}
	}
	return "", nil
}

func empty(value json.RawMessage) bool {
	return slices.Contains([]string{"", "null", `""`, "[]"}, string(value[:min(len(value), 5)]))
}

// text returns a string, or a number as it is written.
func (o *object) text(names ...string) string {
	name, value := o.first(names...)
	var text string
	if value == nil || json.Unmarshal(value, &text) == nil {
		return strings.TrimSpace(text)
	}
	if json.Unmarshal(value, new(json.Number)) != nil {
		o.fail(fmt.Errorf("%s must be a string, not %.60s", name, value))
	}
	return string(value)
}

func (o *object) time(dates Dates, names ...string) schemas.Time {
	at, err := dates.parse(o.text(names...))
	if err != nil {
		name, _ := o.first(names...)
		o.fail(fmt.Errorf("%s: %w", name, err))
	}
	return at
}

// decode reads a field into a Go value, and leaves that alone if the field is absent.
func (o *object) decode(name string, into any) {
	if value := o.fields[name]; !empty(value) && json.Unmarshal(value, into) != nil {
		o.fail(fmt.Errorf("%s does not have the usual shape: %.60s", name, value))
	}
}

func (o *object) fail(err error) { o.err = cmp.Or(o.err, err) }

// readObject tells the shapes of JSON apart.
func (p *parser) readObject(o *object, c *conversation, depth int) error {
	switch {
	case o.has("lore") && depth == 0:
		return errExport
	case o.has("scope", "audience"):
		return p.at(o.offset, errScopeInFile)
	case o.has(roleFields...) && o.has(contentFields...):
		return p.readMessage(o, c)
	case o.has("mapping"):
		return p.readChatGPT(o, c)
	case o.has("memory"):
		return p.readMemory(o, c)
	case o.has(listFields...):
		return p.readLists(o, c, depth)
	case o.has(roleFields...), o.has("call_id"):
		return p.readMessage(o, c)
	}
	names := slices.Sorted(maps.Keys(o.fields))
	return p.at(o.offset, fmt.Errorf(`expected the field "role", "messages", "mapping" or "memory", but this object has %.40q`, names[:min(len(names), 8)]))
}

// Ignoring a scope would show the memory to more readers than the file intends.
var errScopeInFile = errors.New("a scope or audience inside the file is not applied: remove it, and give --audience")

// readMemory reads one of mem0's memories as a fact.
func (p *parser) readMemory(o *object, c *conversation) error {
	e := entry{
		offset:  o.offset,
		user:    cmp.Or(o.text(userFields...), c.user, standIn(o)),
		fact:    &schemas.NewFact{Text: o.text("memory"), At: o.time(p.dates, "updated_at", "created_at")},
		expires: o.time(p.dates, "expiration_date"),
	}
	if _, err := time.Parse(time.DateOnly, o.text("expiration_date")); err == nil { // mem0 shows a memory until that day is over.
		e.expires.Time = e.expires.AddDate(0, 0, 1)
	}
	switch {
	case o.err != nil:
		return p.at(o.offset, o.err)
	case e.fact.Text == "":
		p.leaveOut("memories without text")
		return nil
	}
	return p.emit(e)
}

// standIn is the owner that the mem0 routes give the memory of an agent, app or run. With no user, every user would see it.
func standIn(o *object) string {
	agent, app, run := o.text("agent_id"), o.text("app_id"), o.text("run_id")
	if agent+app+run == "" {
		return ""
	}
	return schemas.Mem0Session(agent, app, run)
}
