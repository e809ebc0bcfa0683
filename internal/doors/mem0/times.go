package mem0

import (
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/lore/lore/schemas"
)

// moment is a time as mem0's clients send it: Unix seconds, a date, or ISO 8601 with or without an offset.
type moment struct {
	schemas.Time
	wholeDay bool
}

func parseMoment(text string) (moment, error) {
	const lastSecond = 253402300799 // Of the year 9999.
	if seconds, err := strconv.ParseFloat(text, 64); err == nil && seconds >= 0 && seconds <= lastSecond {
		return moment{Time: schemas.Time{Time: time.UnixMicro(int64(seconds * 1e6)).UTC()}}, nil
	}
	if t, err := schemas.ParseTime(text + "Z"); err == nil {
		return moment{Time: t}, nil
	}
	t, err := schemas.ParseTime(text)
	return moment{Time: t, wholeDay: len(text) == len(time.DateOnly)}, err
}

func (m *moment) UnmarshalJSON(data []byte) (err error) {
	if string(data) != "null" {
		*m, err = parseMoment(strings.Trim(string(data), `"`))
	}
	return err
}

// compare orders a time against the moment. Any time of a whole day equals it.
func (m moment) compare(t time.Time) int {
	if m.wholeDay {
		t = t.Truncate(24 * time.Hour)
	}
	return t.Compare(m.Time.Time)
}

// expiry is an expiration_date. It tells null, which clears one, from a field that was left out.
type expiry struct {
	date  string
	given bool
}

func (e *expiry) UnmarshalJSON(data []byte) error {
	if e.given = true; string(data) == "null" {
		return nil
	}
	_ = json.Unmarshal(data, &e.date) // What is not a string is not a date.
	if _, err := time.Parse(time.DateOnly, e.date); err != nil {
		return schemas.Errorf(schemas.Invalid, "expiration_date must be a date such as 2026-03-01, not %s", schemas.Quote(string(data)))
	}
	return nil
}
