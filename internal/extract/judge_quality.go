package extract

// changesQuality finds one subject with two qualities of one scale: "the door is blue", then "the door is yellow now".
func changesQuality(n, o reading) bool {
	a, nounA := qualityOf(n)
	b, nounB := qualityOf(o)
	scale := qualities[a]
	if scale == "" || scale != qualities[b] || a == b || nounA != nounB || !n.sameSubject(o) {
		return false
	}
	if nounA != "" {
		return !scopesDiffer(n.object(), o.object())
	}
	return n.changes || scale == "sex" || scale == "hand"
}

// qualityOf reads "is blue", or a quality with a noun that its subject has one of: "is a blue belt", "has long hair".
func qualityOf(r reading) (quality, noun string) {
	object := r.object().nounPhrase()
	said := object.bare()
	hasMass := r.does("have") && r.holdsNow() && !r.negated && isPerson(r.clause) && len(said) == len(object) && !said.last().is(plural)
	switch {
	case len(said) == 2 && (r.isSo() || hasMass):
		return said[0].word, said[1].word
	case len(headOf(r.object()).bare()) == 1 && r.isSo() && len(r.front) == 0 && isDefinite(r.clause):
		return said.first().word, ""
	}
	return "", ""
}
