package extract

import (
	"cmp"
	"strings"
)

const (
	mostStatements = 64
	// An agent's turn beyond these is a generated answer, not a report of findings.
	longestFindings = 700
	mostFindingRows = 6
	briefTurn       = 200
	// A user's turn beyond these, or with bold headings, is mostly pasted. Only what the speaker says of themselves is kept.
	longestMessage  = 1500
	mostMessageRows = 15

	defaultUser  = "User"
	defaultAgent = "Assistant"
	// correctionMark and updateMark carry a notice given earlier in the turn into the statement that it concerns.
	correctionMark = " (correction)"
	updateMark     = " (update)"
)

// Local returns what a turn asserts, in order, by rules alone. It reads at most 64 KiB of prose and returns at most
// 64 statements. System turns, recalled context, code, questions, suppositions, hearsay and small talk give none.
func Local(turn Turn) []Statement {
	if turn.Role == "system" {
		return nil
	}
	r := reader{turn: turn, speaker: speakerOf(turn), agent: turn.Role != "user"}
	var lines []phrase
	size := 0
	for offset, line := range ownLines(turn.Text) {
		size += min(len(line), longestLine)
		if r.agent && (size > longestFindings || len(lines) >= mostFindingRows) {
			return nil
		}
		if size > longestProse {
			break
		}
		if line = wholeSentences(line); !looksLikeCode(line) {
			lines = append(lines, tokenise(line, offset))
		}
	}
	boldHeadings := strings.Contains(turn.Text, ":**") || strings.Contains(turn.Text, "**:")
	r.pasted = size > longestMessage || len(lines) > mostMessageRows || boldHeadings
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
			sameKey := a.Single && b.Single && Key(a.Subject, a.Attribute) == Key(b.Subject, b.Attribute)
			if sameKey && a.Sense != b.Sense && a.ValidFrom.Equal(b.ValidFrom) && !announces(a) {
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
