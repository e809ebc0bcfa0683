// Package simd computes dot products of int8 vectors with the processor's vector instructions.
// Results are exact, and so the same on every processor, for up to 131,071 elements.
package simd

// A kernel sets out[i] to the dot product of query and row i, where rows start stride bytes apart.
// It needs a query whose length is a positive multiple of step, and at least one row.
type kernel int

const (
	portable kernel = iota
	step            = 32
)

var fastest = supported()[0]

// Dot8 returns the dot product of a and b. It panics if their lengths differ.
func Dot8(a, b []int8) int32 {
	var out [1]int32
	fastest.dots(a, b, out[:])
	return out[0]
}

// Dots8 sets out[i] to the dot product of query and row i, where rows holds len(out) rows end to end.
// It panics if len(rows) is not len(query)*len(out). A query whose length is a multiple of 32 is fastest.
func Dots8(query, rows []int8, out []int32) {
	fastest.dots(query, rows, out)
}

func (k kernel) dots(query, rows []int8, out []int32) {
	n := len(query)
	if len(rows) != n*len(out) {
		panic("simd: the rows do not match the query's length")
	}
	done := n &^ (step - 1)
	if k == portable || done == 0 || len(out) == 0 {
		done = 0
		clear(out)
	} else {
		k.run(query[:done], rows, n, out)
	}
	if done == n {
		return
	}
	for i := range out {
		out[i] += dot(query[done:], rows[i*n+done:])
	}
}

func dot(a, b []int8) (sum int32) {
	b = b[:len(a)]
	for i, x := range a {
		sum += int32(x) * int32(b[i])
	}
	return sum
}
