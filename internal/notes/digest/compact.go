package digest

import (
	"strconv"
	"strings"
)

// reserved are the characters for which a value is quoted.
const reserved = `{},;="`

// writeGroup writes the chosen part of a group. A row leaves out its keys for as long as they are those of the row above.
func writeGroup(out *strings.Builder, g *node, steps int) {
	out.WriteString(g.key + "{")
	var above []*node
	for i, r := range chosen(g, steps) {
		if i > 0 {
			out.WriteString("; ")
		}
		cells := chosen(r, steps)
		for j, cell := range cells {
			if j > 0 {
				out.WriteString(", ")
			}
			if cell.shape == group {
				writeGroup(out, cell, steps)
				above = nil
				continue
			}
			if cell.key != keyAt(above, j) {
				out.WriteString(cell.key + "=")
				above = nil
			}
			out.WriteString(quoted(cell.text))
		}
		above = cells
	}
	out.WriteString("}")
}

// keyAt returns the key that a bare value takes from the cell above it.
func keyAt(above []*node, column int) string {
	if column < len(above) && above[column].shape == field {
		return above[column].key
	}
	return ""
}

func quoted(value string) string {
	unprintable := func(r rune) bool { return !strconv.IsPrint(r) }
	if value == "" || value != strings.TrimSpace(value) || strings.ContainsAny(value, reserved) || strings.ContainsFunc(value, unprintable) {
		return strconv.Quote(value)
	}
	return value
}

// parseCompact reads back a group that writeGroup wrote, and says how many bytes it read. The group is nil if text does
// not start with one.
func parseCompact(text string) (*node, int) {
	reader := compactReader{text, len(text)}
	g := reader.group(0)
	length := reader.offset()
	if !strings.ContainsAny(text[:length], "=,") {
		return nil, length // A word in braces is prose.
	}
	return g, length
}

type compactReader struct {
	rest   string
	length int
}

func (c *compactReader) offset() int { return c.length - len(c.rest) }

func (c *compactReader) take(prefix string) (found bool) {
	c.rest, found = strings.CutPrefix(c.rest, prefix)
	return found
}

func (c *compactReader) group(depth int) *node {
	if depth > maxDepth || !c.take("{") {
		return nil
	}
	g := &node{shape: group}
	var above, cells []*node
	for {
		start := c.offset()
		cell := c.cell(keyAt(above, len(cells)), depth)
		if cell == nil {
			return nil
		}
		cell.locate(Span{start, c.offset()})
		if cell.shape == group || cell.key != keyAt(above, len(cells)) {
			above = nil
		}
		cells = append(cells, cell)
		if c.take(", ") {
			continue
		}
		g.add(newRow(cells))
		if c.take("}") {
			return g
		}
		if !c.take("; ") {
			return nil
		}
		above, cells = cells, nil
	}
}

func (c *compactReader) cell(key string, depth int) *node {
	afterKey := strings.TrimLeftFunc(c.rest, inKey)
	if strings.HasPrefix(afterKey, "=") || strings.HasPrefix(afterKey, "{") {
		key, c.rest = c.rest[:len(c.rest)-len(afterKey)], afterKey
		if !c.take("=") {
			g := c.group(depth + 1)
			if g != nil {
				g.key = key
			}
			return g
		}
	}
	if strings.HasPrefix(c.rest, `"`) {
		literal, err := strconv.QuotedPrefix(c.rest)
		if err != nil {
			return nil
		}
		c.rest = c.rest[len(literal):]
		value, _ := strconv.Unquote(literal) // QuotedPrefix has checked it.
		return &node{shape: field, key: key, text: value}
	}
	end := strings.IndexAny(c.rest, reserved+"\n")
	if end <= 0 {
		return nil
	}
	value := c.rest[:end]
	c.rest = c.rest[end:]
	return &node{shape: field, key: key, text: value}
}
