package extract

import (
	"cmp"
	"strings"
)

// noveltyClaims reads "got a new car, a Skoda", "my new flat in Hull" and "first week at Halvard", wherever they stand.
func noveltyClaims(c clause, who, speaker string) []claim {
	if c.negated || c.tense >= future || planVerbs.begins(c.predicate) {
		return nil
	}
	if from, _ := newPosts.find(c.words); from >= 0 && (isPerson(c) || !c.hasVerb()) && !c.words.at(from-1).in("our", "'s") {
		if employer := employerIn(c.words[from:]); len(employer) > 0 {
			return []claim{{subject: who, attribute: attributeEmployer, value: employer, kind: kindNew}}
		}
	}
	i := findNovelty(c)
	if i < 0 || hasPurpose(c) {
		return nil
	}
	if who, _, _ = strings.Cut(who, "'s new "); i == 0 {
		who = speaker
	}
	noun, rest := c.words.at(i+1), c.words.from(i+2)
	if dwellings.has(noun) && locatives.has(rest.first()) && rest.at(1).is(name) {
		move := claim{subject: who, attribute: attributeHome, value: rest[1:].name(), kind: kindMove}
		if isStreet(move.value) {
			return []claim{move}
		}
		return []claim{{subject: who, attribute: attributeTown, value: move.value}, move}
	}
	if !namedAttributes.has(noun) && !openAttributes.has(noun) {
		return nil
	}
	for _, v := range findValues(rest) {
		if (v.kind == kindName || v.kind == kindAmount) && !rest[:v.from].any(ofClass(preposition)) {
			attribute := cmp.Or(attributeNames[noun.lemma], noun.lemma)
			return []claim{{subject: who, attribute: attribute, value: rest[v.from:v.to], kind: kindNew}}
		}
	}
	return nil
}

// findNovelty gives the index of the word, such as "new", that precedes one noun which the subject has come to have, or -1.
func findNovelty(c clause) int {
	if _, owner := keysTo.find(c.words); owner >= 0 && c.bySpeaker() && c.happened() && dwellings.has(c.words.at(owner)) {
		return owner - 1
	}
	i := c.words.index(word("new", "own"))
	if next := c.words.at(i + 2); i < 0 || next.isContent() && !timeWords.has(next) {
		return -1
	}
	before := c.words.at(i - 1)
	acquired := before.in("a") && c.words[i].in("new") && (c.happened() || c.does("have"))
	fresh := c.words[i].in("new") || dwellings.has(c.words.at(i+1)) || c.object().first().in("my") // "Our own place"
	ofSubject := c.bySpeaker() || i < len(c.subject) || !c.hasVerb()
	own := (i == 0 || before.isFirstPerson()) && fresh && ofSubject
	if !acquired && !own {
		return -1
	}
	return i
}
