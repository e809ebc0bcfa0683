package extract

import (
	"cmp"
	"slices"
	"strings"
)

// A claim gives an attribute of a subject a value.
type claim struct {
	subject, attribute string
	value              phrase
	// kind is the type of the value, where that decides what it contradicts.
	kind string
	// meaning stands for the value's words when several wordings mean one thing.
	meaning string
	// keyed means that any other value contradicts it. Other claims are left to the judge.
	keyed bool
}

func (k claim) sense() string {
	if k.meaning != "" {
		return k.meaning
	}
	return Sense(k.value.String())
}

// findClaims returns what a clause says about attributes, the most telling first.
func findClaims(c clause, speaker string) []claim {
	if c.tense == future && !changes.occurs(c.words) || planVerbs.begins(c.predicate) && !attending.begins(c.predicate) && !c.holdsNow() {
		return nil
	}
	who := identify(c, speaker)
	claims := slices.Concat(feelingClaims(c, who, speaker), holderClaims(c, speaker), personalClaims(c, who, speaker), noveltyClaims(c, who))
	if s, ok := findSetting(c); ok {
		claims = append(claims, s.claim(speaker))
	}
	if !isDefinite(c) {
		for i := range claims {
			claims[i].keyed = false
		}
	}
	return claims
}

// isDefinite reports whether the subject would pick out the same one if it were said again.
func isDefinite(c clause) bool {
	first := c.subject.at(0)
	switch {
	case c.bySpeaker() || c.tense == imperative || !c.hasVerb() || first.word == "there":
		return true
	case first.is(pronoun | conjunction), first.is(possessive) && !first.isFirstPerson(), first.is(determiner) && !definites.has(first), !c.subject.any(token.isContent):
		return false
	}
	return c.subject.any(token.isName) || !looseTies.has(c.subject.last()) && (first.is(possessive) || vagueNouns.without(c.subject).any(token.isContent))
}

// feelingClaims reads a liking or a dislike of one thing, so that a reversal replaces it.
func feelingClaims(c clause, who, speaker string) []claim {
	if c.verb().lemma == "be" && c.holdsNow() && favourites.ends(headOf(c.object())) && c.subject.any(token.isContent) && !dependsOnContext(c.subject) && !c.negated {
		return []claim{{subject: speaker, attribute: attributeFeeling + c.subject.bare().sense(), value: headOf(c.object()), meaning: "likes", keyed: true}}
	}
	likes, n := true, liking.prefix(c.predicate)
	if m := max(disliking.prefix(c.predicate), tolerating.prefix(c.predicate)); m > n {
		likes, n = !disliking.begins(c.predicate), m
	}
	turned := c.happened() && n > 1 && c.verb().lemma != "be"
	if n == 0 || !c.holdsNow() && !turned || tolerating.begins(c.predicate) && !c.negated || c.passive && c.verb().lemma == "like" {
		return nil
	}
	thing := intensity.without(c.predicate[n:].until(func(t token) bool { return t.is(punctuation) || t.is(conjunction) && t.word != "and" }))
	if !thing.any(token.isContent) || thing.any(func(t token) bool { return t.is(pronoun) || t.word == "this" || t.word == "how" || t.word == "them" }) {
		return nil
	}
	k := claim{subject: who, attribute: attributeFeeling + thing.bare().sense(), value: c.predicate[:n], meaning: "dislikes", keyed: len(thing) <= 5 && len(c.front) == 0}
	if likes != c.negated {
		k.meaning = "likes"
	}
	k.value = slices.Concat(phrase{{text: c.verb().word, spaced: true}}, k.value[1:])
	if c.negated {
		k.value = slices.Insert(k.value, 0, token{text: "not"})
	}
	return []claim{k}
}

// noveltyClaims reads "my new phone is a Talvo", "got a new car, a Skoda" and "first week at Halvard", wherever they stand.
func noveltyClaims(c clause, who string) []claim {
	if c.negated || c.tense > past || planVerbs.begins(c.predicate) {
		return nil
	}
	if from, _ := newPosts.find(c.words); from >= 0 && (isPerson(c) || !c.hasVerb()) && len(employerIn(c.words[from:])) > 0 {
		return []claim{{subject: who, attribute: attributeEmployer, value: employerIn(c.words[from:]), kind: kindNew}}
	}
	i := c.words.index(func(t token) bool { return t.word == "new" || t.word == "own" && c.object().at(0).word == "my" })
	if i < 0 || i > 0 && !c.words[i-1].isFirstPerson() && (c.words[i-1].word != "a" || !c.happened() && c.verb().lemma != "have") {
		return nil
	}
	noun, rest := c.words.at(i+1), c.words.from(i+2)
	if rest.at(0).isContent() && !timeWords.has(rest[0]) || c.words.at(i-1).word != "a" && !c.bySpeaker() && i >= len(c.subject) && c.hasVerb() {
		return nil
	}
	if !c.bySpeaker() && c.words.at(i-1).word != "a" {
		who, _, _ = strings.Cut(who, "'s new ")
	}
	if dwellings.has(noun) && locatives.has(rest.at(0)) && rest.at(1).is(name) {
		town := rest[1 : 1+nameLength(rest[1:])]
		if isStreet(town) {
			return []claim{{subject: who, attribute: attributeHome, value: town, kind: kindMove}}
		}
		return []claim{{subject: who, attribute: attributeTown, value: town}, {subject: who, attribute: attributeHome, value: town, kind: kindMove}}
	}
	for _, v := range findValues(rest) {
		introduced := rest[:v.from].bare().any(func(t token) bool { return t.is(preposition) })
		if (namedAttributes.has(noun) || openAttributes.has(noun)) && (v.kind == kindName || v.kind == kindAmount) && !introduced {
			return []claim{{subject: who, attribute: cmp.Or(attributeNames[noun.lemma], noun.lemma), value: rest[v.from:v.to], kind: kindNew}}
		}
	}
	return nil
}

