// Package quote takes exact quotations from turns.
package quote

import (
	"slices"

	"github.com/lore/lore/internal/notes/digest"
	"github.com/lore/lore/internal/tokens"
)

// Relevance scores a sentence against a query, from 0 to 1.
type Relevance func(sentence string) float64

// Excerpt returns the bytes of text that best answer the query within limit tokens: all of it if it fits, and otherwise
// the most relevant sentence with as many neighbours as fit. The span is empty if not even that sentence does.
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
	room := limit - tokens.Estimate(of(text, sentences[best]))
	grown := []digest.Span{sentences[best]}
	seen := map[string]bool{of(text, sentences[best]): true}
	takes := func(i int) bool {
		return i >= 0 && i < len(sentences) && !seen[of(text, sentences[i])] && tokens.Estimate(of(text, sentences[i])) <= room
	}
	for first, last := best, best; ; {
		var added int
		switch before, after := takes(first-1), takes(last+1); {
		case after && (!before || scores[last+1] >= scores[first-1]):
			last++
			added = last
		case before:
			first--
			added = first
		default:
			for _, span := range slices.Backward(grown) {
				if fits(span) {
					return span
				}
			}
			return digest.Span{}
		}
		seen[of(text, sentences[added])] = true
		room -= tokens.Estimate(of(text, sentences[added]))
		grown = append(grown, digest.Span{Start: sentences[first].Start, End: sentences[last].End})
	}
}

// score rates each sentence, and returns the index of the first of the best.
func score(text string, sentences []digest.Span, relevance Relevance) (scores []float64, best int) {
	known := map[string]float64{}
	for i, span := range sentences {
		sentence := of(text, span)
		if _, scored := known[sentence]; !scored {
			known[sentence] = relevance(sentence)
		}
		if scores = append(scores, known[sentence]); scores[i] > scores[best] {
			best = i
		}
	}
	return scores, best
}

func of(text string, span digest.Span) string {
	return text[span.Start:span.End]
}
