package extract

import (
	"slices"
	"strings"
)

// An utterance is a clause that will become a statement.
type utterance struct {
	clause
	// tail is a remark that cannot stand alone: ", it tastes like soap".
	tail       string
	start, end int
	mark       string
}

// A reader carries what earlier clauses of a turn mean for later ones.
type reader struct {
	turn          Turn
	speaker       string
	agent, pasted bool
	antecedents   antecedents
	// notice is the mark for the next statement, after an admission of error or news of a change.
	notice string
	// pretending holds from "imagine…" to the end of the turn, and quoting from "She wrote:".
	pretending, quoting bool
	kept                []utterance
}

func (r *reader) readLine(line phrase) {
	for _, s := range sentences(line) {
		if r.pretending || r.quoting || len(r.kept) >= mostStatements {
			return
		}
		r.readSentence(s)
	}
	if line.last().word == ":" && (isHearsay(parse(line)) || pastings.occurs(line)) {
		r.quoting = true
	}
}

func (r *reader) readSentence(s sentence) {
	pieces := split(s.words)
	asked := slices.IndexFunc(pieces, func(p piece) bool { return isQuestion(p.words) })
	if asked < 0 && s.question {
		pieces = append(pieces[:len(pieces)-1], detachQuestion(pieces[len(pieces)-1])...)
		asked = len(pieces) - 1
	}
	var previous clause
	// follows holds just after a statement, and governed within the reach of a question, a condition or hearsay.
	follows, governed := false, false
	for i, p := range pieces {
		words := unwrap(p.words)
		c := parse(words)
		if p.continues {
			c = parse(slices.Concat(previous.subject, words))
		}
		// A reason is asserted even when what it explains is not.
		governed = governed && !reasons.has(token{word: p.joiner})
		if admitsError(p.words, c) {
			r.notice = correctionMark
		}
		r.pretending = r.pretending || opensFiction(c)
		switch {
		case len(words) == 0:
		case isScrap(c) && (i > 0 && len(interjections.strip(pieces[i-1].words)) > 0 || len(r.turn.Text) > longestNote):
			follows = false
		case r.pretending || governed || i == asked || !asserts(c):
			follows = false
			if !r.pretending && !governed && (i == asked || c.tense == imperative) && !conditions.occurs(words) {
				r.keepIntroduced(words)
			}
			carriesOn := p.joiner == "" && i+1 < len(pieces) && pieces[i+1].joiner == "and" && c.tense != imperative
			governed = governed || carriesOn || i == asked || conditions.begins(words) || isHearsay(c) || c.tense == conditional
		default:
			c, follows = r.keep(c, words, follows)
		}
		if r.notice == "" && !governed && announcesChange(c) {
			r.notice = updateMark
		}
		r.antecedents.note(c)
		previous = c
	}
}

// longestNote is the size in bytes up to which a turn may be written in fragments: "Aisle seat for me, always."
const longestNote = 300

// isScrap reports whether English words lack a verb. Inside a sentence or a long turn, that is a fault of splitting or a heading.
func isScrap(c clause) bool { return !c.hasVerb() && isEnglish(c.words) }

func opensFiction(c clause) bool {
	directs := c.tense == imperative || secondPerson.occurs(c.words)
	return fictions.begins(interjections.strip(c.words)) || fictions.begins(c.subject) || directs && fictions.occurs(c.words)
}

// keep records an asserted clause, or adds it to the statement that it follows in its sentence.
// It returns the clause with its subject resolved, and whether a later remark may be added in turn.
func (r *reader) keep(c clause, said phrase, follows bool) (clause, bool) {
	start, end := said[0].start, said.last().end
	if resolved := r.antecedents.resolve(c, r.notice != ""); resolved != nil {
		c = parse(resolved)
	}
	if follows && dependents.has(c.words.first()) && (len(c.subject) == 1 || c.words.first().is(conjunction)) {
		last := &r.kept[len(r.kept)-1]
		if end-last.start < longestFindings {
			last.tail += r.turn.Text[last.end:end]
			last.end = end
		}
		return c, true
	}
	admission := r.notice == correctionMark && isOnlyAdmission(c)
	ofSpeaker := c.hasVerb() && c.subject.any(token.isFirstPerson)
	borrowed := r.pasted && !ofSpeaker && isEnglish(c.words)
	if admission || borrowed || !isWorthKeeping(c) || r.agent && !isFinding(c, r.turn) {
		return c, false
	}
	u := utterance{clause: c, start: start, end: end}
	// A remark in the past tense explains the notice, which still awaits its statement.
	if !c.happened() || hasValue(c) {
		needsUpdateMark := !changes.occurs(c.words) && !c.happened() && hasValue(c)
		if !corrections.occurs(c.words) && (r.notice == correctionMark || needsUpdateMark) {
			u.mark = r.notice
		}
		r.notice = ""
	}
	r.kept = append(r.kept, u)
	return c, true
}

func (r *reader) statement(u utterance) Statement {
	text := u.words.String() + u.tail
	if strings.Count(text, "(") > strings.Count(text, ")") {
		text += ")"
	}
	text += u.mark
	s := describe(u.clause, r.speaker, r.turn.At)
	standsAlone := u.hasVerb() && len(u.subject) > 0 && u.tail == "" && !u.words.any(token.isFirstPerson)
	// The words before a colon would be read back as a speaker's name.
	if r.agent || !standsAlone || strings.Contains(text, ": ") {
		s.Text = r.speaker + ": " + text + "."
	} else {
		s.Text = capitalised(text, u.words[0]) + "."
	}
	if !s.Single {
		s.Sense += Sense(u.tail)
	}
	if r.agent && isPersonal(s.Attribute) && s.Single {
		s.unkey()
	}
	s.Start, s.End = u.start, u.end
	return s
}

// capitalised gives a sentence its capital, unless it opens with a word whose spelling may matter.
func capitalised(text string, first token) string {
	if first.is(function) && text[0] >= 'a' && text[0] <= 'z' {
		return strings.ToUpper(text[:1]) + text[1:]
	}
	return text
}
