package safetensors

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const header = `{"__metadata__":{"format":"pt"},"w":{"dtype":"F32","shape":[2,2],"data_offsets":[4,20]}}`

func file(t testing.TB, header string, values ...float32) []byte {
	data := append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header...)
	data, err := binary.Append(data, binary.LittleEndian, values)
	require.NoError(t, err)
	return data
}

func read(data []byte, shape ...int) ([]float32, error) {
	f, err := Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	return f.Floats("w", shape...)
}

func TestFloats(t *testing.T) {
	got, err := read(file(t, header, 9, 1, -2, 0.5, 4, 9), 2, 2)
	require.NoError(t, err)
	assert.Equal(t, []float32{1, -2, 0.5, 4}, got)
}

func TestBadFilesNameTheirFault(t *testing.T) {
	with := func(old, replacement string) []byte {
		return file(t, strings.Replace(header, old, replacement, 1), 0, 1, 2, 3, 4)
	}
	for _, c := range []struct {
		data []byte
		want string
	}{
		{nil, "header's length"},
		{bytes.Repeat([]byte{0xff}, 9), "longer than the file"},
		{file(t, header)[:20], "longer than the file"},
		{with("{", "["), "read the header"},
		{with(`"w"`, `"v"`), "w is missing"},
		{with("F32", "F16"), "is F16"},
		{with("[2,2]", "[4]"), "[4], not"},
		{with("[4,20]", "[-4,12]"), "offsets"},
		{with("[4,20]", "[4,16]"), "offsets"},
		{with("[4,20]", "[8,24]"), "offsets"},
	} {
		_, err := read(c.data, 2, 2)
		assert.ErrorContains(t, err, c.want)
	}
}

func FuzzFloats(f *testing.F) {
	f.Add(file(f, header, 0, 1, 2, 3, 4))
	f.Add(file(f, "null"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if values, err := read(data, 2, 2); err == nil {
			require.Len(t, values, 4)
		}
	})
}
