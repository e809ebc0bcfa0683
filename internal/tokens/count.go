// Package tokens measures text in o200k_base tokens, exactly or by a cheap estimate.
package tokens

import (
	"hash/maphash"
	"sync"
	"unicode/utf8"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/tiktoken-go/tokenizer/codec"
)

const rememberedLines = 1 << 15

// counter remembers lines by their hash, so it keeps none of their words.
type counter struct {
	codec *codec.Codec
	seed  maphash.Seed
	lines *lru.Cache[uint64, int]
}

// shared loads the vocabulary on first use, so a process that only estimates never pays for it.
var shared = sync.OnceValue(func() *counter {
	lines, _ := lru.New[uint64, int](rememberedLines) // Only a size below 1 fails.
	return &counter{codec: codec.NewO200kBase(), seed: maphash.MakeSeed(), lines: lines}
})

// Count returns the exact number of tokens in text. A line that was counted lately costs only a lookup.
func Count(text string) int {
	total, start := 0, 0
	for i := 1; i <= len(text); i++ {
		if i == len(text) || text[i-1] == '\n' && startsToken(text[i]) {
			total += shared().count(text[start:i])
			start = i
		}
	}
	return total
}

// startsToken reports whether no token can join a line break to this byte after it.
func startsToken(b byte) bool {
	return b > ' ' && b < utf8.RuneSelf && b != '/'
}

func (c *counter) count(line string) int {
	key := maphash.String(c.seed, line)
	n, known := c.lines.Get(key)
	if !known {
		n, _ = c.codec.Count(line) // It fails only in strict mode or with a match timeout, and neither is set.
		c.lines.Add(key, n)
	}
	return n
}

// Within returns the exact count of text and whether it is at most limit.
// Text that is plainly too long is refused without being counted.
func Within(text string, limit int) (count int, ok bool) {
	const longestToken, slack = 128, 16
	if len(text)/longestToken > limit || Estimate(text)/3 > limit+slack {
		return 0, false
	}
	count = Count(text)
	return count, count <= limit
}
