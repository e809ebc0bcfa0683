package rank

import (
	"regexp"
	"strings"
)

// cue is a set of hints about what a word, and so a text, can tell.
type cue uint8

const (
	cueSelf cue = 1 << iota
	cueListener
	cueTime
	cueNumber
	// cueIdentifier marks a word such as a ticket number or a version, for which nothing else will do.
	cueIdentifier
	cueFraming
)

var cueWords = map[cue]string{
	cueSelf:     `i my me mine we our`,
	cueListener: `you your`,
	cueTime: `yesterday today tonight tomorrow ago recently week weeks weekend month months year years
		summer winter spring autumn monday tuesday wednesday thursday friday saturday sunday
		january february march april june july august september october november december`,
	cueNumber: `two three four five six seven eight nine ten eleven twelve twenty hundred thousand dozen once twice`,
	// These frame a question about the past, and are seldom in its answer.
	cueFraming: `kind kinds type types sort mention mentioned mentions say said tell told remind remember recall
		conversation conversations chat discussed discuss talked previous previously earlier ever total according likely`,
}

var cuesByWord = func() map[string]cue {
	byWord := map[string]cue{}
	for c, words := range cueWords {
		for w := range strings.FieldsSeq(words) {
			byWord[w] |= c
		}
	}
	return byWord
}()

func cuesOf(word string) cue {
	switch {
	case !strings.ContainsAny(word, "0123456789"):
		return cuesByWord[word]
	case len(word) < 3:
		return cueNumber
	case len(word) == 4 && word >= "1900" && word <= "2099":
		return cueNumber | cueTime
	}
	return cueNumber | cueIdentifier
}

// These tell what a folded English query asks for. In other languages they stay silent, and ranking rests on words.
var (
	asksTime = regexp.MustCompile(
		`^when\b|\b(how long|(what|which) (year|month|date|day|time)|how many (days|weeks|months|years)|ago)\b`)
	asksNumber    = regexp.MustCompile(`\bhow (many|much|long|often|old)\b|\b(total|number of|amount|percentage)\b`)
	asksAssistant = regexp.MustCompile(
		`\b(you|you've|you'd|assistant|agent) (\w+ly )?(said|told|gave|wrote|made|found|\w{3,}ed)\b` +
			`|\b(did|had|have) (you|the assistant|the agent)\b|\bremind me\b` +
			`|\b(our|the) (previous|last|earlier) (chat|conversation|discussion)` +
			`|\byour (\w+ )?(advice|recommendation|suggestion|answer|finding)`)
)
