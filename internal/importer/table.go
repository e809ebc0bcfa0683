package importer

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/lore/lore/schemas"
)

// columnNames maps the headings that people use to the fields of a fact, less any spaces, hyphens and underscores.
var columnNames = map[string]string{
	"text": "text", "fact": "text", "memory": "text", "statement": "text",
	"subject": "subject", "attribute": "attribute", "predicate": "attribute", "value": "value", "object": "value",
	"at": "at", "date": "at", "timestamp": "at", "validfrom": "at", "since": "at",
	"kind": "kind", "user": "user", "userid": "user", "expiresat": "expires_at",
	"scope": "scope", "audience": "scope",
}

// separators has tab first, so that the rows of a table with one column keep their commas.
const separators = "\t,;|"

// header is the row that names a table's columns.
type header struct {
	offset    int64
	separator rune
	names     []string
	// columns maps fields to positions.
	columns map[string]int
}

// findHeader returns the row near the top that names the most fields, and enough to make a fact. Whatever stands
// above it is a title. With no such row, columns is empty.
func findHeader(head []byte) header {
	const mostTitleLines = 30
	var best header
	var offset int64
	lines := bytes.SplitAfterN(head, []byte("\n"), mostTitleLines+1)
	for _, line := range lines[:min(len(lines), mostTitleLines)] {
		for _, separator := range separators {
			h := header{offset: offset, separator: separator, columns: map[string]int{}}
			h.names, _ = h.reader(bytes.NewReader(line)).Read()
			for i, name := range h.names {
				if field := fieldOf(name); field != "" {
					h.columns[field] = i
				}
			}
			if len(h.columns) > len(best.columns) && (h.has("text") || h.has("subject") && h.has("attribute") && h.has("value")) {
				best = h
			}
		}
		offset += int64(len(line))
	}
	return best
}

// keyword is the one spelling of a word that people may type in any case or width, and with any spacing.
func keyword(cell string) string {
	return strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(cell))), "_")
}

var joiners = strings.NewReplacer("_", "", "-", "")

func fieldOf(heading string) string { return columnNames[joiners.Replace(keyword(heading))] }

func (h header) has(field string) bool { _, ok := h.columns[field]; return ok }

func (h header) reader(text io.Reader) *csv.Reader {
	rows := csv.NewReader(text)
	rows.Comma, rows.FieldsPerRecord, rows.TrimLeadingSpace = h.separator, -1, h.separator != '\t'
	return rows
}

// readTable reads a fact from each row of CSV or TSV.
func (p *parser) readTable() error {
	h, err := p.readHeader()
	if err != nil {
		return err
	}
	rows := h.reader(p.from(h.offset))
	for {
		offset := h.offset + rows.InputOffset()
		row, err := rows.Read()
		if errors.Is(err, csv.ErrBareQuote) {
			// A quote inside an unquoted cell is only a quote. Other rows stay strict, so an unclosed one is still caught.
			lenient := h.reader(p.from(offset))
			lenient.LazyQuotes = true
			row, err = lenient.Read()
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if width(row) == 0 && err == nil || slices.Equal(row, h.names) {
			continue
		}
		// The reader skips empty lines, so the row may start after offset.
		offset = p.skip(offset, "\n")
		if errors.Is(err, csv.ErrQuote) {
			err = errors.New(`a quoted cell is not closed, or holds a quote that is not doubled ("")`)
		}
		var e entry
		if err == nil {
			e, err = h.entry(row, p.dates)
		}
		if err != nil {
			return p.at(offset, err)
		}
		e.offset = offset
		if err := p.emit(e); err != nil {
			return err
		}
	}
}

func (p *parser) readHeader() (header, error) {
	head, err := p.head()
	if err != nil {
		return header{}, err
	}
	h := findHeader(head)
	switch {
	case len(h.columns) == 0:
		first, _, _ := bytes.Cut(bytes.TrimSpace(head), []byte("\n"))
		return h, p.at(0, fmt.Errorf("no header names a text column, or subject, attribute and value; the first line is %s", schemas.Quote(string(first))))
	case h.has("scope"):
		return h, p.at(h.offset, errScopeInFile)
	}
	for i, name := range h.names {
		if field := fieldOf(name); field != "" && h.columns[field] != i {
			return h, p.at(h.offset, fmt.Errorf("the columns %q and %q both give a fact's %s: rename one", name, h.names[h.columns[field]], field))
		} else if field == "" && strings.TrimSpace(name) != "" {
			p.leaveOut("columns named %s", schemas.Quote(strings.TrimSpace(name)))
		}
	}
	return h, nil
}

// width counts a row's cells, less the blank ones at its end.
func width(row []string) int {
	n := len(row)
	for n > 0 && strings.TrimSpace(row[n-1]) == "" {
		n--
	}
	return n
}

func (h header) entry(row []string, dates Dates) (entry, error) {
	if len(row) < width(h.names) || width(row) > width(h.names) {
		return entry{}, fmt.Errorf("the header has %d cells, but this row has %d (a cell that holds %q needs quotes)", width(h.names), len(row), h.separator)
	}
	cell := func(field string) string {
		if !h.has(field) {
			return ""
		}
		return strings.TrimSpace(row[h.columns[field]])
	}
	fact := schemas.NewFact{
		Text: cell("text"), Subject: cell("subject"), Attribute: cell("attribute"), Value: cell("value"),
		Kind: schemas.Kind(keyword(cell("kind"))),
	}
	if fact.Text == "" && (fact.Subject == "" || fact.Attribute == "" || fact.Value == "") {
		return entry{}, errors.New("the row needs a text, or a subject, an attribute and a value")
	}
	fact.Text = cmp.Or(fact.Text, fmt.Sprintf("%s's %s: %s", fact.Subject, fact.Attribute, fact.Value))
	e := entry{user: cell("user"), fact: &fact}
	var badStart, badEnd error
	fact.At, badStart = dates.parse(cell("at"))
	e.expires, badEnd = dates.parse(cell("expires_at"))
	return e, cmp.Or(badStart, badEnd)
}
