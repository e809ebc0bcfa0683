package kernel

import "math"

// epsilon is added to a layer norm's variance.
const epsilon = 1e-12

// portable states in plain Go what each kernel computes.
var portable = Set{
	Name: "portable", strips: 1,
	product: product, extent: extent, round: round, matMul: matMul, softmax: softmax, gelu: gelu, addNorm: addNorm,
}

// product fills one strip's columns of out, for every row of levels.
// It packs two rows into the halves of an int64, so that one multiplication serves both.
func product(out []float32, stride int, levels []uint8, grids []grid, weights []int8, terms []Terms) {
	depth, t := len(weights)/stripColumns, &terms[0]
	for i := 0; i < len(grids); i += 2 {
		var sums [stripColumns]int64
		first, second := levels[i*depth:], levels[(i+1)*depth:]
		for k := 0; k < depth; k += group {
			p, q := (*[group]uint8)(first[k:]), (*[group]uint8)(second[k:])
			a, b := int64(p[0])|int64(q[0])<<32, int64(p[1])|int64(q[1])<<32
			c, d := int64(p[2])|int64(q[2])<<32, int64(p[3])|int64(q[3])<<32
			w := (*[stripColumns * group]int8)(weights[k*stripColumns:])
			for j := range sums {
				sums[j] += a*int64(w[j*group]) + b*int64(w[j*group+1]) + c*int64(w[j*group+2]) + d*int64(w[j*group+3])
			}
		}
		for j, both := range sums {
			low := int64(int32(both))
			for r, sum := range [2]int64{low, (both - low) >> 32} {
				g := grids[i+r]
				out[(i+r)*stride+j] = float32(sum)*t.scale[j]*g.step + t.sum[j]*g.origin + t.bias[j]
			}
		}
	}
}

func extent(x []float32) (lo, hi float32) {
	lo, hi = x[0], x[0]
	for _, v := range x {
		if v < lo {
			lo = v
		} else if v > hi {
			hi = v
		}
	}
	return lo, hi
}

func round(levels []uint8, x []float32, scale, shift float32) {
	for i, v := range x {
		levels[i] = uint8(min(max(int(v*scale+shift+0.5), 0), 255))
	}
}

// matMul computes TileRows rows of c.
func matMul(c, a, b []float32, cRow, aRow, aColumn, bRow, depth, columns int) {
	for i := range TileRows {
		out := c[i*cRow:][:columns]
		clear(out)
		for k := range depth {
			factor := a[i*aRow+k*aColumn]
			for j, v := range b[k*bRow:][:columns] {
				out[j] += factor * v
			}
		}
	}
}

// softmax treats the first Lanes columns.
func softmax(x []float32, stride, rows int) {
	end := rows * stride
	for j := range Lanes {
		top, sum := x[j], float32(0)
		for i := j; i < end; i += stride {
			top = max(top, x[i])
		}
		for i := j; i < end; i += stride {
			x[i] = float32(math.Exp2(float64(x[i] - top)))
			sum += x[i]
		}
		for i := j; i < end; i += stride {
			x[i] /= sum
		}
	}
}

func gelu(x []float32) {
	for i, v := range x {
		x[i] = v * float32(1+math.Erf(float64(v)/math.Sqrt2)) / 2
	}
}

// addNorm treats one row.
func addNorm(x, residual, gain, bias []float32) {
	var mean, variance float32
	for i, v := range residual {
		x[i] += v
		mean += x[i]
	}
	mean /= float32(len(x))
	for _, v := range x {
		variance += (v - mean) * (v - mean)
	}
	scale := float32(1 / math.Sqrt(float64(variance)/float64(len(x))+epsilon))
	for i, v := range x {
		x[i] = (v-mean)*scale*gain[i] + bias[i]
	}
}
