package rank

import (
	"hash/maphash"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/lore/lore/internal/dates"
	"github.com/lore/lore/internal/terms"
)

const (
	// mostTerms is how many words of a query count, so that a set of them fits in a termSet.
	mostTerms = 64
	// typicalTerms is how many words of a typical question count.
	typicalTerms = 6
	// longestQuery is how many bytes of a query are read for names, dates and intent.
	longestQuery = 4096
	// yearsBack is how many years a date without a year may reach into the past.
	yearsBack = 8
	// People speak of a day for a week or so afterwards, and for a couple of days before.
	daysBefore, daysAfter = 2, 7
)

// query is what a question asks, apart from any statistics.
type query struct {
	// words have distinct stems, and leave out the names of people who speak.
	words []*word
	// subject names the thing that a question asks about, if its form tells.
	subject []string
	// names are the words that name a speaker, in order.
	names   []uint64
	periods []period
	dense   string

	asksAgent, asksTime, asksNumber, asksReasons, looksBack bool
	// forward tells that the query is about a task at hand, and neither about the past nor about a named speaker.
	forward bool
	// asksAdvice tells that it also asks for help with that task.
	asksAdvice bool
	// detail runs from 0 for a typical query to 1 for one of many parts.
	detail float32
}

// period is an inclusive range of days.
type period struct{ first, last int32 }

func dayOf(t time.Time) int32 { return int32(t.Unix() / (24 * 60 * 60)) }

// parse reads a query in the light of the speakers that the reader knows of.
func (r *Ranker) parse(text string, now time.Time, views []*view) *query {
	head := strings.ToValidUTF8(text[:min(len(text), longestQuery)], "")
	folded := terms.Fold(head)
	q := &query{
		subject:     subjectOf(folded),
		periods:     periodsOf(head, now),
		asksAgent:   asksAgent.MatchString(folded),
		asksReasons: asksReasons.MatchString(folded),
		looksBack:   looksBack.MatchString(folded),
		asksTime:    asksTime.MatchString(folded),
		asksNumber:  asksNumber.MatchString(folded),
	}
	all := r.distinctWords(text)
	people := q.findSpeakers(all, views)
	q.forward = len(q.names) == 0 && !q.asksAgent && !q.looksBack
	q.asksAdvice = q.forward && asksAdvice.MatchString(folded)
	all = slices.DeleteFunc(all, func(w *word) bool { return w.stop })
	q.words = oneOfEachStem(without(without(all,
		func(w *word) bool { return people[w.id] }),
		func(w *word) bool { return w.cues&cueFraming != 0 }))
	markProper(q.words, head, r.seed)
	q.detail = max(0, min(1, log(float32(len(q.words))/typicalTerms)))
	q.dense = r.withoutNames(head, people)
	return q
}

func (r *Ranker) distinctWords(text string) (words []*word) {
	seen := map[string]bool{}
	for _, spelling := range terms.Split(terms.Fold(text)) {
		if len(words) == longestQuery {
			break
		}
		if !seen[spelling] {
			seen[spelling] = true
			w, _ := r.word(spelling)
			words = append(words, w)
		}
	}
	return words
}

// properWord matches a capitalised word that does not open a sentence.
var properWord = regexp.MustCompile(`[\pL\d,] (\p{Lu}\p{Ll}+)`)

// markProper replaces each word that the text writes as a name by a marked copy.
func markProper(words []*word, text string, seed maphash.Seed) {
	for rest := text; ; {
		at := properWord.FindStringSubmatchIndex(rest)
		if at == nil {
			return
		}
		id := maphash.String(seed, terms.Fold(rest[at[2]:at[3]]))
		if i := slices.IndexFunc(words, func(w *word) bool { return w.id == id }); i >= 0 {
			words[i] = new(*words[i])
			words[i].proper = true
		}
		rest = rest[at[2]:] // The next name may follow this one.
	}
}

// without drops some words, unless that would leave none.
func without(words []*word, drop func(*word) bool) []*word {
	if kept := slices.DeleteFunc(slices.Clone(words), drop); len(kept) > 0 {
		return kept
	}
	return words
}

// oneOfEachStem keeps at most mostTerms words: of a longer text, those of its opening and of its close.
func oneOfEachStem(words []*word) (kept []*word) {
	seen := map[uint64]bool{}
	for _, w := range words {
		if !seen[w.stem] {
			seen[w.stem], kept = true, append(kept, w)
		}
	}
	if len(kept) > mostTerms {
		kept = slices.Delete(kept, mostTerms/2, len(kept)-mostTerms/2)
	}
	return kept
}

// findSpeakers marks in each view the speakers that the query names, and returns the words that name people.
// Any part of a person's name names them; an agent's id must be given whole.
func (q *query) findSpeakers(words []*word, views []*view) (people map[uint64]bool) {
	position := make(map[uint64]int, len(words))
	for i, w := range words {
		position[w.id] = i + 1
	}
	asked := func(id uint64) bool { return position[id] > 0 }
	unasked := func(id uint64) bool { return !asked(id) }
	people = map[uint64]bool{}
	for _, v := range views {
		v.named = make([]uint64, len(v.Index.speakers))
		for i, s := range v.Index.speakers {
			part := slices.IndexFunc(s.words, asked)
			if part < 0 || !v.shows(s.first) || !s.proper && slices.ContainsFunc(s.words, unasked) {
				continue
			}
			v.named[i], q.names = s.words[part], append(q.names, s.words[part])
			for _, id := range s.words {
				people[id] = people[id] || s.proper && asked(id)
			}
		}
	}
	slices.SortFunc(q.names, func(a, b uint64) int { return position[a] - position[b] })
	q.names = slices.Compact(q.names)
	return people
}

// withoutNames removes people's names, which would otherwise outweigh the topic in a sentence vector.
func (r *Ranker) withoutNames(text string, people map[uint64]bool) string {
	var b strings.Builder
	from := 0
	for at, spelling := range terms.Split(text) {
		if w, _ := r.word(terms.Fold(spelling)); at >= from && people[w.id] {
			b.WriteString(text[from:at])
			rest := text[at+len(spelling):]
			for _, trailer := range []string{"'s", "’s", " "} {
				rest = strings.TrimPrefix(rest, trailer)
			}
			from = len(text) - len(rest)
		}
	}
	if rest := b.String() + text[from:]; len(terms.Words(rest)) > 0 {
		return rest
	}
	return text
}

func periodsOf(text string, now time.Time) (periods []period) {
	if now.IsZero() {
		return nil
	}
	for _, span := range dates.Find(text, now, dates.Past) {
		years := 0
		if span.Yearless {
			years = yearsBack
		}
		for back := -min(years, 1); back <= years; back++ {
			periods = append(periods, period{dayOf(span.From.AddDate(-back, 0, 0)), dayOf(span.To.AddDate(-back, 0, 0).Add(-time.Second))})
		}
	}
	return periods[:min(len(periods), mostTerms)]
}

// nearness is 1 for a day that the query names, and fades to 0 on either side.
func (q *query) nearness(day int32) float32 {
	const tooFar = 6
	gap := float32(tooFar)
	for _, p := range q.periods {
		gap = min(gap, float32(max(p.first-day, 0))/daysBefore+float32(max(day-p.last, 0))/daysAfter)
	}
	if gap == tooFar {
		return 0
	}
	return exp(-gap)
}
