package importer

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/lore/lore/schemas"
)

// errExport stops the reading of general JSON at the header of an export.
var errExport = errors.New("this is an export")

// readExport reads lore's own export, which must be whole: a header, the records, and an end that counts them.
func (p *parser) readExport() error {
	lines := p.scan(0)
	var last entry
	for count := -1; ; count++ {
		var line json.RawMessage
		before := lines.offset()
		err := lines.Decode(&line)
		ended := count >= 0 && last.record.End != nil
		switch {
		case errors.Is(err, io.EOF) && ended:
			return nil
		case errors.Is(err, io.EOF):
			return p.at(last.offset, errors.New(`the export was cut short: its last line is not the "end" record`))
		case err != nil:
			return lines.malformed(before, err)
		case ended:
			count = -1
		}
		last = entry{offset: lines.offset() - int64(len(line)), size: len(line), record: &schemas.Record{}}
		if err := decodeRecord(line, last.record, count); err != nil {
			return p.at(last.offset, err)
		}
		last.user = last.record.User
		if err := p.emit(last); err != nil {
			return err
		}
	}
}

// decodeRecord reads the line that follows count records. A count of -1 is the header's place.
func decodeRecord(line []byte, record *schemas.Record, count int) error {
	if err := schemas.CheckSize("the record", len(line), schemas.MaxRequestBytes-batchBytes, "bytes"); err != nil {
		return err
	}
	switch err := schemas.Decode(line, record); {
	case count < 0 && record.Header == nil:
		return errors.New("an export cannot share a file with anything else")
	case err != nil:
		return err
	case count >= 0 && record.Header != nil:
		return errors.New("an export was cut short: another starts here")
	case record.End != nil && record.End.Records != count:
		return fmt.Errorf("the export should have %d records, but has %d", record.End.Records, count)
	}
	return nil
}
