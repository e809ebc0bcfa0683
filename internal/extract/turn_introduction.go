package extract

import "slices"

// keepIntroduced keeps what a question or a request takes for granted: "Write to my GP, Dr Quarrie" says who the GP is.
func (r *reader) keepIntroduced(p phrase) {
	role, who := findIntroduction(p)
	if len(who) == 0 || r.agent || r.pasted || inventions.occurs(p) {
		return
	}
	is := token{text: "is", word: "is", lemma: "be", class: auxiliary, spaced: true, start: role.last().end}
	r.kept = append(r.kept, utterance{clause: parse(slices.Concat(role, phrase{is}, who)), start: role[0].start, end: who.last().end})
}

// findIntroduction finds a role that one person holds, with the name that follows it between commas.
func findIntroduction(p phrase) (role, who phrase) {
	for i, t := range p {
		if !t.in("my", "our") {
			continue
		}
		role = p[i:].upTo(4).until(token.isPunctuation)
		rest := p[i+len(role):]
		who = rest.from(1).name()
		closed := !rest.at(len(who)+1).isContent() && !rest.at(len(who)+1).in("and", "or", "'s") && !rest.at(len(who)+2).isName()
		sole := isSoleRole(role.last()) && !role[1:].any(ofClass(function))
		if sole && rest.first().in(",") && len(who) > 0 && closed {
			return role, who
		}
	}
	return nil, nil
}

// isSoleRole reports whether the noun is of a person whom one has one of.
func isSoleRole(t token) bool {
	return namedAttributes.has(t) && !t.is(plural) && (professions.has(t) || relations.has(t) || t.in("gp", "mentor"))
}
