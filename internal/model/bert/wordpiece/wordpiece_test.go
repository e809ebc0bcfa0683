package wordpiece

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var pieces = strings.Fields("[UNK] [CLS] [SEP] re ##pot ##potted ##ted pot fig ##s cafe a ##a 東 京 ᄒ ##ᅡ ##ᆫ ! $ [ ] sep")

func vocabulary(t testing.TB) *Vocabulary {
	v, err := Parse(strings.Join(pieces, "\n") + "\n")
	require.NoError(t, err)
	return v
}

func TestAppend(t *testing.T) {
	v := vocabulary(t)
	for _, c := range []struct{ name, text, want string }{
		{"the longest piece wins", "repotted figs", "re ##potted fig ##s"},
		{"a word with a part unknown is unknown", "figz fig", "[UNK] fig"},
		{"case and accents fold", "CAFÉ cafe\u0301", "cafe cafe"},
		{"punctuation and ASCII symbols stand alone", "fig!$pot", "fig ! $ pot"},
		{"other symbols do not", "fig€", "[UNK]"},
		{"ideographs stand alone", "fig東京", "fig 東 京"},
		{"Hangul decomposes", "한", "ᄒ ##ᅡ ##ᆫ"},
		{"invisible and invalid characters vanish", "f\x00i\u200bg\xff\u00a0pot", "fig pot"},
		{"a mark's name is plain text", "[SEP]", "[ sep ]"},
		{"the longest word", strings.Repeat("a", maxWord), "a" + strings.Repeat(" ##a", maxWord-1)},
		{"a longer one", strings.Repeat("a", 1<<20) + " fig", "[UNK] fig"},
		{"nothing", " \n", ""},
	} {
		var got []string
		for _, id := range v.Append(nil, c.text, 1000) {
			got = append(got, pieces[id])
		}
		assert.Equal(t, c.want, strings.Join(got, " "), c.name)
	}
}

func TestParseNeedsTheMarks(t *testing.T) {
	_, err := Parse("[CLS]\n[SEP]\n")
	require.ErrorContains(t, err, "[UNK]")
}

func FuzzAppend(f *testing.F) {
	f.Add("repotted figs!", "東京 CAFÉ", uint8(1))
	f.Add("\xe6\x9d", "\xb1\u0301한", uint8(0))
	f.Add(strings.Repeat("𝒂", maxWord+1), strings.Repeat("각", maxWord), uint8(200))
	v := vocabulary(f)
	f.Fuzz(func(t *testing.T, a, b string, limit uint8) {
		const unlimited = 1 << 30
		whole := v.Append([]int32{}, a+" "+b, unlimited)
		require.Equal(t, whole, v.Append(v.Append([]int32{}, a, unlimited), b, unlimited), "a space ends a word")
		require.Equal(t, whole[:min(len(whole), int(limit))], v.Append([]int32{}, a+" "+b, int(limit)), "a limit only cuts")
		for _, id := range whole {
			require.NotContains(t, []int32{v.Start, v.End}, id)
			require.Less(t, int(id), len(pieces))
		}
	})
}

func BenchmarkAppend(b *testing.B) {
	v, text := vocabulary(b), strings.Repeat("Repotted figs, a café pot! ", 100)
	b.SetBytes(int64(len(text)))
	var ids []int32
	for b.Loop() {
		ids = v.Append(ids[:0], text, len(text))
	}
}
