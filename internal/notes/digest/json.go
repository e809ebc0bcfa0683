package digest

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// sharedKey names the group that holds, once, the fields on which all rows of a list agree.
const sharedKey = "each"

var errTooDeep = errors.New("nested too deeply")

// parseJSON reads the object or array that text starts with, and says how many bytes it read. The group is nil if text
// starts with neither, or with one that holds too little to be data, such as the citation [1].
// Output that breaks off is read as far as it goes.
func parseJSON(text string) (*node, int) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	value, err := readValue(decoder, 0)
	length := int(decoder.InputOffset())
	const worthSaving = 64
	if err != nil && length < worthSaving || !strings.ContainsAny(text[:length], `",`) {
		return nil, length
	}
	return value, length
}

func readValue(decoder *json.Decoder, depth int) (*node, error) {
	token, err := decoder.Token()
	if err != nil {
		return nil, err
	}
	opening, nested := token.(json.Delim)
	switch {
	case token == nil:
		return &node{shape: field, text: "null"}, nil
	case !nested:
		return scalar(fmt.Sprint(token)), nil
	case depth > maxDepth:
		return nil, errTooDeep
	}
	members, err := readMembers(decoder, opening == '{', depth)
	return arrange(members), err
}

// readMembers reads to the end of an object or array. With an error, it returns the members before it.
func readMembers(decoder *json.Decoder, keyed bool, depth int) (members []*node, err error) {
	for decoder.More() {
		key := json.Token("")
		start := int(decoder.InputOffset())
		if keyed {
			if key, err = decoder.Token(); err != nil {
				return members, err
			}
		}
		member, err := readValue(decoder, depth+1)
		if member != nil {
			member.key = plainKey(fmt.Sprint(key))
			member.locate(Span{start, int(decoder.InputOffset())})
			members = append(members, member)
		}
		if err != nil {
			return members, err
		}
	}
	_, err = decoder.Token()
	return members, err
}

// locate gives a member's span to those of its leaves that have no closer one.
func (n *node) locate(span Span) {
	for leaf := range n.leaves() {
		if leaf.span == (Span{}) {
			leaf.span = span
		}
	}
}

// scalar returns a field, or for a long text a group with a field for each sentence.
func scalar(text string) *node {
	if len(text) <= longestSentence/2 {
		return &node{shape: field, text: text}
	}
	var pieces []*node
	for span := range Sentences(text) {
		pieces = append(pieces, &node{shape: field, text: text[span.Start:span.End]})
	}
	return (&node{shape: group}).add(newRow(pieces))
}

// arrange makes a list of records into rows, and anything else into a single row.
func arrange(members []*node) *node {
	list := &node{shape: group}
	if len(members) == 0 || slices.ContainsFunc(members, func(m *node) bool { return !isRecord(m) }) {
		return list.add(newRow(members))
	}
	for _, member := range members {
		if len(member.children) > 1 {
			list.add(newRow([]*node{member}))
			continue
		}
		cells := member.children[0].children
		if member.key != "" && !slices.ContainsFunc(cells, func(c *node) bool { return c.text == member.key }) {
			cells = slices.Insert(cells, 0, &node{shape: field, key: "key", text: member.key})
		}
		list.add(newRow(cells))
	}
	foldShared(list)
	return list
}

// isRecord reports whether a member is an element of an array, or of an object that is indexed by identifiers.
func isRecord(member *node) bool {
	if member.shape != group {
		return false
	}
	return member.key == "" || len(member.children) == 1 && kindOf("", member.key) == identifier
}

// foldShared moves the fields that are equal in every row into a first row of their own.
func foldShared(list *node) {
	if len(list.children) < 3 {
		return
	}
	type pair struct{ key, text string }
	rowsWith := map[pair]int{}
	for i, r := range list.children {
		for _, cell := range r.children {
			if p := (pair{cell.key, cell.text}); cell.shape == field && cell.key != "" && rowsWith[p] == i {
				rowsWith[p]++
			}
		}
	}
	var common []*node
	rows := list.children
	list.children = nil
	for i, r := range rows {
		rows[i] = newRow(slices.DeleteFunc(r.children, func(cell *node) bool {
			everywhere := cell.shape == field && rowsWith[pair{cell.key, cell.text}] == len(rows)
			if everywhere && i == 0 {
				common = append(common, cell)
			}
			return everywhere
		}))
	}
	if common != nil {
		list.add(newRow([]*node{(&node{shape: group, key: sharedKey}).add(newRow(common))}))
	}
	list.add(rows...)
}

// plainKey replaces the characters that the compact notation cannot hold in a key.
func plainKey(key string) string {
	return strings.Map(func(r rune) rune {
		if inKey(r) {
			return r
		}
		return '_'
	}, key)
}

func inKey(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_-.#@/", r)
}
