package console

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	gonum "gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/iterator"
	"gonum.org/v1/gonum/graph/layout"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/lore/lore/schemas"
)

// The measures of a node, in the units of the drawing. The stylesheet's font size goes with them.
const (
	nodeHeight   = 28
	nodeGap      = 10
	letterWidth  = 7.2
	longestLabel = 20
)

// sheets are the shapes in which a network is drawn. The stylesheet shows the one that suits the screen.
var sheets = []drawing{{Shape: "wide", Size: r2.Vec{X: 760, Y: 520}}, {Shape: "tall", Size: r2.Vec{X: 360, Y: 680}}}

type drawing struct {
	Shape string
	Size  r2.Vec
	Nodes []node
	Edges []edge
}

type node struct {
	schemas.Entity
	Label       string
	Open, Focus bool
	// At is its centre.
	At    r2.Vec
	Width float64
}

func newNode(e schemas.Entity) node {
	n := node{Entity: e, Label: clip(longestLabel, e.Name), Width: nodeHeight}
	for _, r := range n.Label {
		if n.Width += letterWidth; r >= '⺀' { // From here on are the East Asian scripts and emoji, which are twice as wide.
			n.Width += letterWidth
		}
	}
	return n
}

// Left is the node's edge, from its centre.
func (n node) Left() float64 { return -n.Width / 2 }

type edge struct {
	From, To r2.Vec
	// Label is the attribute of a fact that links the two, on edges that touch the focus and have room.
	Label string
	// Near means that it touches the focus.
	Near bool
}

// Bend is the control point of a slight curve. Were edges straight, a long one could hide behind two short ones.
func (e edge) Bend() r2.Vec {
	along := r2.Sub(e.To, e.From)
	return r2.Add(r2.Add(e.From, r2.Scale(0.5, along)), r2.Scale(0.125, r2.Vec{X: -along.Y, Y: along.X}))
}

// Middle is the point halfway along the curve, where the label goes.
func (e edge) Middle() r2.Vec {
	return r2.Add(r2.Scale(0.25, r2.Add(e.From, e.To)), r2.Scale(0.5, e.Bend()))
}

// tie joins two nodes, by their numbers, however many facts link them.
type tie struct {
	from, to  int
	attribute string
}

func (n *network) ties() (ties []tie) {
	tied := map[[2]int]bool{}
	for _, link := range n.links {
		from, to := n.index(link.From), n.index(link.To)
		if pair := [2]int{min(from, to), max(from, to)}; pair[0] >= 0 && from != to && !tied[pair] {
			ties, tied[pair] = append(ties, tie{from, to, strings.ReplaceAll(link.Attribute, "_", " ")}), true
		}
	}
	return ties
}

// draw draws the network on each sheet, around the entity with that id.
func (n *network) draw(focus string) []drawing {
	n.nodes[n.index(focus)].Focus = true
	ties := n.ties()
	places, drawings := springs(len(n.nodes), ties), slices.Clone(sheets)
	for i := range drawings {
		d := &drawings[i]
		d.Nodes = slices.Clone(n.nodes)
		d.Size.Y = min(d.Size.Y, math.Round(d.Size.Y*(0.3+0.06*float64(len(places))))) // A few nodes need less room.
		d.fit(places)
		d.separate()
		d.join(ties)
	}
	return drawings
}

func (d *drawing) join(ties []tie) {
	taken := slices.Clone(d.Nodes)
	for _, t := range ties {
		from, to := d.Nodes[t.from], d.Nodes[t.to]
		e := edge{From: from.At, To: to.At, Near: from.Focus || to.Focus}
		label := newNode(schemas.Entity{Name: t.attribute})
		label.At, label.Width = e.Middle(), label.Width*0.7 // It is in smaller type, and has no padding.
		if e.Near && t.attribute != "" && label.clearOf(taken, -nodeGap) {
			e.Label, taken = label.Label, append(taken, label)
		}
		d.Edges = append(d.Edges, e)
	}
}

