package local

import (
	"math"
	"sync"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/simd"
)

// block is one memory's vectors, grouped so that a search passes over only those that its reader may see.
type block struct {
	mu         sync.RWMutex
	dimensions int
	groups     map[groupKey]*group
	places     map[int64]place
}

type groupKey struct {
	kind  item.Kind
	label string
}

// group keeps its rows end to end, in no order.
type group struct {
	key       groupKey
	positions []int64
	codes     []int8
	scales    []float32 // What makes each code a unit vector.
	signs     []uint64  // A bit for each dimension: whether it lies above the centre.
	// centre is the mean unit vector when the group had centredAt rows. It is nil, and there are no signs, while the group
	// is small. Each group has its own, so that what a reader may not see has no bearing on a search.
	centre    []float32
	centredAt int
}

type place struct {
	group *group
	row   int
}

func newBlock() *block {
	return &block{groups: map[groupKey]*group{}, places: map[int64]place{}}
}

// bytes estimates the block's size, with its maps and the room that its slices have to grow.
func (b *block) bytes() int {
	bytes := 512 + 48*len(b.places)
	for _, g := range b.groups {
		bytes += 256 + cap(g.codes) + 4*(cap(g.scales)+cap(g.centre)) + 8*(cap(g.positions)+cap(g.signs))
	}
	return bytes
}

// words is the number of sign words in a row.
func (g *group) words() int { return (len(g.centre) + 63) / 64 }

func (b *block) code(p place) []int8 {
	return p.group.codes[p.row*b.dimensions:][:b.dimensions]
}

func (b *block) put(pos int64, key groupKey, code []int8) {
	b.remove(pos)
	b.dimensions = len(code)
	g := b.groups[key]
	if g == nil {
		g = &group{key: key}
		b.groups[key] = g
	}
	scale := unitScale(code)
	b.places[pos] = place{g, len(g.positions)}
	g.positions = append(g.positions, pos)
	g.codes = append(g.codes, code...)
	g.scales = append(g.scales, scale)
	g.signs = g.appendSigns(g.signs, code, scale)
	if len(g.positions) > max(shortestList, 2*g.centredAt) {
		g.recentre(b.dimensions)
	}
}

// remove moves the group's last row into the gap.
func (b *block) remove(pos int64) {
	gap, held := b.places[pos]
	if !held {
		return
	}
	g := gap.group
	b.places[g.positions[len(g.positions)-1]] = gap
	delete(b.places, pos)
	g.positions = fillGap(g.positions, gap.row, 1)
	g.codes = fillGap(g.codes, gap.row, b.dimensions)
	g.scales = fillGap(g.scales, gap.row, 1)
	g.signs = fillGap(g.signs, gap.row, g.words())
	if len(g.positions) == 0 {
		delete(b.groups, g.key)
	}
}

func fillGap[T any](rows []T, gap, width int) []T {
	last := len(rows) - width
	copy(rows[gap*width:], rows[last:])
	return rows[:last]
}

// recentre takes signs anew, about the mean. Embeddings share a direction, so signs about zero would be mostly alike.
func (g *group) recentre(dimensions int) {
	g.centre, g.centredAt = make([]float32, dimensions), len(g.positions)
	for row, scale := range g.scales {
		weight := scale / float32(g.centredAt)
		for d, value := range g.codes[row*dimensions:][:dimensions] {
			g.centre[d] += float32(value) * weight
		}
	}
	g.signs = g.signs[:0]
	for row, scale := range g.scales {
		g.signs = g.appendSigns(g.signs, g.codes[row*dimensions:], scale)
	}
}

func (g *group) appendSigns(signs []uint64, code []int8, scale float32) []uint64 {
	for d, middle := range g.centre {
		if d%64 == 0 {
			signs = append(signs, 0)
		}
		signs[len(signs)-1] |= uint64(math.Float32bits(middle-float32(code[d])*scale)>>31) << (d % 64)
	}
	return signs
}

// quantise keeps a vector's direction, with its largest element at ±127.
func quantise(vector []float32) []int8 {
	var largest float64
	for _, value := range vector {
		largest = max(largest, math.Abs(float64(value)))
	}
	code := make([]int8, len(vector))
	if largest > 0 {
		for d, value := range vector {
			code[d] = int8(math.Round(float64(value) * math.MaxInt8 / largest))
		}
	}
	return code
}

func unitScale(code []int8) float32 {
	return float32(1 / math.Sqrt(float64(max(simd.Dot8(code, code), 1))))
}

func convert[To, From byte | int8](from []From) []To {
	to := make([]To, len(from))
	for i, value := range from {
		to[i] = To(value)
	}
	return to
}
