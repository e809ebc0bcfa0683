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
	// topic is all that it mentions, with the attributes that its wording implies.
	topic topic
	// corrects and changes mean that it says so itself.
	corrects, changes bool
}

// longestRead bounds the bytes of a statement that are read back.
const longestRead = 2000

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
	for _, k := range r.claims {
		r.topic = append(r.topic, topicOf(tokenise(impliedTopics[k.attribute], 0))...)
	}
	r.corrects = strings.Contains(text, correctionMark) || corrections.occurs(words)
	r.changes = r.corrects || strings.Contains(text, updateMark) || changes.occurs(r.words) || r.happened() && (changeVerbs.begins(r.predicate) || reportedFigures.begins(r.predicate) && r.bySpeaker())
	return r, asserts(r.clause)
}

// isAttributed reports whether it matters who said it.
func (r reading) isAttributed() bool {
	return r.speaker != defaultUser || r.bySpeaker() || r.words.any(token.isFirstPerson)
}

// sameSubject takes "Vera" for "Vera Lind", but not "Ana" for "Ana's sister".
func (r reading) sameSubject(other reading) bool { return sameName(r.who, other.who) }

func sameName(a, b string) bool {
	a, b = keyPart(a), keyPart(b)
	if len(a) > len(b) {
		a, b = b, a
	}
	rest, extends := strings.CutPrefix(b, a+" ")
	return a == b || extends && !strings.ContainsAny(rest, " '0123456789") && !strings.Contains(a, "'")
}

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
	if i := slices.IndexFunc(r.claims, func(k claim) bool { return k.attribute == attribute }); i >= 0 {
		return &r.claims[i]
	}
	return nil
}

// impliedTopics are the words by which another statement may refer to an attribute: "I quit my job".
var impliedTopics = map[string]string{
	attributeEmployer: "job work company", attributeOccupation: "job work", attributeHome: "home", "car": "car", "bike": "bike",
	"school": "school", "bank": "bank", "manager": "manager",
}
