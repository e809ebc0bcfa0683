package rank

import "math/bits"

// sketch holds the signs of a word vector. Close words differ in few bits, which is far cheaper to test than a cosine.
type sketch [4]uint64

func sketchOf(w *word) (s sketch) {
	for i, x := range w.vector[:min(len(w.vector), 64*len(s))] {
		if x > 0 {
			s[i/64] |= 1 << (i % 64)
		}
	}
	return s
}

func (s *sketch) distance(t *sketch) int {
	return bits.OnesCount64(s[0]^t[0]) + bits.OnesCount64(s[1]^t[1]) + bits.OnesCount64(s[2]^t[2]) + bits.OnesCount64(s[3]^t[3])
}
