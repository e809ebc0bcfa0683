package extract

import (
	"cmp"
	"slices"
	"strings"
)

const (
	mostStatements = 64
	// An agent's turn beyond these is a generated answer, not a report of findings.
	longestFindings = 700
	mostFindingRows = 6
	briefTurn       = 200
	// A user's turn beyond this is mostly pasted, so only what the speaker says of themselves is kept.
	longestMessage = 1500

	defaultUser  = "User"
	defaultAgent = "Assistant"
	// correctionMark and updateMark carry a notice given earlier in the turn into the statement that it concerns.
	correctionMark = " (correction)"
	updateMark     = " (update)"
)

// Local returns what a turn asserts, in order, by rules alone. It reads at most 64 KiB of prose and returns at most
// 64 statements. System turns, recalled context, code, questions, suppositions, hearsay and small talk give none.
func Local(turn Turn) []Statement {
	r := reader{turn: turn, speaker: speakerOf(turn), agent: turn.Role != "user"}
	var lines []phrase
	size := 0
	for offset, line := range ownLines(turn.Text) {
		size += min(len(line), longestLine)
		if r.agent && (size > longestFindings || len(lines) >= mostFindingRows) || turn.Role == "system" {
			return nil
		}
		if size > longestProse {
			break
		}
		if line = wholeSentences(line); !looksLikeCode(line) {
			lines = append(lines, tokenise(line, offset))
		}
	}
	r.pasted = size > longestMessage
	for _, line := range lines {
		r.readLine(line)
	}
	var found []Statement
	for _, u := range r.kept[:min(len(r.kept), mostStatements)] {
		if s := r.statement(u); !turn.speaksForUser(s) {
			found = append(found, s)
		}
	}
	unkeyRivals(found)
	return found
}

// unkeyRivals takes the key from values that one turn gives side by side, since then they all hold.
func unkeyRivals(found []Statement) {
	var rivals []int
	for i, a := range found {
		for j, b := range found[:i] {
			if a.Single && b.Single && a.Sense != b.Sense && Key(a.Subject, a.Attribute) == Key(b.Subject, b.Attribute) && a.ValidFrom.Equal(b.ValidFrom) && !announces(a) {
				rivals = append(rivals, i, j)
			}
		}
	}
	for _, i := range rivals {
		found[i].unkey()
	}
}

func announces(s Statement) bool {
	r, _ := read(s.Text)
	return r.changes
}

func (s *Statement) unkey() { s.Single, s.Sense = false, Sense(s.Text) }

func speakerOf(turn Turn) string {
	if turn.Role == "user" {
		return cmp.Or(turn.Name, defaultUser)
	}
	return cmp.Or(turn.Name, turn.Agent, defaultAgent)
}

// wholeSentences cuts an overlong line at the end of a sentence.
func wholeSentences(line string) string {
	if len(line) <= longestLine {
		return line
	}
	return line[:strings.LastIndex(line[:longestLine], ". ")+1]
}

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
	follows, governed := false, false
	for i, p := range pieces {
		words := unwrap(p.words)
		c := parse(words)
		if p.continues {
			c = parse(slices.Concat(previous.subject, words))
		}
		// A reason is asserted even when what it explains is not.
		governed = governed && !reasons.has(token{word: p.joiner})
		if (corrections.occurs(p.words) || p.words.at(0).word == "wrong" || p.words.last().word == "wrong" && c.bySpeaker()) && (!weakCorrections.occurs(p.words) || len(p.words) <= 2 || revisions.begins(p.words)) {
			r.notice = correctionMark
		}
		r.pretending = r.pretending || opensFiction(c)
		switch {
		case len(words) == 0:
		case r.pretending || governed || i == asked || !asserts(c):
			follows = false
			governed = governed || i == asked || conditions.begins(words) || isHearsay(c) || c.tense == conditional ||
				p.joiner == "" && i+1 < len(pieces) && pieces[i+1].joiner == "and" && c.tense != imperative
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

// announcesChange recognises news that something changed, with the new value still to come.
func announcesChange(c clause) bool {
	changed := c.happened() && !c.negated && alterations.has(c.verb()) && !c.object().any(func(t token) bool { return t.word == "to" })
	return len(c.words) <= 10 && (changed || notices.occurs(c.words) && c.tense != imperative) && asserts(c)
}

func hasValue(c clause) bool {
	return len(findValues(c.object())) > 0 || professions.occurs(c.object())
}

func opensFiction(c clause) bool {
	return fictions.begins(interjections.strip(c.words)) || fictions.begins(c.subject) || (c.tense == imperative || secondPerson.occurs(c.words)) && fictions.occurs(c.words)
}

// unwrap removes what only introduces a statement: "By the way", "Remember that", "Tell her that".
func unwrap(p phrase) phrase {
	for before := -1; before != len(p); {
		before = len(p)
		p = preambles.strip(p.trimmed())
		if n := revisions.prefix(p); n > 0 && len(parse(p[n:]).subject) > 0 && parse(p[n:]).hasVerb() {
			p = p[n:]
		}
	}
	if relays.has(p.at(0)) {
		if i := p.index(func(t token) bool { return t.word == "that" }); i > 0 && i <= 5 && len(parse(p[i+1:]).subject) > 0 {
			return p[i+1:]
		}
	}
	return p
}

// keep records an asserted clause, or adds it to the statement that it follows in its sentence.
// It returns the clause with its subject resolved, and whether a later remark may be added in turn.
func (r *reader) keep(c clause, said phrase, follows bool) (clause, bool) {
	start, end := said[0].start, said.last().end
	if resolved := r.antecedents.resolve(c, r.notice != ""); resolved != nil {
		c = parse(resolved)
	}
	if follows && dependents.has(c.words.at(0)) && (len(c.subject) == 1 || c.words.at(0).is(conjunction)) {
		last := &r.kept[len(r.kept)-1]
		if end-last.start < longestFindings {
			last.tail += r.turn.Text[last.end:end]
			last.end = end
		}
		return c, true
	}
	admission := r.notice == correctionMark && !slices.ContainsFunc(findValues(c.words), func(v value) bool { return v.kind != kindName || c.hasVerb() && !wrongness.occurs(c.words) }) && corrections.occurs(c.words) && (c.bySpeaker() || !c.hasVerb())
	if admission || !isWorthKeeping(c) || r.agent && !isFinding(c, r.turn) || r.pasted && !c.subject.any(token.isFirstPerson) {
		return c, false
	}
	u := utterance{clause: c, start: start, end: end}
	if !corrections.occurs(c.words) && (r.notice == correctionMark || !changes.occurs(c.words) && !c.happened() && hasValue(c)) {
		u.mark = r.notice
	}
	// A remark in the past tense explains the notice, which still awaits its statement.
	if !c.happened() || hasValue(c) {
		r.notice = ""
	} else {
		u.mark = ""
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
	if r.agent || !u.hasVerb() || len(u.subject) == 0 || strings.Contains(text, ": ") || u.words.any(token.isFirstPerson) || u.tail != "" {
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
