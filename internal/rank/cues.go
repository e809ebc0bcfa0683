package rank

import (
	"regexp"
	"slices"
	"strings"
)

// cue is a set of hints about what a word, and so a text, can tell.
type cue uint16

const (
	cueSelf cue = 1 << iota
	cueTime
	cueNumber
	// cueIdentifier marks a word such as a ticket number or a version, for which nothing else will do.
	cueIdentifier
	// cueFraming marks a word that frames a question about the past, and is seldom in its answer.
	cueFraming
	cuePast
	// cueDeed marks a text in which a verb in the past closely follows a word for "I".
	cueDeed
	// cueQuestion marks a text that asks something, and cueOpenQuestion one that ends by asking.
	cueQuestion
	cueOpenQuestion
	// cueStanding marks a text that says how things should always be done, or what its speaker prefers.
	cueStanding
	// cueAspect marks a word that tells what is asked of a thing, or which one is meant, and not what the thing is.
	cueAspect
	// cueDeterminer marks a word that an ordinary noun follows.
	cueDeterminer
)

// mostSelf is how many words for "I" make a text as personal as it gets.
const mostSelf = 3

var cueWords = map[cue]string{
	cueDeterminer: `the a an my our your his her their`,
	cueSelf:       `i my me mine we our`,
	cueTime: `yesterday today tonight tomorrow ago recently week weeks weekend month months year years
		summer winter spring autumn monday tuesday wednesday thursday friday saturday sunday
		january february march april june july august september october november december`,
	cueNumber:  `two three four five six seven eight nine ten eleven twelve twenty hundred thousand dozen once twice`,
	cuePast:    `was were been had did went got made took met bought saw won found ran gave left lost spent paid sold wrote began came`,
	cueFraming: `kind kinds type types sort mention mentioned say said tell told remind discuss discussed talk talked`,
	cueAspect: `called named name names number address date time size colour color located based born
		favourite favorite preferred best usual main current new old first last next`,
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
	case len(word) > 3 && strings.HasSuffix(word, "ed") && !strings.HasSuffix(word, "eed"):
		return cuesByWord[word] | cuePast
	case !strings.ContainsAny(word, "0123456789"):
		return cuesByWord[word]
	case len(word) < 3:
		return cueNumber
	case len(word) == 4 && word >= "1900" && word <= "2099":
		return cueNumber | cueTime
	}
	return cueNumber | cueIdentifier
}

// opensQuestion matches the start of a folded English question, which in chat often lacks its mark.
var opensQuestion = regexp.MustCompile(
	`^((what|when|where|which|who|why|how)( \w+)?(['’]?s| (do|does|did|is|are|was|were|have|has|about))` +
		`|(do|did|are|were|have|can|could|would|will) (you|u))\b`)

var (
	standingOpenings = []string{"always ", "never ", "whenever ", "every time i ", "do not ever ", "don't ever ", "remember to "}
	standingPhrases  = []string{
		"prefer", "please always", "please never", "you should always", "you should never", "from now on", "going forward",
		"i'd rather", "i would rather", "allergic to",
	}
)

// noteWord takes the cues of a word, and those of the three before it in its sentence.
func (d *document) noteWord(c cue, before [3]cue) {
	d.cues |= c
	if c&cueSelf != 0 {
		d.self = min(d.self+1, mostSelf)
	}
	if c&cuePast != 0 && (before[0]|before[1]|before[2])&cueSelf != 0 {
		d.cues |= cueDeed
	}
}

func isQuestion(sentence string) bool {
	last := sentence[len(sentence)-1:]
	return last == "?" || !strings.ContainsAny(last, ".!:") && opensQuestion.MatchString(sentence)
}

// noteSentence takes a document's folded sentences in order.
func (d *document) noteSentence(sentence string) {
	if sentence == "" {
		return
	}
	d.cues &^= cueOpenQuestion
	if isQuestion(sentence) {
		d.cues |= cueQuestion | cueOpenQuestion
	}
	if d.role == rolePerson && (slices.ContainsFunc(standingOpenings, func(s string) bool { return strings.HasPrefix(sentence, s) }) ||
		slices.ContainsFunc(standingPhrases, func(s string) bool { return strings.Contains(sentence, s) })) {
		d.cues |= cueStanding
	}
}
