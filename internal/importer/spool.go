package importer

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/lore/lore/schemas"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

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
func (s *spool) open(path string, options Options) (src *source, err error) {
	src = &source{path: "standard input", session: "stdin", identity: digest(Stdin)}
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
	if options.Name != "" {
		src.name(options.Name, options.Name)
	}
	if err := s.copy(src, input, options.Encoding); err != nil {
		return nil, err
	}
	src.format, err = src.detect(options.Format)
	return src, err
}

// copy gives a source its text and its version.
func (s *spool) copy(src *source, input io.Reader, encodingName string) error {
	decoder := transform.Transformer(transform.Nop)
	if encodingName != "" {
		named, err := htmlindex.Get(encodingName)
		if err != nil {
			return schemas.Errorf(schemas.Invalid, "%s is not an encoding such as windows-1252 or utf-16le", schemas.Quote(encodingName))
		}
		decoder = named.NewDecoder()
	}
	decoded := transform.NewReader(input, transform.Chain(unicode.BOMOverride(decoder), encoding.UTF8Validator))
	content := sha256.New()
	size, err := io.Copy(io.MultiWriter(s.file, content), transform.NewReader(decoded, &lineEnds{}))
	src.text, src.version = io.NewSectionReader(s.file, s.size, size), hex.EncodeToString(content.Sum(nil))
	s.size += size
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		return src.at(size, errors.New("this is not UTF-8 text: save it as UTF-8, or give --encoding, such as windows-1252"))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", src.path, err)
	}
	return nil
}

// describe names a source after its file, unless that is a pipe.
func (s *source) describe(file *os.File) error {
	s.path = file.Name()
	info, err := file.Stat()
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return schemas.Errorf(schemas.Invalid, "%s is a folder: name the files in it", s.path)
	case !info.Mode().IsRegular():
		return nil
	}
	full, err := filepath.Abs(s.path)
	s.name(info.Name(), full)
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
