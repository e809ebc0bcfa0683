package extract

import "strings"

// longestClause bounds, in tokens, what is kept as one statement and how far the splitter looks.
const longestClause = 70

// A piece is the part of a sentence that holds one clause.
type piece struct {
	words phrase
	// joiner is the conjunction that came before it, if any.
	joiner string
	// continues means that it shares the subject of the piece before: "… and loves tea".
	continues bool
}

// split cuts a sentence wherever a new clause begins. A fragment stays with the clause that it follows.
func split(p phrase) []piece {
	var pieces []piece
	current, start, depth := piece{}, 0, 0
	for i := 0; i < len(p); i++ {
		depth += strings.Count(p[i].word, "(") - min(depth, strings.Count(p[i].word, ")"))
		n, joiner := boundary(p[i:])
		if n == 0 || depth > 0 || i == start {
			continue
		}
		left, right := p[max(start, i-longestClause):i], lookahead(p[i+n:])
		if cut, continues := divides(left, p[i], joiner, right); cut {
			current.words = p[start:i]
			pieces = append(pieces, current)
			current, start = piece{joiner: joiner, continues: continues}, i+n
		}
		i += n - 1
	}
	current.words = p[start:]
	return append(pieces, current)
}

// detachQuestion divides "We have 2,050 readers, time for a sponsor?" at its comma. A tag such as "right?" doubts the whole.
func detachQuestion(p piece) []piece {
	head := p.words.until(word(","))
	asked := p.words.from(len(head) + 1)
	isTag := len(asked) <= 3 && !tags.without(asked).hasContent() && !asked.any(word("why", "how"))
	if c := parse(head); isTag || len(c.subject) == 0 || !c.hasVerb() {
		return []piece{p}
	}
	return []piece{{head, p.joiner, p.continues}, {words: p.words[len(head)+1:]}}
}

// boundary measures the punctuation and conjunction that begin p.
func boundary(p phrase) (length int, joiner string) {
	for pauses.has(p.at(length)) {
		length++
	}
	if n := clauseJoiners.prefix(p[length:]); n > 0 && !degrees.begins(p[length:]) {
		return length + n, p[length].word
	}
	return length, ""
}

// lookahead is as much of p as can belong to its first clause.
func lookahead(p phrase) phrase {
	p = p[:min(len(p), longestClause)]
	for i := 1; i < len(p); i++ {
		n, joiner := boundary(p[i:])
		withinSubject := joiner == "and" && (p.at(i+1).is(name|possessive) || p.at(i+1).in("i"))
		if n > 0 && (p[i].is(punctuation) || joiner != "as" && !withinSubject) {
			return p[:i]
		}
	}
	return p
}

// divides decides whether a boundary that begins with mark separates two clauses.
func divides(left phrase, mark token, joiner string, right phrase) (cut, continues bool) {
	if len(right) == 0 {
		return false, false
	}
	paused, lists := mark.is(punctuation), joiner == "and" || joiner == "plus"
	if len(interjections.strip(left)) == 0 {
		return paused, false
	}
	asks := isQuestion(right) && !relativeOpeners.has(right.first()) && (paused || !lists || right.upTo(2).any(ofClass(auxiliary)))
	if asks || mark.in(";") {
		return true, false
	}
	before, after := parse(preambles.strip(left)), parse(preambles.strip(right))
	switch {
	case !before.hasVerb() && (!paused || mark.word != ":" && len(left) > 1 && left.first().is(preposition)):
		return false, false
	case mark.word == ":" && len(left) <= 4 && !before.hasVerb() && len(topicOf(left).marked()) > 0:
		return false, false // "Staging: the timeout is 30" holds of staging alone.
	case lists && right.first().in("i") && endsInSubject(left):
		return false, false
	case conditions.begins(right):
		return paused && before.hasVerb(), false
	case relativeOpeners.has(right.first()):
		return paused && before.hasVerb() && (isQuestion(right) || right.first().in("which", "who")), false
	case !paused && before.tense != imperative && (mark.in("as", "while", "then") || mark.in("so") && right.at(1).in("can")):
		return false, false
	case right.first().word == "please" && len(right) > 1:
		return true, false
	case !after.hasVerb():
		return false, false
	case len(after.subject) > 0:
		return opensClause(after, paused, joiner) && !awaitsClause(left), false
	case (joiner == "and" || joiner == "but") && sharesSubject(before, after):
		return true, true
	}
	orders := joiner == "so" || paused && (objectOpeners.has(after.object().first()) || before.tense == imperative)
	return after.tense == imperative && orders, false
}

