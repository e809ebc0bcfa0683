package extract

import (
	"slices"

	"github.com/lore/lore/internal/terms"
)

// A term is a content word in the form by which topics are compared.
type term struct {
	stem string
	// marks means that it tells one thing from another of its kind: a name, a number, an environment, a relative.
	marks bool
	kin   bool
}

// A topic is the set of terms of a phrase.
type topic []term

func termOf(t token) term {
	word := t.lemma
	if usual := synonyms[word]; usual != "" {
		word = usual
	}
	kin := relations.has(t) && !looseTies.has(t)
	return term{terms.Stem(terms.Fold(word)), kin || t.is(name|code|number) || environments.has(t) || isCalendarWord(t), kin}
}

func topicOf(phrases ...phrase) topic {
	var words topic
	for _, p := range phrases {
		for _, t := range p {
			if t.isContent() && !idleWords.has(t) {
				if w := termOf(t); !words.has(w) {
					words = append(words, w)
				}
			}
		}
	}
	return words
}

func topicOfWords(words string) topic { return topicOf(tokenise(words, 0)) }

func (t topic) has(w term) bool {
	return slices.ContainsFunc(t, func(own term) bool { return own.stem == w.stem })
}

// minus is the terms of t that other lacks.
func (t topic) minus(other topic) topic {
	return slices.DeleteFunc(slices.Clone(t), other.has)
}

func (t topic) within(other topic) bool { return len(t.minus(other)) == 0 }

func (t topic) equals(other topic) bool { return t.within(other) && other.within(t) }

func (t topic) shared(other topic) int { return len(t) - len(t.minus(other)) }

// nests reports whether one topic holds all of the other, as "Vera Lind" does "Vera".
func (t topic) nests(other topic) bool { return t.within(other) || other.within(t) }

func (t topic) marked() topic {
	return slices.DeleteFunc(slices.Clone(t), func(w term) bool { return !w.marks })
}

func (t topic) hasKin() bool { return slices.ContainsFunc(t, func(w term) bool { return w.kin }) }

// idleWords say how a thing is spoken of, not which thing it is.
var idleWords = newTable(`new current usual regular whole entire actual total figure get go take ownership
	longer correct correction real right good time day daily every per worth`)
