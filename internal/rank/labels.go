package rank

import (
	"iter"
	"slices"
	"unsafe"
)

// docsByLabel is a set of documents, kept apart by label so that a reader's share is counted without reading it.
type docsByLabel []labelDocs

type labelDocs struct {
	label int32
	// docs ascend.
	docs []int32
}

// add records a document that is no older than the others, and returns about how many bytes that took.
func (set *docsByLabel) add(label, doc int32) int {
	i, found := slices.BinarySearchFunc(*set, label, func(l labelDocs, label int32) int { return int(l.label) - int(label) })
	if !found {
		*set = slices.Insert(*set, i, labelDocs{label, []int32{doc}})
		return int(unsafe.Sizeof(labelDocs{})) + 8
	}
	(*set)[i].docs = append((*set)[i].docs, doc)
	return 5
}

// visible yields the reader's share of the set, as ascending runs.
func (set docsByLabel) visible(s *Source) iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		for _, l := range set {
			if !s.passes(l.label) {
				continue
			}
			if n, _ := slices.BinarySearch(l.docs, s.Until); n > 0 && !yield(l.docs[:n]) {
				return
			}
		}
	}
}

func (set docsByLabel) count(s *Source) (n int) {
	for docs := range set.visible(s) {
		n += len(docs)
	}
	return n
}
