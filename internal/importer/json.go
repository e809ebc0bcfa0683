package importer

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// listFields are the fields that may hold most of a file. They are never loaded whole.
var listFields = []string{"messages", "chat_messages", "turns", "conversations", "results", "memories"}

// deepest bounds the nesting of lists, each level of which is scanned again.
const deepest = 4

// scanner is a JSON decoder that knows its place in the file.
type scanner struct {
	*json.Decoder
	src   *source
	start int64
}

func (s *source) scan(offset int64) *scanner {
	return &scanner{Decoder: json.NewDecoder(s.from(offset)), src: s, start: offset}
}

func (s *scanner) offset() int64 { return s.start + s.InputOffset() }

// malformed describes a syntax error in the value that was being read from offset. It names both places, because a
// missing bracket or quote is noticed only later.
func (s *scanner) malformed(offset int64, err error) error {
	offset = s.src.skip(offset, ", \t\n")
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return s.src.at(offset, errors.New("the JSON that starts here is never closed: the file may be cut short"))
	}
	// The offset in a SyntaxError leaves out whatever was read as tokens, so the value is read again on its own.
	found := s.offset()
	if syntax, ok := errors.AsType[*json.SyntaxError](s.src.scan(found).Decode(new(json.RawMessage))); ok {
		found += syntax.Offset - 1
	}
	if line := s.src.line(found); line != s.src.line(offset) {
		return s.src.at(offset, fmt.Errorf("the JSON that starts here is malformed at line %d: %w", line, err))
	}
	return s.src.at(offset, fmt.Errorf("malformed JSON: %w", err))
}

// readJSON reads any number of JSON values, so JSON Lines is no special case.
func (p *parser) readJSON() error {
	values, loose := p.scan(0), newConversation(-1)
	for values.More() {
		if err := p.readValue(values, loose, 0); errors.Is(err, errExport) {
			return p.readExport()
		} else if err != nil {
			return err
		}
	}
	offset := values.offset()
	if _, err := values.Token(); !errors.Is(err, io.EOF) {
		return values.malformed(offset, err)
	}
	return nil
}

// readValue reads the next list or object. A message there belongs to the conversation c.
func (p *parser) readValue(s *scanner, c *conversation, depth int) error {
	before := s.offset()
	token, err := s.Token()
	if err != nil {
		return s.malformed(before, err)
	}
	start := s.offset() - 1
	switch {
	case depth > deepest:
		return p.at(start, errors.New("the lists are nested too deeply to be messages or memories"))
	case token == json.Delim('['):
		return p.readItems(s, c.inner(start), depth)
	case token == json.Delim('{'):
		o, err := s.object(start)
		if err != nil {
			return err
		}
		return p.readObject(o, c, depth)
	}
	return p.at(start, fmt.Errorf("expected a message, a conversation or a memory, not the bare value %.60v", token))
}

// readItems reads the rest of a list whose opening bracket has been read.
func (p *parser) readItems(s *scanner, c *conversation, depth int) error {
	return s.items(func() error { return p.readValue(s, c, depth+1) })
}

// items calls read for each item of a list whose opening bracket has been read.
func (s *scanner) items(read func() error) error {
	start := s.offset() - 1
	for s.More() {
		if err := read(); err != nil {
			return err
		}
	}
	if _, err := s.Token(); err != nil {
		return s.malformed(start, err)
	}
	return nil
}

// object reads the rest of an object whose opening brace has been read. Of a list it keeps only the place, because
// fields that follow the list may say whose it is.
func (s *scanner) object(start int64) (*object, error) {
	o := &object{offset: start, fields: map[string]json.RawMessage{}}
	return o, s.items(func() error {
		token, err := s.Token()
		if err != nil {
			return s.malformed(start, err)
		}
		name, _ := token.(string)
		name = strings.ToLower(strings.TrimSpace(name))
		if _, twice := o.fields[name]; twice {
			return s.src.at(s.offset(), fmt.Errorf("the field %.60q is given twice", name))
		}
		var value json.RawMessage
		if slices.Contains(listFields, name) {
			err = s.skipList(o, name)
		} else if err = s.Decode(&value); err != nil {
			err = s.malformed(start, err)
		}
		o.fields[name] = value
		return err
	})
}

func (s *scanner) skipList(o *object, name string) error {
	token, err := s.Token()
	switch _, isCount := token.(float64); {
	case err != nil:
		return s.malformed(o.offset, err)
	case token == nil, isCount:
		return nil
	case token != json.Delim('['):
		return s.src.at(s.offset(), fmt.Errorf("%s must be a list", name))
	}
	o.lists = append(o.lists, s.offset()-1)
	var item json.RawMessage
	return s.items(func() error {
		before := s.offset()
		if err := s.Decode(&item); err != nil {
			return s.malformed(before, err)
		}
		return nil
	})
}
