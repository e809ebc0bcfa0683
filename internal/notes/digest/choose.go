package digest

import (
	"container/heap"

	"github.com/lore/lore/internal/tokens"
)

const (
	// shared is the part of a line, group or row that is charged to the first leaf kept in it.
	shared = 0.5
	// fragment discounts a sentence of one word, as a value reads better under its key.
	fragment = 0.4
)

// choose numbers the leaves in the order of their worth per token, each given those before it, and returns how many it
// took. It works from estimates, so it goes somewhat past the budget.
func choose(leaves []*node, budget int) (steps int) {
	queue := make(offers, 0, len(leaves))
	places := make(map[*node]int, len(leaves))
	for place, leaf := range leaves {
		places[leaf] = place
		queue = append(queue, offer{leaf, place, bid(leaf)})
	}
	heap.Init(&queue)
	const overshoot = 1.4
	for spent := 0; len(queue) > 0 && float64(spent) < overshoot*float64(budget); {
		best := heap.Pop(&queue).(offer)
		now := bid(best.leaf)
		if now == 0 {
			continue
		}
		if now < best.bid {
			heap.Push(&queue, offer{best.leaf, best.place, now})
			continue
		}
		needed := needs(best.leaf)
		cost := 0
		for _, n := range needed {
			cost += n.cost()
		}
		if cost > budget {
			continue
		}
		steps, spent = steps+1, spent+cost
		for _, n := range needed {
			n.keep(steps)
		}
		// What was paid for here makes its other leaves cheaper.
		for _, n := range needed {
			for leaf := range n.leaves() {
				if place, offered := places[leaf]; offered && leaf.step == 0 {
					heap.Push(&queue, offer{leaf, place, bid(leaf)})
				}
			}
		}
	}
	return steps
}

// needs returns the nodes that keeping a leaf adds: itself, what it stands in, and the anchors of those rows.
func needs(leaf *node) []*node {
	var added []*node
	for n := leaf; n != nil && n.step == 0; n = n.parent {
		added = append(added, n)
		if n.anchor != nil && n.anchor != leaf {
			added = append(added, n.anchor)
		}
	}
	return added
}

// bid is a leaf's worth per token.
func bid(leaf *node) float64 {
	worth, cost := leaf.worth(), float64(leaf.cost())
	if worth == 0 || leaf.step > 0 {
		return 0
	}
	for _, n := range needs(leaf)[1:] {
		worth += shared * n.worth()
		cost += shared * float64(n.cost())
	}
	if leaf.shape == sentence && len(leaf.words) <= 2 {
		worth *= fragment
	}
	return worth / cost
}

func (n *node) worth() float64 {
	total := 0.0
	for _, w := range n.words {
		if !w.shown {
			total += w.worth
		}
	}
	return total
}

// cost estimates the tokens that n adds, apart from its children.
func (n *node) cost() int {
	if n.size == 0 {
		n.size = 1 + tokens.Estimate(n.key) + tokens.Estimate(n.text)
		if n.shape == line || n.shape == group {
			n.size++
		}
	}
	return n.size
}

func (n *node) keep(step int) {
	n.step = step
	for _, w := range n.words {
		w.shown = true
	}
}

// offer is a leaf's bid as it once stood.
type offer struct {
	leaf  *node
	place int
	bid   float64
}

// offers is a heap with the highest bid on top, and among equals the latest leaf.
type offers []offer

func (o offers) Len() int { return len(o) }
func (o offers) Less(i, j int) bool {
	return o[i].bid > o[j].bid || o[i].bid == o[j].bid && o[i].place > o[j].place
}
func (o offers) Swap(i, j int) { o[i], o[j] = o[j], o[i] }
func (o *offers) Push(x any)   { *o = append(*o, x.(offer)) }
func (o *offers) Pop() any {
	last := (*o)[len(*o)-1]
	*o = (*o)[:len(*o)-1]
	return last
}
