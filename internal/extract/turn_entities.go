package extract

import (
	"regexp"
	"slices"
	"strings"
)

const (
	mostEntities  = 12
	longestEntity = 100 // bytes
)

var shortCode = regexp.MustCompile(`^[A-Z]{1,3}\d{1,4}[A-Z]?$`)

// findEntities lists the names in p, each once. Claims tell what kind of thing their values are.
func findEntities(p phrase, claims []claim) []Entity {
	var found []Entity
	for i := 0; i < len(p) && len(found) < mostEntities; i++ {
		n := nameLength(p[i:])
		if n == 0 && isNumbered(p[i:]) {
			n = 2
		}
		if n == 0 {
			continue
		}
		words := p[i : i+n]
		entity := Entity{strings.Trim(words.String(), `"“”'‘’`), kindOfEntity(words, p[:i], claims)}
		known := slices.ContainsFunc(found, func(e Entity) bool { return strings.EqualFold(e.Name, entity.Name) })
		if !known && len(entity.Name) > 1 && len(entity.Name) <= longestEntity && (n > 1 || namesSomething(p, i)) {
			found = append(found, entity)
		}
		i += n - 1
	}
	return found
}

// namesSomething doubts one capitalised word: "Mum", "OK", and any that opens a statement without being its subject.
func namesSomething(p phrase, i int) bool {
	t, next := p[i], p.at(i+1)
	if relations.has(t) || professions.has(t) || interjections.has(t) || slang.has(t) {
		return false
	}
	acts := next.is(auxiliary|thirdPerson|pastForm|adverb) || next.in("'s", "and", ",", "from")
	opens := i == 0 || sentenceOpeners.has(p[i-1]) && p[i-1].word != "("
	return !opens || t.is(code) || acts || i > 0 && !next.isContent()
}

// isNumbered recognises a thing that is known by its number or code: "dock 41", "flight BA117".
func isNumbered(p phrase) bool {
	if noun := p.first(); p.at(1).is(code) {
		// A long code such as SUP-4471 names its thing alone.
		return shortCode.MatchString(p[1].text) && (labels.has(noun) || commonWords.has(noun) && noun.text != noun.word)
	}
	if !p.at(1).is(number) || p[1].word != p[1].lemma || units[p.at(2).lemma] != "" {
		return false
	}
	noun := p.first()
	capitalised := noun.isContent() && noun.text != noun.word && !noun.is(pastForm|gerund) && !isCalendarWord(noun)
	return labels.has(noun) || capitalised && !p.at(2).isContent()
}

func kindOfEntity(words, before phrase, claims []claim) string {
	for _, k := range claims {
		if kind := entityKinds[k.attribute]; kind != "" && k.value.last().start == words.last().start {
			return kind
		}
		if isPersonal(k.attribute) && k.subject == words.String() {
			return "person"
		}
	}
	switch last := words.last(); {
	case products[words.sense()] != "":
		return "product"
	case isStreet(words) || placeWords.has(last) || regions.prefix(words) == len(words):
		return "place"
	case last.is(code | number):
		return "identifier"
	case titles.has(words.first()) || relations.has(before.trimmed().last()):
		return "person"
	case organisationWords.has(last):
		return "organisation"
	}
	return ""
}

// subjectFirst moves the subject to the front. A speaker with a name is an entity too.
func subjectFirst(entities []Entity, subject, speaker string) []Entity {
	i := slices.IndexFunc(entities, func(e Entity) bool { return strings.Contains(subject, e.Name) })
	switch {
	case i >= 0:
		return slices.Concat(entities[i:i+1], entities[:i], entities[i+1:])
	case subject == speaker && speaker != defaultUser && speaker != defaultAgent:
		return slices.Insert(entities, 0, Entity{Name: speaker})
	}
	return entities
}
