package extract

import "slices"

// admitsError recognises an apology that makes what follows a correction.
func admitsError(said phrase, c clause) bool {
	admits := corrections.occurs(said) || said.first().in("wrong") || said.last().in("wrong") && c.bySpeaker()
	// "Turns out I'm allergic to cats" adds to what is known.
	adds := accumulating.begins(c.predicate)
	return admits && (!weakCorrections.occurs(said) || len(said) <= 2 || revisions.begins(said) && !adds)
}

// isOnlyAdmission recognises "my mistake on Pellagrin", which gives no value of its own.
func isOnlyAdmission(c clause) bool {
	namesValue := c.hasVerb() && !wrongness.occurs(c.words)
	gives := slices.ContainsFunc(findValues(c.words), func(v value) bool { return v.kind != kindName || namesValue })
	admits := corrections.occurs(c.words) || c.words.first().in("wrong")
	return admits && !gives && (c.bySpeaker() || !c.hasVerb())
}

// announcesChange recognises news that something changed, with the new value still to come.
func announcesChange(c clause) bool {
	changed := c.happened() && !c.negated && alterations.has(c.verb()) && !c.object().any(word("to"))
	return len(c.words) <= 10 && (changed || notices.occurs(c.words) && c.tense != imperative) && asserts(c)
}

func hasValue(c clause) bool {
	return len(findValues(c.object())) > 0 || professions.occurs(c.object())
}
