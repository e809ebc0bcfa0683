package rank

import (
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
	// mostWords is how many distinct words of a query are read to choose those.
	mostWords = 4096
	// typicalTerms is how many words of a typical question count.
	typicalTerms = 6
	// longestQuery is how many bytes of a query are read for names, dates and intent.
	longestQuery = 4096
)

// These tell what a folded English query asks for. In other languages they stay silent, and ranking rests on words.
var (
	asksTime = regexp.MustCompile(
		`^when\b|\b(how long|(what|which) (year|month|date|day|time)|how many (days|weeks|months|years)|ago)\b`)
	asksNumber  = regexp.MustCompile(`\bhow (many|much|long|often|old)\b|\b(total|number of|amount|percentage)\b`)
	asksReasons = regexp.MustCompile(`\b(how (do|does|did|can|could|should|would|will|is|are|was|were|has|have|to)|why|steps|approach|explain)\b`)
	asksAdvice  = regexp.MustCompile(`\b((can|could|would|do) you|should (i|we)|how (do|can|would) (i|we)|suggest|recommend|help me)\b`)
	looksBack   = regexp.MustCompile(`\b(did|was|were|had|(have|has) (i|we)|how many|ago)\b`)
	asksAgent   = regexp.MustCompile(
		`\b(you|you've|you'd|assistant|agent) (\w+ly )?(said|told|gave|wrote|made|found|\w{3,}ed)\b` +
			`|\b(did|had|have) (you|the assistant|the agent)\b|\bremind me\b` +
			`|\b(our|the) (previous|last|earlier) (chat|conversation|discussion)` +
			`|\byour (\w+ )?(advice|recommendation|suggestion|answer|finding)`)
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

// parse reads a query in the light of the speakers that the reader knows of.
func (r *Ranker) parse(text string, now time.Time, views []*view) *query {
	head := strings.ToValidUTF8(text[:min(len(text), longestQuery)], "")
	folded := terms.Fold(head)
	q := &query{
		subject:     subjectOf(folded),
		asksAgent:   asksAgent.MatchString(folded),
		asksReasons: asksReasons.MatchString(folded),
		looksBack:   looksBack.MatchString(folded),
		asksTime:    asksTime.MatchString(folded),
		asksNumber:  asksNumber.MatchString(folded),
	}
	var spans []dates.Span
	if !now.IsZero() {
		spans = dates.Find(head, now, dates.Past)
	}
	q.periods = periodsOf(spans)
	mentions := r.mentionsIn(head)
	for i, m := range mentions {
		if slices.ContainsFunc(spans, func(s dates.Span) bool { return s.Start <= m.start && m.end <= s.End }) {
			mentions[i].ordinary = true // "May" is a month here.
		}
	}
	var people map[uint64]bool
	q.names, people = findSpeakers(mentions, views)
	q.dense = inFirstPerson(head, mentions, people)
	q.forward = len(q.names) == 0 && !q.asksAgent && !q.looksBack
	q.asksAdvice = q.forward && asksAdvice.MatchString(folded)

	words := without(r.distinctWords(text), func(w *word) bool { return people[w.id] })
	words = without(words, func(w *word) bool { return w.cues&cueFraming != 0 })
	q.words = oneOfEachStem(words)
	markProper(q.words, mentions)
	q.detail = max(0, min(1, log(float32(len(q.words))/typicalTerms)))
	return q
}

// distinctWords returns a text's words once each, without stop words.
func (r *Ranker) distinctWords(text string) (words []*word) {
	seen := map[string]bool{}
	for _, spelling := range terms.Split(terms.Fold(text)) {
		if len(words) == mostWords {
			break
		}
		if !seen[spelling] {
			seen[spelling] = true
			if w, _ := r.word(spelling); !w.stop {
				words = append(words, w)
			}
		}
	}
	return words
}

// markProper replaces each word that the query writes as a name by a marked copy.
func markProper(words []*word, mentions []mention) {
	for i, w := range words {
		if slices.ContainsFunc(mentions, func(m mention) bool { return m.asName && m.id == w.id }) {
			words[i] = new(*w)
			words[i].proper = true
		}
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
