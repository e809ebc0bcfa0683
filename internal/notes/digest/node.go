package digest

import (
	"iter"
	"slices"
)

// shape is what a node is. A line holds sentences and groups, a group holds rows, and a row holds fields and groups.
type shape int

const (
	line shape = iota
	sentence
	group // a JSON object or array
	row   // an object's members, or one element of an array
	field
)

// node is a part of a passage that a digest may keep.
type node struct {
	shape shape
	key   string
	text  string
	// span is where a leaf stands in its passage.
	span     Span
	parent   *node
	children []*node
	// repeats counts the later sentences of the same passage that were folded into this one.
	repeats int
	// anchor is the field that says which record a row is. It is kept whenever anything in the row is.
	anchor *node

	words []*word
	// size remembers cost.
	size int
	// step is when the node was chosen, from 1. It is 0 for a node left out.
	step int
}

func (n *node) add(children ...*node) *node {
	for _, child := range children {
		child.parent = n
	}
	n.children = append(n.children, children...)
	return n
}

// leaves yields the sentences and fields under n, in order.
func (n *node) leaves() iter.Seq[*node] {
	return func(yield func(*node) bool) { n.walk(yield) }
}

func (n *node) walk(yield func(*node) bool) bool {
	if n.shape == sentence || n.shape == field {
		return yield(n)
	}
	return !slices.ContainsFunc(n.children, func(child *node) bool { return !child.walk(yield) })
}

// record returns the innermost row around n that stands for a thing of its own, as an address in a customer does not.
func (n *node) record() *node {
	for n.shape != line {
		if n.shape == row && (len(n.parent.children) > 1 || n.anchor != nil || n.parent.parent.shape == line) {
			break
		}
		n = n.parent
	}
	return n
}

// newRow returns a row of cells, led by the first field that identifies it.
func newRow(cells []*node) *node {
	r := (&node{shape: row}).add(cells...)
	if i := slices.IndexFunc(cells, identifies); i >= 0 {
		r.anchor = cells[i]
		r.children = slices.Insert(slices.Delete(r.children, i, i+1), 0, r.anchor)
	}
	return r
}

func identifies(cell *node) bool {
	return cell.shape == field && cell.key != "" && kindOf(cell.key, cell.text) == identifier
}
