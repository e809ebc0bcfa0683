package importer

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/lore/lore/schemas"
)

// fuzz holds a parser to this: any text gives entries that lore accepts, no two turns of a conversation under one id,
// or else an error with a line.
func fuzz(f *testing.F, format Format, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		if !utf8.ValidString(content) {
			t.Skip("the spool lets only UTF-8 through")
		}
		src := &source{text: io.NewSectionReader(strings.NewReader(content), 0, int64(len(content))), path: "f", subject: "f", format: format}
		ids := map[string]bool{}
		err := (&Import{}).read(src, map[string]int{}, func(e entry) error {
			require.NoError(t, e.check())
			if e.turn != nil {
				id := fmt.Sprint(e.destination(), e.turn.ID)
				require.False(t, ids[id])
				ids[id] = true
			}
			return nil
		})
		if err != nil {
			require.Equal(t, schemas.Invalid, schemas.CodeOf(err))
			require.Regexp(t, `^f:\d+: `, err.Error())
		}
	})
}

func FuzzJSON(f *testing.F) {
	fuzz(f, JSON, fixture(f, "openai.json"), fixture(f, "anthropic.json"), fixture(f, "conversations.json"), fixture(f, "mem0.json"),
		`{"role":"user","text":"a"}{"role":"user","text":"a"}`, `{"lore":{"format":1}} {"retention":{"days":1}} {"end":{"records":1}}`)
}

func FuzzTable(f *testing.F) {
	fuzz(f, Table, fixture(f, "facts.csv"), "Title\ntext;at\n\"a\nb\";1/13/2026 9:30 PM\n")
}

func FuzzDocument(f *testing.F) {
	fuzz(f, Document, fixture(f, "policy.md"), strings.Repeat("é", passageBytes))
}

func TestMemoryDoesNotGrowWithTheFile(t *testing.T) {
	const lines, allowed = 4000, 4 << 20
	filler := strings.Repeat("word ", 800)
	for format, content := range map[Format]string{
		JSON:     `{"messages": [` + strings.Repeat(`{"role": "user", "content": "`+filler+`"},`, lines) + `{"role": "user", "content": "a"}]}`,
		Table:    "text\n" + strings.Repeat(filler+"\n", lines),
		Document: strings.Repeat(filler+"\n", lines),
	} {
		live := func() int {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			return int(stats.HeapAlloc)
		}
		src := &source{text: io.NewSectionReader(strings.NewReader(content), 0, int64(len(content))), format: format}
		before, seen := live(), 0
		require.NoError(t, (&Import{}).read(src, map[string]int{}, func(entry) error {
			if seen++; seen%(lines/2) == 1 {
				require.Less(t, live()-before, allowed, format)
			}
			return nil
		}))
		require.GreaterOrEqual(t, seen, lines)
	}
}