// springs lays nodes out by Eades's forces. A tie between two busy nodes is slack, so that each has room for its own
// neighbours. At a higher rate, a node with many ties would swing ever wider.
func springs(nodes int, ties []tie) []r2.Vec {
	g, degree := inOrder{simple.NewWeightedUndirectedGraph(0, 0)}, make([]float64, nodes)
	for i := range nodes {
		g.AddNode(simple.Node(i))
	}
	for _, t := range ties {
		degree[t.from]++
		degree[t.to]++
	}
	for _, t := range ties {
		g.SetWeightedEdge(g.NewWeightedEdge(simple.Node(t.from), simple.Node(t.to), 1/min(degree[t.from], degree[t.to])))
	}
	forces := layout.EadesR2{Repulsion: 0.25, Rate: 0.04, Updates: 1000, Src: rand.NewPCG(1, 1)}
	optimizer := layout.NewOptimizerR2(g, forces.Update)
	for more := true; more; {
		more = optimizer.Update()
	}
	places := make([]r2.Vec, nodes)
	for i := range places {
		places[i] = optimizer.Coord2(int64(i))
	}
	return places
}

// inOrder gives nodes by their numbers, not in a map's order, so that one network is always drawn the same way.
type inOrder struct {
	*simple.WeightedUndirectedGraph
}

func (g inOrder) Nodes() gonum.Nodes        { return ordered(g.WeightedUndirectedGraph.Nodes()) }
func (g inOrder) From(id int64) gonum.Nodes { return ordered(g.WeightedUndirectedGraph.From(id)) }

func ordered(nodes gonum.Nodes) gonum.Nodes {
	all := gonum.NodesOf(nodes)
	slices.SortFunc(all, func(a, b gonum.Node) int { return int(a.ID() - b.ID()) })
	return iterator.NewOrderedNodes(all)
}

// fit turns the places so that their longest reach lies along the sheet, and stretches them over it.
func (d *drawing) fit(places []r2.Vec) {
	var reach r2.Vec
	for i, a := range places {
		for _, b := range places[:i] {
			if r2.Norm2(r2.Sub(a, b)) > r2.Norm2(reach) {
				reach = r2.Sub(a, b)
			}
		}
	}
	angle := -math.Atan2(reach.Y, reach.X)
	if d.Shape == "tall" {
		angle += math.Pi / 2
	}
	turn := r2.NewRotation(angle, r2.Vec{})
	low, high := turn.Rotate(places[0]), turn.Rotate(places[0])
	for _, p := range places {
		p = turn.Rotate(p)
		low, high = r2.Vec{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, r2.Vec{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	extent, centre := r2.Sub(high, low), r2.Scale(0.5, r2.Add(low, high))
	const used = 0.84
	for i, p := range places {
		p = r2.Sub(turn.Rotate(p), centre)
		d.Nodes[i].At = r2.Vec{X: (0.5 + used*p.X/max(extent.X, 1)) * d.Size.X, Y: (0.5 + used*p.Y/max(extent.Y, 1)) * d.Size.Y}
	}
}

// separate moves each node to the nearest spot on the sheet that is clear of those before it. The forces know points, not labels.
func (d *drawing) separate() {
	for i := range d.Nodes {
		wanted, trial, nearest := d.Nodes[i].At, d.Nodes[i], math.Inf(1)
		for y := float64(nodeHeight); y <= d.Size.Y-nodeHeight; y += nodeGap {
			for x := math.Ceil(trial.Width/2) + nodeGap; x <= d.Size.X-trial.Width/2-nodeGap; x += nodeGap {
				trial.At = r2.Vec{X: x, Y: y}
				if distance := r2.Norm2(r2.Sub(trial.At, wanted)); distance < nearest && trial.clearOf(d.Nodes[:i], nodeGap) {
					d.Nodes[i].At, nearest = trial.At, distance
				}
			}
		}
	}
}

func (n node) clearOf(others []node, gap float64) bool {
	return !slices.ContainsFunc(others, func(other node) bool {
		return math.Abs(n.At.X-other.At.X) < (n.Width+other.Width)/2+gap && math.Abs(n.At.Y-other.At.Y) < nodeHeight+gap
	})
}
