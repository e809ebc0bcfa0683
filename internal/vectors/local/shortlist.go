package local

import "math/bits"

// shortlist returns at least length rows whose signs differ least from the query's, and all that tie with the last.
// It reads an eighth of the bytes that exact scores would.
func (g *group) shortlist(query []uint64, length int) []int {
	type candidate struct{ row, distance int32 }
	var (
		candidates = make([]candidate, 0, 8*length)
		distances  [512]int32
		words      = len(query)
		// counts holds the number of candidates at each distance, and within their sum up to the limit.
		counts = make([]int, 64*words+1)
		limit  = int32(64 * words)
		within int
	)
	for first := 0; first < len(g.positions); first += len(distances) {
		batch := distances[:min(len(distances), len(g.positions)-first)]
		differences(query, g.signs[first*words:], batch)
		for j, distance := range batch {
			if distance <= limit {
				candidates = append(candidates, candidate{int32(first + j), distance})
				counts[distance]++
				within++
			}
		}
		for ; within-counts[limit] >= length; limit-- {
			within -= counts[limit]
		}
	}
	rows := make([]int, 0, within)
	for _, c := range candidates {
		if c.distance <= limit {
			rows = append(rows, int(c.row))
		}
	}
	return rows
}

// differences sets out[i] to the number of bits in which row i differs from the query.
func differences(query, rows []uint64, out []int32) {
	// Six words are 384 dimensions. The common sizes are multiples of that, and unrolling halves their time.
	const stride = 6
	clear(out)
	words, at := len(query), 0
	for ; at+stride <= words; at += stride {
		q := [stride]uint64(query[at:])
		for i := range out {
			r := (*[stride]uint64)(rows[i*words+at:])
			out[i] += int32(bits.OnesCount64(q[0]^r[0]) + bits.OnesCount64(q[1]^r[1]) + bits.OnesCount64(q[2]^r[2]) +
				bits.OnesCount64(q[3]^r[3]) + bits.OnesCount64(q[4]^r[4]) + bits.OnesCount64(q[5]^r[5]))
		}
	}
	for ; at < words; at++ {
		for i := range out {
			out[i] += int32(bits.OnesCount64(query[at] ^ rows[i*words+at]))
		}
	}
}
