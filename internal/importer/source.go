package importer

import (
	"bufio"
	"bytes"
	"io"
	"strings"

	"github.com/lore/lore/schemas"
)

// source is one file as UTF-8 with LF line ends.
type source struct {
	text *io.SectionReader
	// path names it in errors.
	path   string
	format Format
	// identity is a digest of where it is, and version of what it holds.
	identity, version string
	// session names its conversation, and subject its document. A pipe with no name has no subject.
	session, subject string
}

// name says what the source is called, and the place that tells it from others of that name.
func (s *source) name(name, place string) {
	const roomForSuffix = 20
	s.identity, s.session = digest(place), shorten(name, schemas.MaxIDBytes-roomForSuffix)
	s.subject = s.session + "#" + s.identity[:12]
}

// from reads the text from an offset on.
func (s *source) from(offset int64) *io.SectionReader {
	return io.NewSectionReader(s.text, offset, s.text.Size()-offset)
}

// head is the start of the text, which is enough to tell its format and find a table's header.
func (s *source) head() ([]byte, error) { return io.ReadAll(io.LimitReader(s.from(0), 64<<10)) }

// skip returns the first offset from the given one on whose byte is not among those of fill.
func (s *source) skip(offset int64, fill string) int64 {
	for text := bufio.NewReaderSize(s.from(offset), 16); ; offset++ {
		if b, err := text.ReadByte(); err != nil || strings.IndexByte(fill, b) < 0 {
			return offset
		}
	}
}

// at puts the file and line before an error.
func (s *source) at(offset int64, err error) error {
	if err == nil {
		return nil
	}
	return schemas.Errorf(schemas.Invalid, "%s:%d: %w", s.path, s.line(offset), err)
}

// line reads the file up to offset, so it is for errors only.
func (s *source) line(offset int64) int {
	line, buffer := 1, make([]byte, 32<<10)
	for before := io.LimitReader(s.from(0), offset); ; {
		n, err := before.Read(buffer)
		line += bytes.Count(buffer[:n], []byte{'\n'})
		if err != nil {
			return line
		}
	}
}
