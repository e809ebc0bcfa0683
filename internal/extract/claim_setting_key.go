package extract

import (
	"cmp"
	"strings"
)

// claim names the setting as an attribute of a subject. Whatever could narrow the value is part of the attribute.
func (s setting) claim(speaker string) claim {
	k := claim{subject: speaker, value: s.value, kind: s.kind, keyed: s.exclusive}
	owner, noun := splitOwner(s.thing)
	var words []string
	switch {
	case len(owner) > 0 && len(noun) > 0:
		k.subject = nameOf(owner, speaker)
		noun = newness.without(noun)
		words = append(words, cmp.Or(attributeNames[strings.ToLower(noun.String())], usualWords(noun)))
	case len(s.thing) > 0:
		k.subject = nameOf(s.thing, speaker)
	}
	if s.verb.word != "" {
		words = append(words, s.verb.lemma)
	}
	if len(words) == 0 || !impliesKind(noun.last(), s.kind) {
		words = append(words, s.kind)
	}
	if s.scope.hasContent() {
		words = append(words, "("+approximations.without(s.scope).sense()+")")
	}
	if s.grain != "" {
		words = append(words, "("+s.grain+")")
	}
	k.attribute = strings.Join(words, " ")
	// What someone does at some time, or has some number of, leaves room for more.
	if len(s.thing) == 0 && !exclusiveMeasures.has(s.verb) || s.verb.lemma == "use" || strings.HasPrefix(s.kind, kindState) {
		k.keyed = false
	}
	return k
}

// Unqualified is an extracted attribute without the words that narrow it: "rent" for "rent (month)".
func Unqualified(attribute string) string {
	name, _, _ := strings.Cut(attribute, " (")
	return name
}

func impliesKind(noun token, kind string) bool {
	switch kind {
	case kindOpen, noun.lemma:
		return true
	case kindName:
		return namedAttributes.has(noun)
	case kindDate:
		return dateAttributes.has(noun)
	}
	return kind == kindAmount && amountAttributes.has(noun)
}

// splitOwner divides "my rent", "Vera's rent" and "the rent of the flat" into owner and noun.
func splitOwner(p phrase) (owner, noun phrase) {
	for i := len(p) - 1; i > 0; i-- {
		if p[i].word == "'s" {
			return p[:i], p[i+1:]
		}
	}
	if n := len(p.nounPhrase()); p.at(n).in("of", "for", "at") && p[n+1:].hasContent() {
		return p[n+1:], p[:n].bare()
	}
	if p.first().isFirstPerson() && (!p.last().is(name) || namedAttributes.has(p.last())) {
		return p[:1], p[1:]
	}
	return nil, nil
}
