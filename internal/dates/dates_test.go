package dates_test

import (
	"fmt"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/dates"
)

// now is a Wednesday.
var now = time.Date(2024, time.May, 15, 14, 30, 0, 0, time.UTC)

func ExampleFind() {
	text := "We moved the week before 9 June."
	said := time.Date(2023, time.July, 1, 9, 0, 0, 0, time.UTC)
	for _, span := range dates.Find(text, said, dates.Past) {
		fmt.Println(text[span.Start:span.End], span.From.Format(time.DateOnly), span.To.Format(time.DateOnly))
	}
	// Output: the week before 9 June 2023-06-02 2023-06-09
}

// days writes each span as its first and last day, or as one day.
func days(text string, lean dates.Lean) string {
	var all []string
	for _, span := range dates.Find(text, now, lean) {
		first, last := span.From.Format(time.DateOnly), span.To.AddDate(0, 0, -1).Format(time.DateOnly)
		if span.From.IsZero() {
			first = ""
		}
		if span.To.Equal(dates.Forever) {
			last = ""
		}
		if first != last {
			first += ".." + last
		}
		all = append(all, first)
	}
	return strings.Join(all, " ")
}

func TestResolves(t *testing.T) {
	for text, want := range map[string]string{
		"yesterday and tomorrow":           "2024-05-14 2024-05-16",
		"the day before yesterday":         "2024-05-13",
		"on Friday":                        "2024-05-10",
		"last Saturday":                    "2024-05-11",
		"last Wednesday":                   "2024-05-08",
		"next Friday":                      "2024-05-24",
		"this coming Friday":               "2024-05-17",
		"Tuesday of last week":             "2024-05-07",
		"Friday the 13th":                  "2023-10-13",
		"Monday two weeks from now":        "2024-05-27",
		"on the 18th.":                     "2024-04-18",
		"3 June":                           "2023-06-03",
		"Feb. 29th":                        "2024-02-29",
		"the twenty-first of March, 1998":  "1998-03-21",
		"June nineteen eighty four":        "1984-06-01..1984-06-30",
		"summer of 69":                     "1969-06-01..1969-08-31",
		"in May":                           "2024-05-01..2024-05-31",
		"last May":                         "2023-05-01..2023-05-31",
		"2021-03-04T10:00:00Z":             "2021-03-04",
		"due:05-Aug-2016":                  "2016-08-05",
		"25/12/2023, then 01/02/2024":      "2023-12-25 2024-02-01",
		"12/25/2023, then 01/02/2024":      "2023-12-25 2024-01-02",
		"Thursday 01/02/2024":              "2024-02-01",
		"3/1/2024 - 3/8/2024":              "2024-03-01..2024-03-08",
		"1.2.2024":                         "2024-02-01",
		"会議は2024-03-04です":                  "2024-03-04",
		"the Friday before 15 July 2023":   "2023-07-14",
		"last month on the 5th":            "2024-04-05",
		"half a year ago":                  "2023-11-01..2023-11-30",
		"2 hours ago, or 20 hours ago":     "2024-05-15 2024-05-14",
		"in 2019 and 2021":                 "2019-01-01..2019-12-31 2021-01-01..2021-12-31",
		"a photo from 2014":                "2014-01-01..2014-12-31",
		"on Monday 20 students came":       "2024-05-13",
		"last week":                        "2024-05-06..2024-05-12",
		"in the last week":                 "2024-05-08..2024-05-15",
		"the week before last":             "2024-04-29..2024-05-05",
		"last weekend":                     "2024-05-11..2024-05-12",
		"two weekends ago":                 "2024-05-04..2024-05-05",
		"the weekend before 9 March":       "2024-03-02..2024-03-03",
		"the next 3 business days":         "2024-05-16..2024-05-20",
		"the past three months":            "2024-02-15..2024-05-15",
		"three weeks ago":                  "2024-04-24",
		"two years ago":                    "2022-01-01..2022-12-31",
		"a year and a half ago":            "2022-11-01..2022-11-30",
		"2 years and 3 months ago":         "2022-02-01..2022-02-28",
		"more than two days ago":           "..2024-05-13",
		"a month before 31 March 2023":     "2023-02-28",
		"last winter":                      "2023-12-01..2024-02-29",
		"Q3 2022":                          "2022-07-01..2022-09-30",
		"last quarter":                     "2024-01-01..2024-03-31",
		"week 31 of 2018":                  "2018-07-30..2018-08-05",
		"the second Sunday of May 2023":    "2023-05-14",
		"the last two months of 2021":      "2021-11-01..2021-12-31",
		"the 1990s":                        "1990-01-01..1999-12-31",
		"late April 2020":                  "2020-04-16..2020-04-30",
		"earlier this year":                "2024-01-01..2024-05-14",
		"year to date":                     "2024-01-01..2024-05-15",
		"Easter 2038":                      "2038-04-25",
		"Thanksgiving weekend":             "2023-11-23..2023-11-26",
		"since 2019":                       "2019-01-01..2024-05-15",
		"before 2019":                      "..2018-12-31",
		"after March 2020":                 "2020-04-01..",
		"2020 or later":                    "2020-01-01..",
		"between 2007 and 2009":            "2007-01-01..2009-12-31",
		"from November to February":        "2023-11-01..2024-02-29",
		"9-12 June 2020":                   "2020-06-09..2020-06-12",
		"August 5-10, 2021":                "2021-08-05..2021-08-10",
		"Dec 16, 2023 - Jan 15, 2024":      "2023-12-16..2024-01-15",
		"from 2007 to the start of 2009":   "2007-01-01..2008-12-31",
		"for two weeks from 1 April 2024":  "2024-04-01..2024-04-14",
		"a year ago today":                 "2023-05-15",
		"20 years ago this month":          "2004-05-01..2004-05-31",
		"2 or 3 years ago":                 "2021-01-01..2022-12-31",
		"the Friday before last":           "2024-05-03",
		"the summer before last":           "2022-06-01..2022-08-31",
		"Monday morning last week":         "2024-05-06",
		"in March and April 2020":          "2020-03-01..2020-03-31 2020-04-01..2020-04-30",
		"on the 3rd and 4th of June 2023":  "2023-06-03 2023-06-04",
		"born 3 May 85":                    "1985-05-03",
		"moved from 3 May to 17 May":       "2024-05-17",
		"moved from 10 May to 2 May":       "2024-05-02",
		"not until March":                  "2024-03-01..",
		"she said that Friday was free":    "2024-05-10",
		"we saw each other on Friday":      "2024-05-10",
		"we paid 20 each on 3 May":         "2024-05-03",
		"they got one each yesterday":      "2024-05-14",
		"I ran every day in March":         "2024-03-01..2024-03-31",
		"I grew up from 1990 to 2005":      "1990-01-01..2005-12-31",
		"sales fell from 2019 to 2021":     "2019-01-01..2021-12-31",
		"Palm Sunday":                      "2024-03-24",
		"I ran 5 km on Monday at 10:30 am": "2024-05-13",
	} {
		assert.Equal(t, want, days(text, dates.Past), text)
	}
}