// opensClause tells a new clause from the next item of a list, whose nouns may look like verbs.
func opensClause(c clause, paused bool, joiner string) bool {
	first, lists := c.subject.first(), joiner == "and" || joiner == "plus"
	switch {
	case lists && !paused && c.front.first().isContent() && !timeWords.has(c.front.first()):
		return false
	case first.is(pronoun), c.subject.last().in("i") && c.subject.any(word("and")):
		return true
	case c.subject.any(ofClass(pronoun)), relativeOpeners.occurs(c.subject), lists && !paused && len(c.front) > 0:
		return false
	case first.is(determiner | possessive | name), joiner == "so", joiner == "but", c.holdsNow() && len(findValues(c.object())) > 0:
		return true
	}
	surelyVerb := c.words.any(ofClass(auxiliary)) || c.holdsNow() && !nounLikeVerbs.has(c.verb()) && len(c.object()) > 0
	return surelyVerb && (paused || !lists)
}

// endsInSubject recognises the first half of "…, my sister and I".
func endsInSubject(p phrase) bool {
	subject := lastNounPhrase(p)
	return subject.first().is(possessive) && p.at(len(p)-len(subject)-1).is(punctuation)
}

// awaitsClause reports whether p has opened a clause that its next words complete: "I know that with help, …".
func awaitsClause(p phrase) bool {
	i := p.index(word("that"))
	fronted := p.at(i+1).is(preposition) || p.at(i+1).in("when", "if")
	return i > 0 && fronted && p[i-1].is(baseForm|pastForm|thirdPerson) && !p[i:].any(token.isPunctuation)
}

// sharesSubject reports whether after, which has no subject, is a second predicate of before.
func sharesSubject(before, after clause) bool {
	verb := after.verb()
	infinitive := before.predicate.any(word("to")) && !verb.is(thirdPerson) && after.tense != past
	bothHaveObjects := len(after.object()) > 0 && len(before.object()) > 0
	if !before.hasVerb() || before.tense >= future || before.negated || infinitive || !bothHaveObjects {
		return false
	}
	switch {
	case after.words.first().is(auxiliary):
		return after.tense != imperative && after.words.first().word != "being" && !before.passive
	case after.tense == past:
		return before.happened() && !before.passive || before.tense == present && before.verb().lemma != "be" && !before.passive
	case after.tense == progressive || nounLikeVerbs.has(verb) && !after.object().first().is(preposition|determiner|possessive):
		return false
	}
	return (before.holdsNow() || before.tense == perfect && diaryVerbs.has(verb)) && verb.is(thirdPerson) != before.bySpeaker()
}

// isQuestion recognises a question by its first words, since chat often omits the mark.
func isQuestion(p phrase) bool {
	p = interjections.strip(p)
	first, second := p.first(), p.at(1)
	switch {
	case first.in("when", "where", "which", "who"):
		inverted := second.is(auxiliary) && (p.at(2).is(pronoun|possessive|name) || first.in("when", "where"))
		return inverted || second.isContent() && !second.is(thirdPerson|pastForm|name)
	case first.is(preposition):
		return second.in("what", "which", "whose", "how") && !p.at(2).is(pronoun|auxiliary|determiner)
	case first.is(auxiliary) && second.word == "not":
		return p.at(2).is(pronoun)
	case first.in("have", "had", "am"):
		return second.is(pronoun)
	case first.is(auxiliary):
		return second.is(pronoun|name|possessive) || second.is(determiner) && p.first().word != "been"
	}
	return questionWords.has(first) && !first.is(name)
}
