// Package kernel holds the arithmetic of a transformer encoder, once for each instruction set.
//
// Matrices are row-major. Every operation treats rows (or, for Softmax, columns) independently, so a
// result never depends on its neighbours or on padding. The methods check bounds; the assembly does not.
package kernel

// Sizes that operands are padded to.
const (
	// TileRows is how many rows a matrix product computes at once.
	TileRows = 4
	// TileColumns is how many columns MatMul computes at once.
	TileColumns = 32
	// Lanes is the number of float32 values in the widest vector register.
	Lanes = 16
)

// Set is one implementation of every operation.
type Set struct {
	// Name is the instruction set.
	Name string

	strips int     // how many strips of a Linear one call of product takes
	lowest float32 // the lowest activation level: 0 where product reads bytes unsigned, else -128

	product func(out []float32, stride int, levels []uint8, grids []grid, weights []int8, terms []Terms)
	extent  func(x []float32) (lo, hi float32)
	round   func(levels []uint8, x []float32, scale, shift float32)
	matMul  func(c, a, b []float32, cRow, aRow, aColumn, bRow, depth, columns int)
	softmax func(x []float32, stride, rows int)
	gelu    func(x []float32)
	addNorm func(x, residual, gain, bias []float32)
}

// Supported lists the sets that this processor runs, fastest first. The last is portable Go.
func Supported() []*Set {
	return append(accelerated(), &portable)
}

// Pad rounds n up to a multiple of unit.
func Pad(n, unit int) int {
	return (n + unit - 1) / unit * unit
}

// View is a matrix inside a slice: element (i, j) is Data[i*Row+j], or Data[j*Row+i] if Transposed.
type View struct {
	Data       []float32
	Row        int
	Transposed bool
}

// MatMul sets c (rows × columns) to a (rows × depth) times b (depth × columns). Only a may be transposed.
// It pads rows to TileRows and columns to TileColumns, and the operands must have room for that.
func (s *Set) MatMul(c, a, b View, rows, depth, columns int) {
	columns = Pad(columns, TileColumns)
	aRow, aColumn := a.Row, 1
	if a.Transposed {
		aRow, aColumn = 1, a.Row
	}
	right := b.Data[:(depth-1)*b.Row+columns]
	for i := 0; i < rows; i += TileRows {
		last := i + TileRows - 1
		out, left := c.Data[i*c.Row:last*c.Row+columns], a.Data[i*aRow:last*aRow+(depth-1)*aColumn+1]
		s.matMul(out, left, right, c.Row, aRow, aColumn, b.Row, depth, columns)
	}
}

// Softmax replaces each column of x by its powers of two, scaled to sum to 1. It pads columns to Lanes.
func (s *Set) Softmax(x View, rows, columns int) {
	for j := 0; j < columns; j += Lanes {
		s.softmax(x.Data[j:j+(rows-1)*x.Row+Lanes], x.Row, rows)
	}
}

// GELU replaces each value v by v·Φ(v), within 0.001. len(x) is a positive multiple of Lanes.
func (s *Set) GELU(x []float32) {
	s.gelu(x[:Pad(len(x), Lanes)])
}

// AddNorm replaces each row of x by the layer norm of its sum with the same row of residual.
// A row is as long as gain, a multiple of Lanes.
func (s *Set) AddNorm(x, residual, gain, bias []float32) {
	n := Pad(len(gain), Lanes)
	for i := 0; i < len(x); i += n {
		s.addNorm(x[i:i+n], residual[i:i+n], gain[:n], bias[:n])
	}
}
