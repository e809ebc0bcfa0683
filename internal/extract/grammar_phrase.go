package extract

import (
	"slices"
	"strings"
)

// A phrase is a run of tokens.
type phrase []token

// at is the token at i, or the zero token beyond either end.
func (p phrase) at(i int) token {
	if i < 0 || i >= len(p) {
		return token{}
	}
	return p[i]
}

func (p phrase) first() token { return p.at(0) }

// upTo is at most the first n tokens.
func (p phrase) upTo(n int) phrase { return p[:min(n, len(p))] }

// name is the name that begins p, if one does.
func (p phrase) name() phrase { return p[:nameLength(p)] }

func (p phrase) hasContent() bool { return p.any(token.isContent) }

func (p phrase) last() token { return p.at(len(p) - 1) }

// from is the phrase from i on, empty beyond the end.
func (p phrase) from(i int) phrase { return p[min(i, len(p)):] }

func (p phrase) begins(words ...string) bool {
	if len(words) > len(p) {
		return false
	}
	for i, word := range words {
		if p[i].word != word && p[i].lemma != word {
			return false
		}
	}
	return true
}

func (p phrase) index(test func(token) bool) int { return slices.IndexFunc(p, test) }

func (p phrase) any(test func(token) bool) bool { return p.index(test) >= 0 }

// until is the phrase before the first token that passes the test.
func (p phrase) until(test func(token) bool) phrase {
	if i := p.index(test); i >= 0 {
		return p[:i]
	}
	return p
}

// after is the phrase after the table's first entry, or nil when it has none.
func (p phrase) after(t table) phrase {
	if _, to := t.find(p); to >= 0 {
		return p[to:]
	}
	return nil
}

// nounPhrase is the start of p, as far as the first preposition, conjunction or punctuation.
func (p phrase) nounPhrase() phrase {
	return p.until(func(t token) bool { return t.is(preposition|conjunction|punctuation) || t.is(auxiliary) })
}

// bare is p without its leading determiners.
func (p phrase) bare() phrase {
	for p.at(0).is(determiner | possessive) {
		p = p[1:]
	}
	return p
}

// trimmed is p without punctuation at either end, but for a closing bracket.
func (p phrase) trimmed() phrase {
	for p.at(0).is(punctuation) {
		p = p[1:]
	}
	for p.last().is(punctuation) && p.last().word != ")" && p.last().word != "]" {
		p = p[:len(p)-1]
	}
	return p
}

// String gives the words as they were written.
func (p phrase) String() string {
	var b strings.Builder
	for i, t := range p {
		if i > 0 && t.spaced {
			b.WriteByte(' ')
		}
		b.WriteString(t.text)
	}
	return b.String()
}

// sense gives the content words in a normal form, in their order.
func (p phrase) sense() string {
	var words []string
	for _, t := range p {
		if !t.is(punctuation) && !articles.has(t) {
			words = append(words, t.lemma)
		}
	}
	return strings.Join(words, " ")
}

func lastNounPhrase(p phrase) phrase {
	i := len(p)
	for i > 0 && (p[i-1].isContent() || p[i-1].word == "'s") {
		i--
	}
	if p.at(i - 1).is(determiner | possessive) {
		i--
	}
	return p[i:]
}

// headOf is a predicate without the remarks that follow it.
func headOf(p phrase) phrase {
	for i, t := range p {
		joins := t.word == "and" && weekdays.has(p.at(i+1)) || t.word == "." && abbreviations.has(p.at(i-1))
		if t.is(punctuation|conjunction) && !joins || substitutions.begins(p[i:]) {
			return p[:i]
		}
	}
	return p
}

// headNoun is the word that a noun phrase is about: "budget" in "the budget for the launch".
func headNoun(p phrase) token { return p.nounPhrase().last() }

// withoutDates drops the words that say when a change was made.
func withoutDates(p phrase) phrase {
	return slices.DeleteFunc(slices.Clone(p), func(t token) bool { return timeWords.has(t) || months.has(t) })
}
