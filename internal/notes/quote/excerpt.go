// Package quote takes exact quotations from turns.
package quote

import (
	"regexp"
	"slices"

	"github.com/lore/lore/internal/notes/digest"
	"github.com/lore/lore/internal/tokens"
)

// Relevance scores a sentence against a query, from 0 to 1.
type Relevance func(sentence string) float64

// Excerpt returns the bytes of text that best answer the query within limit tokens: all of it if it fits, and otherwise
// the most relevant sentence with its near or relevant neighbours. The span is empty if not even that sentence does.
// Text that runs on without sentences, such as JSON, is taken a few words at a time.
func Excerpt(text string, relevance Relevance, limit int) digest.Span {
	fits := func(span digest.Span) bool {
		_, ok := tokens.Within(text[span.Start:span.End], limit)
		return ok
	}
	if whole := (digest.Span{End: len(text)}); fits(whole) {
		return whole
	}
	sentences := slices.Collect(digest.Sentences(text))
	if len(sentences) == 0 {
		return digest.Span{}
	}
	scores, best := score(text, sentences, relevance)
	around := digest.Span{Start: sentences[max(best-1, 0)].Start, End: sentences[min(best+1, len(sentences)-1)].End}
	if runsOn(of(text, sentences[best])) && !fits(around) {
		sentences = phrases(text, around)
		scores, best = score(text, sentences, relevance)
	}
	for _, span := range slices.Backward(widenings(text, sentences, scores, best, limit)) {
		if fits(span) {
			return span
		}
	}
	return digest.Span{}
}

// widenings returns the best sentence, and then ever wider spans around it that may fit in room tokens. Each adds the more
// relevant neighbour. A side ends at a repeat, and at a sentence that is neither near nor relevant.
func widenings(text string, sentences []digest.Span, scores []float64, best, room int) (spans []digest.Span) {
	seen := map[string]bool{}
	takes := func(i int) bool {
		const near = 3
		if i < 0 || i >= len(sentences) || max(i-best, best-i) > near && scores[i] < scores[best]/2 {
			return false
		}
		return !seen[of(text, sentences[i])] && tokens.Estimate(of(text, sentences[i])) <= room
	}
	for first, last, next := best, best, best; ; {
		first, last = min(first, next), max(last, next)
		seen[of(text, sentences[next])] = true
		room -= tokens.Estimate(of(text, sentences[next]))
		spans = append(spans, digest.Span{Start: sentences[first].Start, End: sentences[last].End})
		switch before, after := takes(first-1), takes(last+1); {
		case after && (!before || scores[last+1] >= scores[first-1]):
			next = last + 1
		case before:
			next = first - 1
		default:
			return spans
		}
	}
}

var (
	sentenceEnd = regexp.MustCompile(`[.!?。！？]$`)
	// phrase ends at a space or a comma, but not at the comma in a number.
	phrase = regexp.MustCompile(`(?s).{1,32}.*?(?:\s|[，、]|,\B|$)`)
)

// runsOn reports whether a piece of text is long and has no end of its own.
func runsOn(sentence string) bool {
	const long = 160
	return len(sentence) >= long && !sentenceEnd.MatchString(sentence)
}

func phrases(text string, within digest.Span) (spans []digest.Span) {
	for _, at := range phrase.FindAllStringIndex(of(text, within), -1) {
		spans = append(spans, digest.Span{Start: within.Start + at[0], End: within.Start + at[1]})
	}
	return spans
}

// Relevant is the score from which a hit is probably about the query.
const Relevant = 0.3

// Lift returns the score of a turn that is to be cut to its relevant part. Ranking marks a long turn down for all else
// that it says, so one with a sentence that answers well is raised to Relevant.
func Lift(text string, ranked float64, relevance Relevance) float64 {
	const long, answersWell = 1500, 0.7
	if ranked < Relevant && len(text) >= long && relevance.best(text) >= answersWell {
		return Relevant
	}
	return ranked
}

// best returns the relevance of the best sentence in text.
func (r Relevance) best(text string) (top float64) {
	for span := range digest.Sentences(text) {
		top = max(top, r(of(text, span)))
	}
	return top
}

// score rates each sentence, and returns the index of the first of the best.
func score(text string, sentences []digest.Span, relevance Relevance) (scores []float64, best int) {
	known := map[string]float64{}
	for i, span := range sentences {
		sentence := of(text, span)
		if _, scored := known[sentence]; !scored {
			known[sentence] = relevance(sentence)
		}
		scores = append(scores, known[sentence])
		if scores[i] > scores[best] {
			best = i
		}
	}
	return scores, best
}

func of(text string, span digest.Span) string {
	return text[span.Start:span.End]
}
