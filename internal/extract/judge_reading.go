package extract

import (
	"slices"
	"strings"
)

// A reading is a statement as the judge sees it, recovered from its text alone.
type reading struct {
	clause
	speaker, who string
	claims       []claim
	setting      setting
	ending       ending
	// topic is all that it mentions, with the attributes that its wording implies.
	topic topic
	// gist is the part of topic that is in its subject and the first words of its predicate.
	gist topic
	// corrects and changes mean that it says so itself.
	corrects, changes bool
}

const (
	longestRead = 2000 // bytes of a statement that are read back
	gistLength  = 9    // tokens
)

var withoutNotices = strings.NewReplacer(correctionMark, "", updateMark, "")

func read(text string) (reading, bool) {
	speaker, words := attributed(withoutNotices.Replace(clip(text, longestRead)))
	all := sentences(words)
	if len(all) != 1 || all[0].question || len(words) > 2*longestClause {
		return reading{}, false
	}
	r := reading{clause: parse(unwrap(split(all[0].words)[0].words)), speaker: speaker}
	r.who, r.claims, r.topic = identify(r.clause, speaker), findClaims(r.clause, speaker), topicOf(words)
	if s, ok := findSetting(r.clause); ok {
		r.setting = s
	}
	head := headOf(r.predicate)
	r.gist = topicOf(r.front, r.subject, head.upTo(gistLength))
	for _, k := range r.claims {
		implied := impliedTopics[k.attribute]
		r.topic, r.gist = append(r.topic, implied...), append(r.gist, implied...)
	}
	r.ending = findEnding(r.clause)
	r.corrects = strings.Contains(text, correctionMark) || corrections.occurs(r.words.upTo(gistLength)) || r.words.last().in("actually")
	changed := r.setting.changed || r.happened() && (changeVerbs.begins(r.predicate) || r.bySpeaker() && reportedFigures.begins(r.predicate))
	r.changes = r.corrects || changed || strings.Contains(text, updateMark) || changes.occurs(r.words) || takesEffect(head) >= 0
	return r, asserts(r.clause)
}

// isAttributed reports whether it matters who said it.
func (r reading) isAttributed() bool {
	return r.speaker != defaultUser || r.bySpeaker() || r.words.any(token.isFirstPerson)
}

// sameSubject takes "Vera" for "Vera Lind", but not "Ana" for "Ana's sister".
func (r reading) sameSubject(other reading) bool { return sameName(r.who, other.who) }

// readings remembers what has been read, since one statement is compared with many.
type readings map[string]*reading

func (known readings) read(text string) (reading, bool) {
	r, seen := known[text]
	if !seen {
		if fresh, ok := read(text); ok {
			r = &fresh
		}
		known[text] = r
	}
	if r == nil {
		return reading{}, false
	}
	return *r, true
}

func (r reading) claim(attribute string) *claim {
	return r.findClaim(func(k claim) bool { return k.attribute == attribute })
}

func (r reading) findClaim(test func(claim) bool) *claim {
	if i := slices.IndexFunc(r.claims, test); i >= 0 {
		return &r.claims[i]
	}
	return nil
}

// isStanding reports whether it tells of something that goes on until it is ended.
func (r reading) isStanding() bool {
	if r.happened() {
		return len(r.claims) > 0 || acquisitions.begins(r.predicate) && !r.object().first().is(preposition)
	}
	return r.holdsNow() || !r.hasVerb() || r.tense == imperative
}

func (r reading) denies() bool { return r.negated || r.object().first().in("no") }

// impliedTopics are the words by which another statement may refer to an attribute: "I quit my job".
var impliedTopics = map[string]topic{
	attributeEmployer: topicOfWords("job work company"), attributeOccupation: topicOfWords("job work"),
	attributeHome: topicOfWords("home live"),
	"car":         topicOfWords("car"), "bike": topicOfWords("bike"), "school": topicOfWords("school"), "bank": topicOfWords("bank"),
}

// attributed separates a statement's text from the speaker's name that Local put before it.
func attributed(text string) (speaker string, words phrase) {
	speaker = defaultUser
	if name, said, ok := strings.Cut(text, ": "); ok && len(name) <= 256 && strings.Count(name, " ") < 4 {
		speaker, text = name, said
	}
	return speaker, tokenise(text[:min(len(text), longestLine)], 0)
}
