package importer

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/lore/lore/schemas"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// source is one file as UTF-8 with LF line ends.
type source struct {
	text *io.SectionReader
	// path names it in errors.
	path   string
	format Format
	// file is nil for standard input.
	file os.FileInfo
	// session names its conversation, and subject its document, for as long as the file is not renamed.
	session, subject string
	// modified is when it was saved, or now if that is unknown or yet to come.
	modified time.Time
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

// spool is a private temporary copy of the input. It lets a pipe be read twice, and what is written be exactly what
// was checked.
type spool struct {
	file *os.File
	size int64
}

func newSpool() (*spool, error) {
	file, err := os.CreateTemp("", "lore-import-")
	if err != nil {
		return nil, err
	}
	// Where an open file can be unlinked, not even a kill leaves the copy behind.
	_ = os.Remove(file.Name())
	return &spool{file: file}, nil
}

func (s *spool) close() {
	_ = s.file.Close()
	_ = os.Remove(s.file.Name())
}

// open copies a file, or standard input, into the spool.
func (s *spool) open(path string, options Options) (*source, error) {
	src := &source{path: "standard input", session: "stdin", modified: time.Now()}
	input := options.Stdin
	if path != Stdin {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		if err := src.describe(file); err != nil {
			return nil, err
		}
		input = file
	}
	src.session, src.subject = cmp.Or(options.Name, src.session), cmp.Or(options.Name, src.subject)

	decoder := transform.Transformer(transform.Nop)
	if options.Encoding != "" {
		named, err := htmlindex.Get(options.Encoding)
		if err != nil {
			return nil, schemas.Errorf(schemas.Invalid, "%s is not an encoding such as windows-1252 or utf-16le", schemas.Quote(options.Encoding))
		}
		decoder = named.NewDecoder()
	}
	decoded := transform.NewReader(input, transform.Chain(unicode.BOMOverride(decoder), encoding.UTF8Validator))
	size, err := io.Copy(s.file, transform.NewReader(decoded, &lineEnds{}))
	src.text = io.NewSectionReader(s.file, s.size, size)
	s.size += size
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		return nil, src.at(size, errors.New("this is not UTF-8 text: save it as UTF-8, or give --encoding, such as windows-1252"))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", src.path, err)
	}
	src.format, err = src.detect(options.Format)
	return src, err
}

func (s *source) describe(file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	s.path, s.file = file.Name(), info
	if info.IsDir() {
		return schemas.Errorf(schemas.Invalid, "%s is a folder: name the files in it", s.path)
	}
	if !info.Mode().IsRegular() {
		return nil
	}
	full, err := filepath.Abs(s.path)
	const roomForSuffix = 20
	s.session = shorten(info.Name(), schemas.MaxIDBytes-roomForSuffix)
	s.subject = shorten(filepath.Base(filepath.Dir(full))+"/"+info.Name(), schemas.MaxIDBytes)
	if info.ModTime().Before(s.modified) {
		s.modified = info.ModTime()
	}
	return err
}

// lineEnds turns CRLF and CR into LF.
type lineEnds struct{ afterCR bool }

func (l *lineEnds) Reset() { l.afterCR = false }

func (l *lineEnds) Transform(dst, src []byte, _ bool) (written, read int, err error) {
	for ; read < len(src); read++ {
		if written == len(dst) {
			return written, read, transform.ErrShortDst
		}
		b := src[read]
		switch {
		case b == '\r':
			dst[written] = '\n'
			written++
		case b != '\n' || !l.afterCR:
			dst[written] = b
			written++
		}
		l.afterCR = b == '\r'
	}
	return written, read, nil
}
