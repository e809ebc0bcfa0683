package extract

import (
	"iter"
	"regexp"
	"strings"
	"unicode"

	"github.com/lore/lore/internal/fence"
)

const (
	longestLine  = 16 << 10 // bytes of one line that are read
	longestProse = 64 << 10 // bytes of one turn that are read
)

// ownLines yields the lines that the writer composed, with their offsets. It leaves out recalled context,
// fenced code and quoted lines.
func ownLines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		offset, inCode := 0, false
		for line := range strings.Lines(fence.Blank(text)) {
			trimmed := strings.TrimSpace(line)
			fences := strings.Count(trimmed, "```")
			if fences == 0 && !inCode && trimmed != "" && trimmed[0] != '>' && !yield(offset, line) {
				return
			}
			offset, inCode = offset+len(line), inCode != (fences%2 == 1)
		}
	}
}

// methodCall matches a line that begins with a call or an assignment.
var methodCall = regexp.MustCompile(`^\s*[\w.\\]+(?:[(\[]| [-+:]?= )`)

// looksLikeCode recognises source, markup, tables and logs by their symbols.
func looksLikeCode(line string) bool {
	symbols, letters := 0, 0
	for _, r := range line {
		switch {
		case strings.ContainsRune(`{}<>=|\^`, r):
			symbols += 2
		case strings.ContainsRune(`[]();_`, r):
			symbols++
		case unicode.IsLetter(r):
			letters++
		}
	}
	return symbols >= 3 && symbols*7 > letters || methodCall.MatchString(line) || hasSuffix(strings.TrimSpace(line), "{", "}", ");")
}
