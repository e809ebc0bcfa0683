package dates

import (
	"iter"
	"maps"
	"strings"
	"time"
)

type set map[string]bool

func setOf(words string) set {
	s := set{}
	for word := range strings.FieldsSeq(words) {
		s[word] = true
	}
	return s
}

// phrases finds runs of words by their first.
type phrases[T any] map[string][]phraseEntry[T]

type phraseEntry[T any] struct {
	words []string
	value T
}

// phrasesOf indexes a table whose keys list phrases, parted by commas.
func phrasesOf[T any](table map[string]T) phrases[T] {
	index := phrases[T]{}
	for list, value := range table {
		for text := range strings.SplitSeq(list, ",") {
			words := strings.Fields(text)
			index[words[0]] = append(index[words[0]], phraseEntry[T]{words, value})
		}
	}
	return index
}

const timeWords = "in since during until till through throughout circa around"

// Words that make a date of what follows them.
var (
	periodCues  = setOf(timeWords)
	yearCues    = setOf(timeWords + " from by of")
	dayCues     = setOf("on since until till by from for before after due dated")
	holidayCues = setOf("on at over for by during around")
	noCue       = set{}
)

// Words and marks that make something else of a number or a name.
var (
	labels = setOf(`port ports version versions v release build room flat suite route flight id code pin number no
		issue ticket order page pages line lines step option item chapter score scored rated size model error`)
	quantities = setOf(`am pm percent % people users times items steps words tokens lines rows files requests points pages
		seconds minutes hours hrs bits ms px kb mb gb bytes dollars euros pounds usd eur gbp miles km metres meters feet kg calories`)
	magnitudes  = setOf("hundred thousand million billion of")
	homographs  = setOf("jan mar march apr april may jun june aug august sep oct dec mon wed sat sun spring fall")
	verbs       = setOf("may march mar")
	sigils      = setOf(`# @ _ / \`)
	currencies  = setOf("$ € £ ¥")
	joiners     = setOf(`- . / _ : = + @ \`)
	clauseWords = setOf("at and or but so to if when because i we for with in is was then please through till until")
	rangeWords  = setOf("to till until til through thru - – — ~")
	rateWords   = strings.Fields("once twice times days hours for been")
	dayParts    = strings.Fields("morning afternoon evening night")
	otherYears  = strings.Fields("school academic fiscal financial tax")
	possessives = strings.Fields("my your his her our their its")
)

// side is what "last", "this" and "next" mean. A side that rolls counts from today, not by the calendar.
type side struct {
	step  int
	rolls bool
}

var sides = phrasesOf(map[string]side{
	"last, previous, prior":                        {step: -1},
	"past, this past, this last, recent":           {step: -1, rolls: true},
	"this, current":                                {},
	"next, following":                              {step: 1},
	"coming, upcoming, this coming, this upcoming": {step: 1, rolls: true},
})

// shorthands stand for a unit and a part of it.
var shorthands = phrasesOf(map[string]struct {
	unit unit
	part portion
}{
	"eoy, year end, year - end":           {year, late},
	"eoq, quarter end":                    {quarter, late},
	"eom, month end":                      {month, late},
	"eow":                                 {week, late},
	"ytd, year to date, year - to - date": {year, soFar},
	"qtd, quarter to date":                {quarter, soFar},
	"mtd, month to date":                  {month, soFar},
})

// several is the count that "a few" stands for.
const several = 3

var roughCounts = phrasesOf(map[string]int{
	"couple, couple of, a couple, a couple of": 2,
	"few, a few, several, some":                several,
})

// directions give the sign of an offset. Zero starts a run of days.
var directions = phrasesOf(map[string]int{
	"before, prior to": -1,
	"after, from":      1,
	"starting, starting on, starting from, beginning, beginning on, commencing": 0,
})

var portions = phrasesOf(map[string]portion{
	"early, start of, beginning of": early,
	"mid, middle of":                middle,
	"late, end of":                  late,
	"earlier":                       earlier,
	"later, rest of, remainder of":  later,
})

var leadingEdges = phrasesOf(map[string]edge{
	"since": since,
	"starting, starting on, starting from, starting in, beginning, beginning on, beginning in, as early as, on or after": onwards,
	"no earlier than, not until, not till, not before":                                                                   onwards,
	"after, later than, greater than":                                                                                    after,
	"before, prior to, earlier than":                                                                                     before,
	"until, till, as late as, on or before, no later than":                                                               until,
})

var trailingEdges = phrasesOf(map[string]edge{
	"onwards, onward, or later, or after, or above, or greater, and later, and after, and above, and greater": onwards,
	"or earlier, or before, and earlier, and before":                                                          until,
})

var workWeek = phrasesOf(map[string]bool{"workweek, work week, working week": true})

var present = phrasesOf(map[string]bool{"now, present, the present, date, current date": true})

// nearDays gives the first and last day of a phrase, counted from today.
var nearDays = phrasesOf(map[string]struct{ first, last int }{
	"today, tonight, this morning, this afternoon, this evening": {0, 0},
	"yesterday, last night": {-1, -1},
	"tomorrow, tmrw":        {1, 1},
	"night before last":     {-2, -2},
	"other day":             {-7, -1},
	"recently, lately":      {-30, 0},
})

// holidays follows the United States where countries differ.
var holidays = phrasesOf(map[string]holiday{
	"new year, new year day, new years, new years day": fixed(time.January, 1),
	"valentine day, valentines day":                    fixed(time.February, 14),
	"international workers day":                        fixed(time.May, 1),
	"st patrick day, saint patrick day":                fixed(time.March, 17),
	"ash wednesday":                                    easter(-46),
	"palm sunday":                                      easter(-7),
	"good friday":                                      easter(-2),
	"easter, easter day, easter sunday":                easter(0),
	"easter monday":                                    easter(1),
	"earth day":                                        fixed(time.April, 22),
	"memorial day":                                     onOrAfter(time.May, 25, time.Monday),
	"juneteenth":                                       fixed(time.June, 19),
	"independence day":                                 fixed(time.July, 4),
	"labor day":                                        onOrAfter(time.September, 1, time.Monday),
	"halloween":                                        fixed(time.October, 31),
	"veterans day":                                     fixed(time.November, 11),
	"thanksgiving, thanksgiving day":                   onOrAfter(time.November, 22, time.Thursday),
	"black friday":                                     onOrAfter(time.November, 23, time.Friday),
	"cyber monday":                                     onOrAfter(time.November, 26, time.Monday),
	"christmas eve":                                    fixed(time.December, 24),
	"christmas, christmas day, xmas":                   fixed(time.December, 25),
	"boxing day":                                       fixed(time.December, 26),
	"new year eve, new years eve":                      fixed(time.December, 31),
})

// series lists words in the order of their values. A slash parts two words of the same value.
var series = []struct {
	kind        kind
	first, step int
	words       string
}{
	{monthName, 1, 1, `january/jan february/feb march/mar april/apr may june/jun july/jul august/aug
		september/sep/sept october/oct november/nov december/dec`},
	{weekdayName, 1, 1, "monday/mon tuesday/tue/tues wednesday/wed thursday/thu/thur/thurs friday/fri saturday/sat sunday/sun"},
	{seasonName, 3, 3, "spring summer autumn/fall winter"},
	{unitName, int(day), 1, "day/days weekend/weekends week/weeks/wk/wks fortnight/fortnights month/months quarter/quarters"},
	{unitName, int(year), 1, "year/years/yr/yrs decade/decades century/centuries"},
	{clockUnit, 1, 59, "minute/minutes/mins hour/hours/hrs"},
	{decadeName, 20, 10, "twenties thirties forties fifties sixties seventies eighties nineties"},
	{numberWord, 1, 1, `one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
		sixteen seventeen eighteen nineteen`},
	{numberWord, 20, 10, "twenty thirty forty fifty sixty seventy eighty ninety"},
	{ordinalWord, 1, 1, `first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
		fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth`},
	{ordinalWord, 20, 10, "twentieth thirtieth"},
}

// vocabulary gives each token its meaning in one lookup.
var vocabulary = func() map[string]meaning {
	words := map[string]meaning{}
	for _, firsts := range []iter.Seq[string]{maps.Keys(nearDays), maps.Keys(shorthands), maps.Keys(holidays), maps.Keys(workWeek)} {
		for word := range firsts {
			words[word] = meaning{kind: phraseStart}
		}
	}
	for _, s := range series {
		for i, spellings := range strings.Fields(s.words) {
			for word := range strings.SplitSeq(spellings, "/") {
				words[word] = meaning{kind: s.kind, value: s.first + i*s.step, homograph: homographs[word]}
			}
		}
	}
	return words
}()
