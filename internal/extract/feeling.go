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

// isFavourite recognises "Sushi is my favourite".
func isFavourite(c clause) bool {
	named := c.subject.hasContent() && !dependsOnContext(c.subject)
	return named && c.does("be") && c.holdsNow() && !c.negated && favourites.ends(headOf(c.object()))
}

// feelingVerb measures the words of present feeling that begin the predicate, and says whether they are fond.
func feelingVerb(c clause) (length int, fond bool) {
	length, fond = liking.prefix(c.predicate), true
	if n := max(disliking.prefix(c.predicate), tolerating.prefix(c.predicate)); n > length {
		length, fond = n, !disliking.begins(c.predicate)
	}
	cameToFeel := c.happened() && length > 1 && !c.does("be")
	if !c.holdsNow() && !cameToFeel || tolerating.begins(c.predicate) && !c.negated || c.passive && c.does("like") {
		return 0, false
	}
	return length, fond
}
