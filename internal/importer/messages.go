package importer

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/lore/lore/schemas"
)

var roles = map[string]string{
	"user": schemas.UserRole, "human": schemas.UserRole,
	"assistant": schemas.AssistantRole, "ai": schemas.AssistantRole, "model": schemas.AssistantRole,
	"tool": schemas.ToolRole, "function": schemas.ToolRole,
	"system": schemas.SystemRole, "developer": schemas.SystemRole,
}

// conversation is what the messages of one list share.
type conversation struct {
	offset        int64
	session, user string
	// at is the last time that was given, which a message without one keeps.
	at   schemas.Time
	seen occurrences
	// tools names the tool of each call that awaits its result.
	tools map[string]string
}

func newConversation(offset int64) *conversation {
	return &conversation{offset: offset, seen: occurrences{}, tools: map[string]string{}}
}

// inner starts a conversation inside c, such as a list in a list.
func (c *conversation) inner(offset int64) *conversation {
	inner := newConversation(offset)
	inner.user = c.user
	return inner
}

// begin starts the conversation that an object describes.
func (p *parser) begin(o *object, outer *conversation) *conversation {
	c := outer.inner(o.offset)
	c.session = cmp.Or(o.text(sessionFields...), o.text("uuid", "id"))
	c.user = cmp.Or(o.text(userFields...), c.user)
	c.at = o.time(p.dates, timeFields...)
	return c
}

// readLists reads a request body, an exported conversation or a page of memories.
func (p *parser) readLists(o *object, outer *conversation, depth int) error {
	c := p.begin(o, outer)
	if o.err != nil {
		return p.at(o.offset, o.err)
	}
	if _, system := o.first("system"); system != nil {
		if err := p.say(c, message{offset: o.offset, role: schemas.SystemRole, content: system}); err != nil {
			return err
		}
	}
	for _, offset := range o.lists {
		items := p.scan(offset)
		if _, err := items.Token(); err != nil {
			return err
		}
		if err := p.readItems(items, c, depth); err != nil {
			return err
		}
	}
	return nil
}

// message is one message of any format, before its content is read.
type message struct {
	offset        int64
	session, user string
	role, name    string
	at            schemas.Time
	content       []byte
	// extra holds the tool calls and results that came beside the content.
	extra []part
}

// readMessage reads a message in OpenAI's or Anthropic's shape.
func (p *parser) readMessage(o *object, c *conversation) error {
	m := message{
		offset: o.offset, session: o.text(sessionFields...), user: o.text(userFields...),
		role: o.text(roleFields...), name: o.text("name"), at: o.time(p.dates, timeFields...),
	}
	_, m.content = o.first(contentFields...)
	var calls []struct {
		ID       string
		Function part
	}
	var call part
	o.decode("tool_calls", &calls)
	o.decode("function_call", &call)
	for _, each := range calls {
		m.extra = append(m.extra, part{Type: toolCall, ID: each.ID, Name: each.Function.Name, Arguments: each.Function.Arguments})
	}
	switch {
	case call.Name != "":
		m.extra = append(m.extra, part{Type: toolCall, Name: call.Name, Arguments: call.Arguments})
	case m.role == "" && o.has("arguments"):
		m.extra = []part{{Type: toolCall, ID: o.text("call_id"), Name: m.name, Arguments: o.fields["arguments"]}}
		m.role, m.name = schemas.AssistantRole, ""
	case m.role == "" && o.has("output"):
		m.role, m.content = schemas.ToolRole, o.fields["output"]
	case len(calls) == 0 && !o.has(contentFields...):
		o.fail(errors.New(`the message has no "content"`))
	}
	m.name = cmp.Or(m.name, c.answer(o.text("tool_call_id", "call_id")))
	if o.err != nil {
		return p.at(o.offset, o.err)
	}
	return p.say(c, m)
}

// answer returns the name of the tool that was called under an id.
func (c *conversation) answer(id string) string {
	name := c.tools[id]
	delete(c.tools, id)
	return name
}

// say emits a message's turns: one for each tool result in it, so that no tool speaks as the user, then its own.
func (p *parser) say(c *conversation, m message) error {
	role, known := roles[keyword(m.role)]
	if !known {
		return p.at(m.offset, fmt.Errorf("role must be user, assistant, tool or system, not %s", schemas.Quote(m.role)))
	}
	turns, err := p.turnsOf(c, schemas.NewTurn{Role: role, Name: m.name}, m)
	if err != nil {
		return p.at(m.offset, err)
	}
	if len(turns) == 0 {
		p.leaveOut("messages without text")
	}
	c.at.Time = m.at.Or(c.at.Time)
	for _, turn := range turns {
		e := entry{offset: m.offset, user: cmp.Or(m.user, c.user), conversation: c.offset, session: cmp.Or(m.session, c.session), turn: &turn}
		// An id made from the content, not the position, holds when other messages are added, removed or edited.
		content := digest(turn.Role, turn.Name, turn.Text, m.at.UTC().Format(time.RFC3339Nano))
		turn.ID = content + "-" + strconv.FormatUint(uint64(c.seen.next(digest(e.user, e.session, content))), 10)
		turn.At = c.at
		if err := p.emit(e); err != nil {
			return err
		}
	}
	return nil
}
