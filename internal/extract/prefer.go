package extract

import (
	"slices"
	"strings"
)

// longestCompared bounds the bytes of a recalled text that Prefer reads.
const longestCompared = 1500

// Prefer reports whether newer should be shown above older in answer to the question, when both are current.
// It reads only their Text, which may be a whole turn. It says yes when the question is about the present and newer
// gives the same kind of answer about the same thing.
func Prefer(question string, newer, older Statement) bool {
	q := tokenise(question[:min(len(question), longestCompared)], 0)
	if !asksAboutNow(q) {
		return false
	}
	asked := topicOf(q)
	olds := readAll(older.Text)
	return slices.ContainsFunc(readAll(newer.Text), func(n reading) bool {
		return slices.ContainsFunc(olds, func(o reading) bool { return supersedes(n, o, asked) })
	})
}

func asksAboutNow(q phrase) bool {
	return !retrospects.occurs(q) && !q.any(func(t token) bool { return year.MatchString(t.word) || months.has(t) && !t.is(auxiliary) })
}

var retrospects = newTable(`did was were had ago used_to before previously originally first earlier ever past history would could might`)

// readAll reads every statement of a fact's or a turn's text.
func readAll(text string) []reading {
	turn := Turn{Role: "user", Text: text[:min(len(text), longestCompared)]}
	turn.Text = strings.TrimPrefix(turn.Text, defaultUser+": ")
	var all []reading
	for _, s := range Local(turn) {
		if r, ok := read(s); ok {
			all = append(all, r)
		}
	}
	return all
}

func supersedes(n, o reading, asked topic) bool {
	missing := asked.minus(n.topic)
	lost := missing.minus(missing.minus(o.topic))
	return len(lost.marked()) == 0 && (n.changes || len(lost) == 0) && n.topic.shared(o.topic) > 0
}
