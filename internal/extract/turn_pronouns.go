package extract

import "slices"

// antecedents are what the pronouns of a turn may stand for. An unclear pronoun is left as it is.
type antecedents struct {
	people []phrase // those mentioned so far, each once
	thing  phrase   // the subject or topic of the clause before
	fixed  bool     // thing was named as the topic of a correction, and stays
	tail   phrase   // the noun phrase that ended the clause before
}

const mostPeople = 8

// note records what a clause mentions.
func (a *antecedents) note(c clause) {
	for i := 0; i < len(c.words); i++ {
		n := personLength(c.words[i:])
		if n == 0 {
			continue
		}
		person := c.words[i : i+n]
		i += n - 1
		acts := c.hasVerb() && c.subject.any(func(t token) bool { return t.start == person[0].start })
		if !acts && !relations.occurs(person) && !titles.has(person.first()) && !companionLinks.has(c.words.at(i-n)) && !addresses(c, i-n) {
			continue
		}
		known := slices.ContainsFunc(a.people, func(p phrase) bool { return p.last().word == person.last().word })
		if !known && len(a.people) < mostPeople {
			a.people = append(a.people, person)
		}
	}
	a.tail = lastNounPhrase(c.words)
	switch topic := correctedTopic(c.words); {
	case len(topic) > 0:
		a.thing, a.fixed = topic, true
	case a.fixed:
	case c.happened() && changeVerbs.begins(c.predicate) && len(soleDefinite(c.object())) > 0:
		a.thing = soleDefinite(c.object())
	case c.hasVerb() && len(c.subject) > 0 && !c.subject.first().is(pronoun):
		a.thing = c.subject
	case !corrections.occurs(c.words) && c.subject.first().word != "it":
		a.thing = soleDefinite(c.words)
	}
}

// addresses reports whether the word at i is the "to" of "send it to Liesl".
func addresses(c clause, i int) bool { return c.words.at(i).in("to") && addressing.occurs(c.words[:i]) }

// personLength measures "my sister", "my brother Aldric" or "Vera Lind" at the start of p.
func personLength(p phrase) int {
	n := 0
	if p.first().is(possessive) && p.first().isFirstPerson() {
		for i := 1; i <= 3 && p.at(i).isContent(); i++ {
			if relations.has(p[i]) {
				n = i + 1
			}
		}
	}
	if p.at(n).is(name) {
		n += nameLength(p[n:])
	}
	return n
}

// soleDefinite is the one "my …" or "the …" of a clause, or nil if it has none or several.
func soleDefinite(p phrase) phrase {
	var found phrase
	for i, t := range p {
		if t.in("the", "my", "our") {
			if found != nil {
				return nil
			}
			found = p[i : i+1+len(p[i+1:].until(func(t token) bool { return !t.isContent() && t.word != "'s" }))]
		}
	}
	return found
}

// correctedTopic finds X in "I was wrong about X" or "I gave you the wrong day for X".
func correctedTopic(p phrase) phrase {
	rest := p.after(correctedTopics)
	switch c := parse(p); {
	case p.last().word == "wrong" && c.bySpeaker():
		rest = c.object()
	case p.first().word != "wrong" && !corrections.occurs(p):
		return nil
	}
	if head := rest.nounPhrase(); len(head) <= 1 && rest.at(len(head)).is(preposition) {
		rest = rest.from(len(head) + 1)
	}
	topic := rest.nounPhrase().until(func(t token) bool { return t.is(pronoun|adverb) || t.in("wrong", "earlier") })
	if !topic.hasContent() {
		return nil
	}
	return topic
}

// resolve replaces a pronoun that is the subject of c. It returns nil when it has nothing to offer.
func (a *antecedents) resolve(c clause, announced bool) phrase {
	subject := c.subject.first()
	if !c.hasVerb() || len(c.subject) != 1 && !subject.is(possessive) {
		return nil
	}
	var meant phrase
	switch subject.word {
	case "he", "his":
		meant = a.person(femaleNouns)
	case "she", "her":
		meant = a.person(maleNouns)
	case "who":
		if len(a.tail) > 0 && personLength(a.tail) == len(a.tail) {
			meant = a.tail
		}
	case "which":
		if measures(c) && len(a.tail) <= 4 {
			meant = a.tail
		}
	case "it":
		awaited := announced && (a.fixed || c.holdsNow() && !praise.occurs(c.object().nounPhrase()))
		if awaited || measures(c) || changeVerbs.begins(c.predicate) && len(findValues(c.object())) > 0 {
			meant = a.thing
		}
	}
	if !meant.hasContent() {
		return nil
	}
	return substitute(c.words, subject, meant)
}

// measures reports whether the clause gives a figure or a date and little else: "it's 86 cm".
func measures(c clause) bool {
	values := findValues(c.object())
	return len(values) > 0 && values[0].kind != kindName && (isCopula(c) || c.object().any(token.isNumber)) &&
		c.holdsNow() && !c.object()[:values[0].from].hasContent()
}

// person is the only one mentioned who is not of the other sex.
func (a *antecedents) person(other table) phrase {
	var found phrase
	for _, p := range a.people {
		if other.occurs(p) {
			continue
		}
		if found != nil {
			return nil
		}
		found = p
	}
	return found
}

func substitute(words phrase, pronounToken token, meant phrase) phrase {
	i := words.index(func(t token) bool { return t.start == pronounToken.start })
	resolved := slices.Concat(words[:i], meant)
	resolved[i].spaced = true
	if pronounToken.is(possessive) {
		resolved = append(resolved, apostrophe)
	}
	rest := len(resolved)
	resolved = append(resolved, words[i+1:]...)
	if next := resolved.at(rest); next.is(auxiliary) && !next.spaced {
		resolved[rest].text, resolved[rest].spaced = next.word, true
	}
	return resolved
}
