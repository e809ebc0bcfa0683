package ledger

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"time"
)

// micros is a column that holds a time as Unix microseconds.
type micros time.Time

func (m micros) Value() (driver.Value, error) { return time.Time(m).UnixMicro(), nil }

func (m *micros) Scan(column any) error {
	n, ok := column.(int64)
	if !ok {
		return fmt.Errorf("a time is stored as %T", column)
	}
	*m = micros(time.UnixMicro(n).UTC())
	return nil
}

// zoned is a column that holds a time with its offset. The zero time is the empty string.
type zoned time.Time

func (z zoned) Value() (driver.Value, error) {
	if time.Time(z).IsZero() {
		return "", nil
	}
	text, err := time.Time(z).MarshalText()
	return string(text), err
}

func (z *zoned) Scan(column any) error {
	if text, _ := column.(string); text != "" {
		return (*time.Time)(z).UnmarshalText([]byte(text))
	}
	return nil
}

// encoded is a column that holds JSON. To scan, it wraps a pointer.
type encoded struct{ value any }

func (e encoded) Value() (driver.Value, error) { return encode(e.value), nil }

func (e encoded) Scan(column any) error {
	text, _ := column.(string)
	return json.Unmarshal([]byte(text), e.value)
}

func encode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err) // Only the ledger's own plain types come here.
	}
	return string(text)
}
