package extract

import (
	"slices"
	"strings"
)

// identify names the subject: the speaker for "I", "Ana's sister" for "my sister", "Aldric" for "my brother Aldric".
func identify(c clause, speaker string) string {
	if c.bySpeaker() || !c.hasVerb() || c.tense == imperative {
		return speaker
	}
	return nameOf(c.subject, speaker)
}

func nameOf(p phrase, speaker string) string {
	if len(p) == 3 && p[1].word == "and" && p[2].word == "i" || len(p) == 1 && p.first().isFirstPerson() {
		return speaker
	}
	if i := p.index(ofClass(name)); i > 0 && i+nameLength(p[i:]) == len(p) && isRole(p[:i].trimmed().last()) {
		return p[i:].String()
	}
	if len(p) > 1 && relations.has(p[0]) && nameLength(p[1:]) == len(p)-1 && !grandparents.has(p[0]) {
		return p[1:].String()
	}
	if n := nameLength(p); n > 0 && p.at(n).word == "," {
		return p[:n].String()
	}
	if p.first().isFirstPerson() && p.first().is(possessive) {
		return speaker + "'s " + usualWords(p[1:])
	}
	if len(p) == 1 && relations.has(p[0]) {
		return speaker + "'s " + usualWords(p)
	}
	return p.String()
}

// usualWords gives one spelling to "mum", "mom" and "mother".
func usualWords(p phrase) string {
	p = slices.Clone(p)
	for i, t := range p {
		if usual := synonyms[t.word]; usual != "" && relations.has(t) {
			p[i].text = usual
		} else if t.word == "favourite" {
			p[i].text = t.word
		}
	}
	return p.String()
}

// isRole reports whether the noun before a name only says who that is: "my brother Aldric", "our designer Kyrie".
func isRole(t token) bool {
	return relations.has(t) || professions.has(t) && !namedAttributes.has(t) && !t.in("server", "driver")
}

// isDefinite reports whether the subject would pick out the same one if it were said again.
func isDefinite(c clause) bool {
	switch first := c.subject.first(); {
	case c.bySpeaker(), c.tense == imperative, !c.hasVerb(), first.in("there"):
		return true
	case first.is(pronoun | conjunction), !c.subject.hasContent():
		return false
	case first.is(possessive) && !first.isFirstPerson(), first.is(determiner) && !definites.has(first):
		return false
	case c.subject.any(token.isName):
		return true
	default:
		return !looseTies.has(c.subject.last()) && (first.is(possessive) || vagueNouns.without(c.subject).hasContent())
	}
}

// isPerson reports whether the subject can be someone: the speaker, a relation, or a bare name.
func isPerson(c clause) bool {
	last := c.subject.last()
	switch {
	case c.bySpeaker(), last.in("i"), relations.has(last):
		return true
	case !last.is(name) || last.is(code):
		return false
	}
	acronym := len(c.subject) == 1 && last.isShouted()
	return c.subject.first().is(name) && !acronym || relations.occurs(c.subject)
}

func sameName(a, b string) bool {
	a, b = keyPart(a), keyPart(b)
	if len(a) > len(b) {
		a, b = b, a
	}
	rest, extends := strings.CutPrefix(b, a+" ")
	return a == b || extends && !strings.ContainsAny(rest, " '0123456789") && !strings.Contains(a, "'")
}