const (
	attributeFeeling = "feeling about "
	keeper           = "keeper"
	kindHolder       = "holder"
	kindNew          = "new" // announced as taking the place of the one before
)

// holderClaims reads who owns, runs or approves a thing, from either end: "X owns Y", "Y belongs to X".
func holderClaims(c clause, speaker string) []claim {
	if c.negated || c.tense >= future {
		return nil
	}
	thing, holder, role := readHolder(c)
	if !thing.any(token.isContent) || thing.at(0).is(preposition) || thing.any(token.isNumber) && c.verb().lemma == "run" || thing.at(0).is(determiner|number) && thing.at(0).word != "the" || len(role) == 0 {
		return nil
	}
	if !holder.any(token.isName) && !organisationWords.has(holder.last()) && !relations.occurs(holder) && !holder.at(0).isFirstPerson() {
		return nil
	}
	k := claim{subject: nameOf(thing, speaker), attribute: role, value: holder, kind: kindHolder, meaning: Sense(nameOf(holder, speaker))}
	k.keyed = !c.bySpeaker() && len(c.front) == 0 && role != keeper && c.verb().lemma != "buy" && (c.passive || thing.at(0).is(determiner|possessive) || thing.any(token.isName))
	return []claim{k}
}

func readHolder(c clause) (thing, holder phrase, role string) {
	upTo := func(p phrase) phrase {
		return p.until(func(t token) bool {
			return t.is(punctuation|conjunction) || timeWords.has(t) && !t.is(name) || t.word == "from"
		})
	}
	object := upTo(c.object())
	if c.bySpeaker() && len(c.subject) == 0 {
		c.subject = phrase{classify(token{}.with("I"))}
	}
	for _, h := range holdings {
		switch {
		case h.towards.begins(c.predicate) && (c.holdsNow() || changeVerbs.has(c.verb()) || c.tense == perfect):
			return c.subject, upTo(c.predicate.after(h.towards)).nounPhrase(), h.role
		case h.holds.begins(c.predicate) && c.passive && c.holdsNow() && object.at(0).word == "by":
			return c.subject, object[1:].nounPhrase(), h.role
		case h.holds.begins(c.predicate) && !c.passive && c.holdsNow():
			return upTo(c.predicate.after(h.holds)), c.subject, h.role
		case h.takes.begins(c.predicate) && !c.passive && (c.happened() || c.tense == progressive):
			return upTo(c.predicate.after(h.takes)), c.subject, h.role
		}
	}
	if to := object.index(func(t token) bool { return t.word == "to" }); to > 0 && handovers.has(c.verb()) && c.happened() {
		return particles.without(object[:to]), object[to+1:].nounPhrase(), holdings[0].role
	}
	if c.verb().lemma == "have" && c.holdsNow() && isPerson(c) && (object.at(0).word == "the" || object.at(0).word == "my" || object.at(0).word == "our") {
		return object, c.subject, keeper
	}
	if c.verb().lemma == "buy" && c.happened() && object.at(0).word == "the" {
		return object.nounPhrase(), c.subject, holdings[0].role
	}
	if c.verb().lemma != "be" || !c.holdsNow() {
		return nil, nil, ""
	}
	if object.at(0).word == "with" && !isPerson(c) {
		return c.subject, object[1:].nounPhrase(), keeper
	}
	if object.begins("on", "call") {
		return object[1:], c.subject, keeper
	}
	if s := object.index(func(t token) bool { return t.word == "'s" }); s > 0 && object.at(0).is(name) && !relations.occurs(object) && !professions.occurs(object) {
		return slices.Concat(c.subject, object[s+1:]), object[:s], holdings[0].role
	}
	if object.at(0).word == "mine" || object.at(0).word == "ours" {
		return c.subject, object[:1], holdings[0].role
	}
	title := object.nounPhrase()
	if link := object.at(len(title)).word; offices.has(title.last()) && !title.at(0).is(possessive) && title.at(0).lemma != "a" && title.at(0).lemma != "an" && (link == "of" || link == "for" || link == "at" || link == "on") {
		return object[len(title)+1:], c.subject, newness.without(title.bare()).String()
	}
	return nil, nil, ""
}
