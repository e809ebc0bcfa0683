package bert

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"unsafe"
)

// derivedFile holds the weights' arrays as they lie in memory, then their checksum.
// Raise its version whenever their layout or the way they are computed changes.
const derivedFile = "derived-v1.bin"

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// arrays returns the memory of every array, in the file's order.
func (w *weights) arrays() [][]byte {
	arrays := [][]byte{
		memory(w.pieces.levels), memory(w.pieces.steps), memory(w.static.levels), memory(w.static.steps),
		memory(w.positions), memory(w.norm.gain), memory(w.norm.bias),
	}
	for _, l := range &w.layers {
		arrays = append(arrays,
			memory(l.project.Weights), memory(l.project.Terms), memory(l.merge.Weights), memory(l.merge.Terms),
			memory(l.expand.Weights), memory(l.expand.Terms), memory(l.contract.Weights), memory(l.contract.Terms),
			memory(l.attentionNorm.gain), memory(l.attentionNorm.bias), memory(l.outputNorm.gain), memory(l.outputNorm.bias))
	}
	return arrays
}

// memory returns the bytes of values, whose type must hold no pointer.
func memory[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), len(values)*int(unsafe.Sizeof(values[0])))
}

// save writes the derived file. Its checksum is in native byte order, so a machine of the other order rejects it.
func (w *weights) save(out io.Writer) error {
	var sum uint32
	for _, array := range w.arrays() {
		if _, err := out.Write(array); err != nil {
			return err
		}
		sum = crc32.Update(sum, castagnoli, array)
	}
	return binary.Write(out, binary.NativeEndian, sum)
}

// load reads the derived file. After an error the weights hold anything.
func (w *weights) load(path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	var sum, saved uint32
	for _, array := range w.arrays() {
		if _, err := io.ReadFull(f, array); err != nil {
			return err
		}
		sum = crc32.Update(sum, castagnoli, array)
	}
	if err := binary.Read(f, binary.NativeEndian, &saved); err != nil {
		return err
	}
	if sum != saved {
		return errors.New("wrong checksum")
	}
	return nil
}
