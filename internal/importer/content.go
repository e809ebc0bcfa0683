package importer

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lore/lore/schemas"
)

// The types of part that are neither text nor left out.
const (
	toolCall   = "tool_use"
	toolResult = "tool_result"
)

// part is one block of a message's content.
type part struct {
	Type        string          `json:"type"`
	ContentType string          `json:"content_type"`
	Text        string          `json:"text"`
	Refusal     string          `json:"refusal"`
	ID          string          `json:"id"`
	Name        string          `json:"name"`
	Input       json.RawMessage `json:"input"`
	Arguments   json.RawMessage `json:"arguments"`
	ToolUseID   string          `json:"tool_use_id"`
	Content     json.RawMessage `json:"content"`
}

// UnmarshalJSON also reads a bare string, as text.
func (p *part) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		p.Type = "text"
		return json.Unmarshal(data, &p.Text)
	}
	type fields part
	return json.Unmarshal(data, (*fields)(p))
}

func (p part) kind() string { return cmp.Or(p.Type, p.ContentType) }

// partsOf reads content that is a string, a part or a list of parts. A tool may answer with any other JSON too, which
// is then its text.
func partsOf(content []byte, role string) ([]part, error) {
	if empty(content) {
		return nil, nil
	}
	list := content
	if content[0] != '[' {
		list = slices.Concat([]byte("["), content, []byte("]"))
	}
	var parts []part
	err := json.Unmarshal(list, &parts)
	isResult := err == nil && allOf(parts, resultParts)
	switch {
	case role == schemas.ToolRole && !isResult:
		return []part{{Text: canonical(content)}}, nil
	case err != nil:
		return nil, fmt.Errorf("content must be a string or a list of parts, not %.60s", content)
	case slices.ContainsFunc(parts, func(p part) bool { return p.kind() == "" && p.Text == "" }):
		return nil, errors.New("a part of the content has neither a type nor a text")
	}
	return parts, nil
}

// resultParts are the types of part that a tool's result can have. Any other is the tool's own data.
var resultParts = []string{"text", "input_text", "image", "image_url", "input_image", "image_asset_pointer", "document", "file", "input_file"}

func allOf(parts []part, kinds []string) bool {
	return !slices.ContainsFunc(parts, func(p part) bool { return !slices.Contains(kinds, p.kind()) })
}

// turnsOf returns the turns of a message that have text. own has the message's role and name.
func (p *parser) turnsOf(c *conversation, own schemas.NewTurn, m message) ([]schemas.NewTurn, error) {
	parts, err := partsOf(m.content, own.Role)
	if err != nil {
		return nil, err
	}
	var turns []schemas.NewTurn
	var texts []string
	for _, part := range append(parts, m.extra...) {
		switch text := cmp.Or(part.Text, part.Refusal); {
		case part.Type == toolResult && own.Role != schemas.ToolRole:
			result := schemas.NewTurn{Role: schemas.ToolRole, Name: cmp.Or(c.answer(part.ToolUseID), part.Name)}
			results, err := p.turnsOf(c, result, message{content: part.Content})
			if err != nil {
				return nil, err
			}
			turns = append(turns, results...)
		case part.Type == toolCall:
			c.await(part.ID, part.Name)
			texts = append(texts, part.Name+"("+canonical(part.Input)+canonical(part.Arguments)+")")
		case strings.TrimSpace(text) != "":
			texts = append(texts, text)
		case cmp.Or(part.kind(), "text") != "text":
			p.leaveOut("%.40s parts", part.kind())
		}
	}
	if own.Text = strings.Join(texts, "\n\n"); own.Text != "" {
		turns = append(turns, own)
	}
	return turns, nil
}

// await notes a call. Calls that were never answered are dropped in the end, so that they cannot pile up.
func (c *conversation) await(id, tool string) {
	const mostCalls = 1000
	if len(c.tools) >= mostCalls {
		clear(c.tools)
	}
	if id != "" {
		c.tools[id] = tool
	}
}

// canonical returns a JSON string's text, and any other value with sorted keys and no spacing, so that reformatting a
// file changes no turn.
func canonical(value []byte) string {
	decoder := json.NewDecoder(bytes.NewReader(value))
	decoder.UseNumber()
	var decoded any
	if decoder.Decode(&decoded) != nil || decoded == nil {
		return ""
	}
	if text, ok := decoded.(string); ok {
		return text
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(decoded) // Whatever was decoded can be encoded.
	return strings.TrimSpace(out.String())
}
