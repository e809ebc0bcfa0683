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

// Middle is where the label goes.
func (e edge) Middle() r2.Vec { return r2.Scale(0.5, r2.Add(e.From, e.To)) }

func (n *network) draw(focus string) []drawing {
	g, attributes := inOrder{simple.NewUndirectedGraph()}, map[[2]int]string{}
	for i := range n.nodes {
		n.nodes[i].Focus = n.nodes[i].ID == focus
		g.AddNode(simple.Node(i))
	}
	var pairs [][2]int
	for _, link := range n.links {
		if from, to := n.index(link.From), n.index(link.To); from >= 0 && to >= 0 && from != to && !g.HasEdgeBetween(int64(from), int64(to)) {
			g.SetEdge(g.NewEdge(simple.Node(from), simple.Node(to)))
			pairs, attributes[[2]int{from, to}] = append(pairs, [2]int{from, to}), link.Attribute
		}
	}
	places, drawings := springs(g), slices.Clone(sheets)
	for i := range drawings {
		d := &drawings[i]
		d.Nodes = slices.Clone(n.nodes)
		d.fit(places)
		d.separate()
		taken := slices.Clone(d.Nodes)
		for _, pair := range pairs {
			from, to := d.Nodes[pair[0]], d.Nodes[pair[1]]
			e := edge{From: from.At, To: to.At, Near: from.Focus || to.Focus}
			label := newNode(schemas.Entity{Name: strings.ReplaceAll(attributes[pair], "_", " ")})
			label.At, label.Width = e.Middle(), label.Width*0.7
			if e.Near && label.Label != "" && label.clearOf(taken, -nodeGap) {
				e.Label, taken = label.Label, append(taken, label)
			}
			d.Edges = append(d.Edges, e)
		}
	}
	return drawings
}

// springs lays a graph out by Eades's forces, and returns the place of each node by its number.
func springs(g gonum.Graph) []r2.Vec {
	forces := layout.EadesR2{Repulsion: 0.25, Rate: 0.08, Updates: 600, Src: rand.NewPCG(1, 1)}
	optimizer := layout.NewOptimizerR2(g, forces.Update)
	for more := true; more; {
		more = optimizer.Update()
	}
	places := make([]r2.Vec, g.Nodes().Len())
	for i := range places {
		places[i] = optimizer.Coord2(int64(i))
	}
	return places
}

// inOrder gives nodes by their numbers, not in a map's order, so that one network is always drawn the same way.
type inOrder struct{ *simple.UndirectedGraph }

func (g inOrder) Nodes() gonum.Nodes        { return ordered(g.UndirectedGraph.Nodes()) }
func (g inOrder) From(id int64) gonum.Nodes { return ordered(g.UndirectedGraph.From(id)) }

func ordered(nodes gonum.Nodes) gonum.Nodes {
	all := gonum.NodesOf(nodes)
	slices.SortFunc(all, func(a, b gonum.Node) int { return int(a.ID() - b.ID()) })
	return iterator.NewOrderedNodes(all)
}

// fit stretches the places over the sheet, with their longer side along its longer side. A few nodes take only its middle.
func (d *drawing) fit(places []r2.Vec) {
	low, high := places[0], places[0]
	for _, p := range places {
		low, high = r2.Vec{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, r2.Vec{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	extent, centre := r2.Sub(high, low), r2.Scale(0.5, r2.Add(low, high))
	used := min(0.86, 0.35+0.08*float64(len(places)))
	for i, p := range places {
		p = r2.Vec{X: (p.X - centre.X) / max(extent.X, 1), Y: (p.Y - centre.Y) / max(extent.Y, 1)}
		if (extent.X < extent.Y) != (d.Size.X < d.Size.Y) {
			p.X, p.Y = p.Y, p.X
		}
		d.Nodes[i].At = r2.Vec{X: (0.5 + p.X*used) * d.Size.X, Y: (0.5 + p.Y*used) * d.Size.Y}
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
