package importer

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lore/lore/internal/extract"
	"github.com/lore/lore/schemas"
)

// passageBytes is about as much as the local embedder reads of one text.
const passageBytes = 1200

var (
	hashHeading = regexp.MustCompile(`^ {0,3}(#{1,6})[\t\pZ]+(.+?)(?:[ \t]+#+)?$`)
	underline   = regexp.MustCompile(`^ {0,3}(={3,}|-{3,})$`)
	codeFence   = regexp.MustCompile("^\\s*(`{3,}|~{3,})([^`]*)$")
	frontMatter = regexp.MustCompile(`(?s)^--- *\n[\w-]+:.*?\n--- *\n`)
)

// document cuts Markdown or plain text into passages. Each is a fact, keyed by the document and its headings, so an
// edited passage replaces the old one.
type document struct {
	*parser
	headings [6]string
	// fence is the mark that will close the current block of code.
	fence string
	// body is the text that has not been emitted, and start is where it began.
	body  []byte
	start int64
	// bare is true while nothing has followed the last heading.
	bare  bool
	level int
	parts occurrences
}

func (p *parser) readDocument() error {
	head, err := p.head()
	if err != nil {
		return err
	}
	offset := int64(len(frontMatter.Find(head)))
	if offset > 0 {
		p.leaveOut("blocks of front matter")
	}
	d := &document{parser: p, parts: occurrences{}, start: offset}
	lines := bufio.NewScanner(p.from(offset))
	lines.Buffer(nil, schemas.MaxRequestBytes)
	for lines.Scan() {
		if err := d.readLine(strings.TrimRightFunc(lines.Text(), unicode.IsSpace), offset); err != nil {
			return err
		}
		offset += int64(len(lines.Bytes())) + 1
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return p.at(offset, fmt.Errorf("the line is longer than %d bytes", schemas.MaxRequestBytes))
	}
	return cmp.Or(lines.Err(), d.heading(1, "", offset))
}

func (d *document) readLine(line string, offset int64) error {
	fence := codeFence.FindStringSubmatch(line)
	switch {
	case d.fence != "":
		if fence != nil && fence[2] == "" && strings.HasPrefix(fence[1], d.fence) {
			d.fence = ""
		}
	case fence != nil:
		d.fence = fence[1]
	case hashHeading.MatchString(line):
		match := hashHeading.FindStringSubmatch(line)
		return d.heading(len(match[1]), match[2], offset)
	case underline.MatchString(line):
		// It makes a heading only of a line that stands alone. Otherwise it is a rule across the page.
		from := bytes.LastIndex(d.body, []byte("\n\n")) + 1
		title := strings.TrimSpace(string(d.body[from:]))
		if title == "" || strings.Contains(title, "\n") {
			return nil
		}
		d.body = d.body[:from]
		return d.heading(1+strings.IndexByte("=-", line[len(line)-1]), title, offset)
	}
	d.body = append(append(d.body, line...), '\n')
	// One passage is held back, since its last line may yet be underlined.
	return d.emitUntil(2*passageBytes, offset)
}

// heading ends the section before it, and starts another.
func (d *document) heading(level int, title string, offset int64) error {
	if err := d.emitUntil(0, offset); err != nil {
		return err
	}
	// A heading with nothing under it may be the whole statement.
	if d.bare && level <= d.level {
		if err := d.passage(""); err != nil {
			return err
		}
	}
	clear(d.headings[level-1:])
	d.headings[level-1], d.level, d.bare, d.start = strings.Join(strings.Fields(title), " "), level, true, offset
	return nil
}

// emitUntil emits passages until at most keep bytes are left.
func (d *document) emitUntil(keep int, offset int64) error {
	for len(d.body) > keep {
		end := passageEnd(d.body)
		if text := strings.Trim(string(d.body[:end]), "\n "); strings.TrimSpace(text) != "" {
			if err := d.passage(text); err != nil {
				return err
			}
		}
		d.body, d.start = d.body[end:], offset
	}
	return nil
}

// passageEnd returns where the first passage ends: at the strongest break that leaves it a fair size.
func passageEnd(body []byte) int {
	if len(body) <= passageBytes {
		return len(body)
	}
	for _, gap := range []string{"\n\n", ".\n", ". ", "。", "\n", " "} {
		if at := bytes.LastIndex(body[:passageBytes], []byte(gap)); at > passageBytes/4 {
			return at + len(gap)
		}
	}
	end := passageBytes
	for !utf8.RuneStart(body[end]) {
		end--
	}
	return end
}

func (d *document) passage(text string) error {
	d.bare = false
	path := strings.Join(slices.DeleteFunc(slices.Clone(d.headings[:]), func(title string) bool { return title == "" }), " > ")
	fact := schemas.NewFact{Text: strings.TrimSpace(path + "\n\n" + text), Subject: d.subject}
	if d.subject != "" {
		name := cmp.Or(path, "text")
		if part := d.parts.next(digest(extract.Key(d.subject, name))); part > 1 {
			name = fmt.Sprintf("%s (part %d)", name, part)
		}
		fact.Attribute = shorten(name, schemas.MaxIDBytes)
	}
	return d.emit(entry{offset: d.start, fact: &fact, passage: d.headings[max(d.level-1, 0)] + "\n" + text})
}
