package cli

import (
	"fmt"
	"io"
	"strings"
	"unicode"
)

// Harmless spells out the characters by which stored text could drive a terminal or reorder what it shows. Line
// breaks and tabs stay. The spelling is JSON's, so JSON keeps its meaning.
func Harmless(text string) string {
	var out strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// harmlessWriter applies Harmless to each write, which must hold whole characters.
type harmlessWriter struct{ io.Writer }

func (w harmlessWriter) Write(text []byte) (int, error) {
	if _, err := io.WriteString(w.Writer, Harmless(string(text))); err != nil {
		return 0, err
	}
	return len(text), nil
}
