// Package safetensors reads float32 tensors from a file in the safetensors format.
package safetensors

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
)

const (
	lengthSize = 8 // the file starts with its header's length
	valueSize  = 4
)

type tensor struct {
	Type    string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

// File is an open safetensors file.
type File struct {
	tensors map[string]tensor
	data    *io.SectionReader
}

// Open reads the header of a file of the given size.
func Open(r io.ReaderAt, size int64) (*File, error) {
	var length int64
	if err := binary.Read(io.NewSectionReader(r, 0, size), binary.LittleEndian, &length); err != nil {
		return nil, fmt.Errorf("read the header's length: %w", err)
	}
	if length < 0 || length > size-lengthSize {
		return nil, errors.New("the header is longer than the file")
	}
	f := &File{data: io.NewSectionReader(r, lengthSize+length, size-lengthSize-length)}
	if err := json.NewDecoder(io.NewSectionReader(r, lengthSize, length)).Decode(&f.tensors); err != nil {
		return nil, fmt.Errorf("read the header: %w", err)
	}
	return f, nil
}

// Floats returns the values of a float32 tensor in row-major order. It fails unless the tensor has this shape.
func (f *File) Floats(name string, shape ...int) ([]float32, error) {
	t, ok := f.tensors[name]
	if !ok {
		return nil, fmt.Errorf("tensor %s is missing", name)
	}
	if t.Type != "F32" || !slices.Equal(t.Shape, shape) {
		return nil, fmt.Errorf("tensor %s is %s %v, not F32 %v", name, t.Type, t.Shape, shape)
	}
	count := 1
	for _, n := range shape {
		count *= n
	}
	from, to := t.Offsets[0], t.Offsets[1]
	if from < 0 || from > to || to > f.data.Size() || to-from != int64(count)*valueSize {
		return nil, fmt.Errorf("tensor %s has offsets that do not fit its shape or the file", name)
	}
	values, buffer := make([]float32, 0, count), make([]byte, min(count*valueSize, 1<<16))
	for ; from < to; from += int64(len(buffer)) {
		buffer = buffer[:min(int64(len(buffer)), to-from)]
		if n, err := f.data.ReadAt(buffer, from); n < len(buffer) {
			return nil, fmt.Errorf("read tensor %s: %w", name, err)
		}
		for value := range slices.Chunk(buffer, valueSize) {
			values = append(values, math.Float32frombits(binary.LittleEndian.Uint32(value)))
		}
	}
	return values, nil
}
