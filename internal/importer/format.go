package importer

import (
	"bytes"
	"errors"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/lore/lore/schemas"
)

// Format is a family of files. The shapes of JSON are told apart by their fields.
type Format string

// The formats.
const (
	JSON     Format = "json"
	Table    Format = "table"
	Document Format = "document"
)

// extensions gives each known extension its format, or "" if only the content can tell.
var extensions = map[string]Format{
	".json": JSON, ".jsonl": JSON, ".ndjson": JSON,
	".csv": Table, ".tsv": Table, ".tab": Table,
	".md": Document, ".markdown": Document, ".mdx": Document,
	".txt": "", ".text": "", "": "",
}

var startsAsJSON = regexp.MustCompile(`^\s*(\{\s*["}]|\[\s*[\[\]{])`)

// detect returns the given format, or else that of the extension, or else that of the content.
func (s *source) detect(given Format) (Format, error) {
	head, err := s.head()
	if err != nil {
		return "", err
	}
	if nul := bytes.IndexByte(head, 0); nul >= 0 {
		return "", s.at(int64(nul), errors.New("text holds no NUL bytes: remove them, or give --encoding utf-16le if this is UTF-16"))
	}
	extension := strings.ToLower(filepath.Ext(s.path))
	format, known := extensions[extension]
	switch {
	case given != "":
		return given, nil
	case format != "":
		return format, nil
	case startsAsJSON.Match(head):
		return JSON, nil
	case len(findHeader(head).columns) > 1:
		return Table, nil
	case known:
		return Document, nil
	}
	return "", schemas.Errorf(schemas.Invalid, "%s: lore does not know %s files: give --format json, table or document", s.path, extension)
}