func TestLeavesOtherWordsAndNumbersAlone(t *testing.T) {
	for _, text := range []string{
		"", "I may go", "this may work", "option 2 may fail", "May I march on?", "April and June are my aunts",
		"we march 5 miles", "I last sat in the sun", "built in Spring Boot", "the fall hurt", "a Christmas tree",
		"port 2019", "localhost:2020", "version 2024.1.5", "v1.2.24", "10.0.12.2024", "$2019", "in 2000 steps", "#2021",
		"INV-2024-05-03", "/logs/2024-05-03/app", "3/4 of a cup", "on 24/7 duty", "it ended 3-1", "call 555-2019",
		"on the 18th floor", "wait a second", "my last day", "every other day", "on Mondays", "twice a week",
		"01/02/2024", "30 February 2023", "2023-13-45", "a million years ago", "a mid-century chair", "the next day",
		"I wrote it in two weeks", "every Friday", "it grew by 2000", "a buffer of 2048",
		"every Monday and Thursday", "the first Monday of each month", "each year on 3 May", "on a Friday", "the following week",
		"the Monday before the wedding", "the last Friday of term", "in Q3 of fiscal 2023", "USA Today", "the Sunday Times", "in April's flat",
		"a score of 1980", "raised it from 1950 to 2050", "cut it from 2050 to 1950",
		"every other Friday", "every morning on Fridays", "it rained that Friday", "it will last two weeks", "1,200 days ago", "a hundred and twenty days ago",
	} {
		assert.Empty(t, days(text, dates.Past), text)
	}
}

