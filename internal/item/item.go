// Package item names the things that the ledger records and the indexes point to.
package item

import (
	"cmp"
	"slices"
)

// Ref addresses one turn, statement or note for good. Positions are never reused.
type Ref struct {
	// Memory is the ledger's number for one user, or for no user, in one space.
	Memory int64
	// Pos is the item's place in that memory's order of writes, from 1.
	Pos int64
}

// Kind tells turns from statements in an index.
type Kind string

// The kinds of item that indexes hold.
const (
	Turn      Kind = "turn"
	Statement Kind = "statement"
)

// Filter confines an index lookup to what one reader may see. An empty list matches nothing.
type Filter struct {
	Memories []int64
	// Labels are the access labels that the reader passes. A label is an opaque hash of an author and a scope.
	Labels []string
}

// Sorted sorts refs in place, and returns them with repeats left out.
func Sorted(refs []Ref) []Ref {
	slices.SortFunc(refs, func(a, b Ref) int { return cmp.Or(cmp.Compare(a.Memory, b.Memory), cmp.Compare(a.Pos, b.Pos)) })
	return slices.Compact(refs)
}

// ByMemory groups the positions of refs by their memory.
func ByMemory(refs []Ref) map[int64][]int64 {
	groups := map[int64][]int64{}
	for _, ref := range refs {
		groups[ref.Memory] = append(groups[ref.Memory], ref.Pos)
	}
	return groups
}
