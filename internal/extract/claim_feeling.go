package extract

import "slices"

// attributeFeeling begins an attribute that ends in the thing felt about, so that a reversal has the same key.
const attributeFeeling = "feeling about "

const (
	likes    = "likes"
	dislikes = "dislikes"
	// longestFelt bounds, in tokens, a thing that is plain enough to be part of a key.
	longestFelt = 5
)

// feelingClaims reads a liking or a dislike of one thing.
func feelingClaims(c clause, who, speaker string) []claim {
	if isFavourite(c) {
		attribute := attributeFeeling + c.subject.bare().sense()
		return []claim{{subject: speaker, attribute: attribute, value: headOf(c.object()), meaning: likes, keyed: true}}
	}
	if thing, meaning := impression(c); thing.hasContent() && len(thing) <= longestFelt && !dependsOnContext(thing) {
		return []claim{{subject: speaker, attribute: attributeFeeling + thing.bare().sense(), value: headOf(c.predicate), meaning: meaning}}
	}
	n, fond := feelingVerb(c)
	endsThing := func(t token) bool { return t.is(punctuation|conjunction) && !t.in("and") }
	thing := intensity.without(c.predicate[n:].until(endsThing))
	if n == 0 || !thing.hasContent() || thing.any(ofClass(pronoun)) || thing.any(word("this", "how", "them")) {
		return nil
	}
	k := claim{subject: who, attribute: attributeFeeling + thing.bare().sense(), meaning: dislikes}
	k.keyed = len(thing) <= longestFelt && len(c.front) == 0
	if fond != c.negated {
		k.meaning = likes
	}
	k.value = slices.Concat(phrase{{text: c.verb().word, spaced: true}}, c.predicate[1:n])
	if c.negated {
		k.value = slices.Insert(k.value, 0, token{text: "not"})
	}
	return []claim{k}
}

// impression reads a feeling from the side of the thing: "thrillers bore me", "I find running dull".
func impression(c clause) (thing phrase, meaning string) {
	said := intensity.without(headOf(c.predicate))
	if thing = c.subject; len(thing) == 1 && thing[0].is(plural) {
		thing = tokenise(thing[0].word, 0) // Its capital only opened the sentence.
	}
	switch {
	case c.negated || c.tense >= past || len(said) < 2:
	case repelling.prefix(said) == len(said):
		return thing, dislikes
	case winningOver.prefix(said) == len(said):
		return thing, likes
	case c.bySpeaker() && c.does("find") && c.holdsNow() && repellent.has(said.last()):
		return said[1 : len(said)-1], dislikes
	}
	return nil, ""
}

// isFavourite recognises "Sushi is my favourite".
func isFavourite(c clause) bool {
	named := c.subject.hasContent() && !dependsOnContext(c.subject)
	return named && c.isSo() && favourites.ends(headOf(c.object()))
}

// feelingVerb measures the words of present feeling that begin the predicate, and says whether they are fond.
func feelingVerb(c clause) (length int, fond bool) {
	length, fond = liking.prefix(c.predicate), true
	if n := max(disliking.prefix(c.predicate), tolerating.prefix(c.predicate)); n > length {
		length, fond = n, !disliking.begins(c.predicate)
	}
	cameToFeel := c.happened() && length > 1 && !c.does("be")
	merelyBears := tolerating.begins(c.predicate) && !c.negated
	isLiked := c.passive && c.does("like")
	if !c.holdsNow() && !cameToFeel || merelyBears || isLiked {
		return 0, false
	}
	return length, fond
}