func TestLeanPicksAnOccurrence(t *testing.T) {
	for text, want := range map[string][3]string{
		"Friday":           {"2024-05-10", "2024-05-17", "2024-05-17"},
		"Wednesday":        {"2024-05-15", "2024-05-15", "2024-05-15"},
		"3 May":            {"2024-05-03", "2025-05-03", "2024-05-03"},
		"3 May 2020":       {"2020-05-03", "2020-05-03", "2020-05-03"},
		"a week on Friday": {"2024-05-10", "2024-05-24", "2024-05-24"},
		"this January":     {"2024-01-01..2024-01-31", "2025-01-01..2025-01-31", "2024-01-01..2024-01-31"},
		"in two weeks":     {"", "2024-05-29", "2024-05-29"},
	} {
		assert.Equal(t, want, [3]string{days(text, dates.Past), days(text, dates.Future), days(text, dates.Nearest)}, text)
	}
}

func TestSpansSayHowSureTheyAre(t *testing.T) {
	type flags struct{ yearless, vague, open bool }
	for text, want := range map[string]flags{
		"3 May": {yearless: true}, "in the summer": {yearless: true}, "3 May 2020": {}, "Friday": {}, "last May": {},
		"recently": {vague: true}, "a few weeks ago": {vague: true}, "early June": {yearless: true, vague: true},
		"before 2020": {open: true}, "after 2020": {open: true}, "since 2020": {},
	} {
		spans := dates.Find(text, now, dates.Past)
		require.Len(t, spans, 1, text)
		assert.Equal(t, want, flags{spans[0].Yearless, spans[0].Vague, spans[0].Open()}, text)
	}
}

func TestDaysAreThoseOfTheSpeakersZone(t *testing.T) {
	zone, err := time.LoadLocation("America/Sao_Paulo")
	require.NoError(t, err)
	lateEvening := time.Date(2018, time.November, 3, 23, 30, 0, 0, zone) // already the 4th in UTC; the clocks skip midnight

	spans := dates.Find("tomorrow", lateEvening, dates.Future)

	require.Len(t, spans, 1)
	assert.Equal(t, "2018-11-04T01:00:00-02:00", spans[0].From.Format(time.RFC3339))
	assert.Equal(t, "2018-11-05T00:00:00-02:00", spans[0].To.Format(time.RFC3339))
}

func FuzzFind(f *testing.F) {
	for _, text := range []string{
		"from the end of last week to Friday, 3 May '24", "10/1-11/7/2018 or later", "a few years and a half before Easter weekend",
		"the first 2 weeks of next year's Q1", "since mid-1990s", "more than 500 years ago", "\xff1st é 2024-", "the rest of the week of the 3rd",
	} {
		f.Add(text, uint8(0))
	}
	f.Fuzz(func(t *testing.T, text string, lean uint8) {
		end := 0
		for _, span := range dates.Find(text, now, dates.Lean(lean%3)) {
			require.True(t, end <= span.Start && span.Start < span.End && span.End <= len(text), "offsets of %+v", span)
			require.True(t, span.From.Before(span.To), "days of %+v", span)
			end = span.End
		}
	})
}

func BenchmarkFind(b *testing.B) {
	mebibyte := func(s string) string { return strings.Repeat(s, 1<<20/len(s)) }
	for name, text := range map[string]string{
		"no date":       "I think we should move the launch party to the office, if Vera agrees with that plan.",
		"two dates":     "I adopted a dog last Saturday, and the vet sees her on 3 June at noon.",
		"1 MiB nested":  mebibyte("the day after the end of "),
		"1 MiB figures": mebibyte("1/2 "),
		"1 MiB dates":   mebibyte("Friday 3 May of "),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				dates.Find(text, now, dates.Nearest)
			}
		})
	}
}
