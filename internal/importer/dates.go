package importer

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/lore/lore/schemas"
)

// The orders of a date such as 01/02/2026.
const (
	DayFirst   = "dmy"
	MonthFirst = "mdy"
)

// Dates says how to read the dates that do not explain themselves.
type Dates struct {
	// Order is DayFirst or MonthFirst. Without it, a date that could be either is an error.
	Order string
	// Zone is that of times without an offset. Nil means UTC.
	Zone *time.Location
}

var (
	dayLayouts = []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "20060102",
		"2 Jan 2006", "2 January 2006", "2-Jan-2006", "Jan 2 2006", "January 2 2006",
		"Mon 2 Jan 2006", "Monday 2 January 2006", "Monday January 2 2006",
	}
	clockLayouts  = []string{"T15:04:05", " 15:04:05", "", "T15:04", " 15:04", " 3:04:05 PM", " 3:04 PM"}
	offsetLayouts = []string{"Z07:00", "", "Z0700", "Z07", " Z07:00", " Z0700", " UTC", " GMT"}

	yearLast  = regexp.MustCompile(`^(\d\d?)([/.-])(\d\d?)[/.-](\d{4})\b`)
	unixTime  = regexp.MustCompile(`^(\d{9,10}|\d{13})(\.\d+)?$`) // Twelve digits may be a date and a time of day.
	dayNumber = regexp.MustCompile(`^\d{5}([.,]\d+)?$`)
)

// parse reads a time as programs and spreadsheets write it. Blank text is no time.
func (d Dates) parse(text string) (schemas.Time, error) {
	plain := strings.Join(strings.Fields(strings.ToUpper(strings.ReplaceAll(text, ", ", " "))), " ")
	switch {
	case plain == "":
		return schemas.Time{}, nil
	case unixTime.MatchString(plain):
		return fromUnix(plain)
	case dayNumber.MatchString(plain):
		return schemas.Time{}, fmt.Errorf("%s looks like a spreadsheet's day number: format it as a date such as 2026-03-01", schemas.Quote(text))
	}
	plain, err := d.yearFirst(plain)
	if err != nil {
		return schemas.Time{}, err
	}
	for _, day := range dayLayouts {
		for _, clock := range clockLayouts {
			for _, offset := range offsetLayouts {
				zone := time.UTC
				if offset == "" {
					zone = cmp.Or(d.Zone, time.UTC)
				}
				if at, err := time.ParseInLocation(day+clock+offset, plain, zone); err == nil {
					return schemas.ParseTime(at.Format(time.RFC3339Nano))
				}
			}
		}
	}
	return schemas.Time{}, fmt.Errorf("%s is not a date such as 2026-03-01, or a time such as 2026-03-01T09:30:00+01:00", schemas.Quote(text))
}

// yearFirst rewrites a date such as 31/01/2026 as 2026-1-31. With no order given, dots mean day first in every row.
func (d Dates) yearFirst(text string) (string, error) {
	match := yearLast.FindStringSubmatch(text)
	if match == nil {
		return text, nil
	}
	day, _ := strconv.Atoi(match[1])
	month, _ := strconv.Atoi(match[3])
	switch {
	case d.Order == DayFirst:
	case d.Order == "" && month > 12 && match[2] == ".":
		return "", fmt.Errorf("%s has dots, but not its day first: give --date-order mdy", schemas.Quote(match[0]))
	case d.Order == MonthFirst, month > 12:
		day, month = month, day
	case day <= 12 && day != month && match[2] != ".":
		return "", fmt.Errorf("%s could have its day or its month first: give --date-order dmy or mdy", schemas.Quote(match[0]))
	}
	return fmt.Sprintf("%s-%d-%d%s", match[4], month, day, text[len(match[0]):]), nil
}

// fromUnix reads seconds or milliseconds since 1970.
func fromUnix(text string) (schemas.Time, error) {
	unit := "s"
	if whole, _, _ := strings.Cut(text, "."); len(whole) > 10 {
		unit = "ms"
	}
	since, err := time.ParseDuration(text + unit)
	if err != nil {
		return schemas.Time{}, fmt.Errorf("%s is too late for a Unix time", schemas.Quote(text))
	}
	return schemas.Time{Time: time.Unix(0, 0).Add(since).Truncate(time.Microsecond).UTC()}, nil
}
