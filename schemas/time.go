package schemas

import (
	"encoding/json"
	"reflect"
	"strings"
	"time"
)

// Time is an instant that keeps its offset. It is written as RFC 3339, and also read from a bare date, as midnight UTC.
// The zero Time means "not given".
type Time struct{ time.Time }

const timeForms = "an RFC 3339 time such as 2026-03-01T09:30:00+01:00, or a date such as 2026-03-01"

// ParseTime reads an RFC 3339 time or a bare date.
func ParseTime(text string) (Time, error) {
	layout := time.RFC3339
	if len(text) == len(time.DateOnly) {
		layout = time.DateOnly
	}
	t, err := time.Parse(layout, strings.ToUpper(text))
	if err == nil {
		_, err = t.MarshalText() // Parse takes offsets that RFC 3339 does not.
	}
	if err != nil {
		return Time{}, Errorf(Invalid, "%s is not %s", Quote(text), timeForms)
	}
	return Time{t}, nil
}

// Or returns the time, or fallback if none was given.
func (t Time) Or(fallback time.Time) time.Time {
	if t.IsZero() {
		return fallback
	}
	return t.Time
}

// MarshalJSON writes the zero Time as null.
func (t Time) MarshalJSON() ([]byte, error) {
	if t.IsZero() {
		return []byte("null"), nil
	}
	return t.Time.MarshalJSON()
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (t *Time) UnmarshalText(text []byte) (err error) {
	*t, err = ParseTime(string(text))
	return err
}

// UnmarshalJSON fails with an UnmarshalTypeError, since encoding/json adds the field's name to no other error.
func (t *Time) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	text := string(data)
	if json.Unmarshal(data, &text) != nil || t.UnmarshalText([]byte(text)) != nil {
		return &json.UnmarshalTypeError{Value: Quote(text), Type: reflect.TypeFor[Time]()}
	}
	return nil
}
