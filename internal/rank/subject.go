package rank

import (
	"regexp"
	"slices"
	"strings"

	"github.com/lore/lore/internal/terms"
)

const (
	// plainTerms is the most words that a question may have for its subject to decide alone.
	plainTerms = 4
	// SubjectWitnesses is how many of the best hits are searched for the subject.
	SubjectWitnesses = 5
	// closeWord is the strength of match from which a word stands for the subject. In a short text it takes sureWord,
	// since there the sentence vector is the better judge: a home is close to a landlord, but is not one.
	closeWord, sureWord = 0.15, 0.45
	// A text lacks the subject up to the first cosine between their sentence vectors, and has it from the second.
	absent, present = 0.23, 0.28
	// offSubject is what remains of a score when the subject is absent. It puts any score below 0.3.
	offSubject = 0.28
)

// beforeSubject matches a folded English question up to its subject. The group holds a form of "do".
var beforeSubject = regexp.MustCompile(
	`^(?:what|which|who|where|when|how)(?: \w+){0,2}?(?: (do|does|did)| is| are| was| were|['’]s) (?:(?:my|our|the|his|her|their) )?`)

// subjectOf returns the words for the thing that a question asks about: "sister" in "Where does my sister live?".
func subjectOf(folded string) (subject []string) {
	opening := beforeSubject.FindStringSubmatch(folded)
	if opening == nil {
		return nil
	}
	for _, spelling := range terms.Split(folded[len(opening[0]):]) {
		if terms.IsStop(spelling) {
			break
		}
		subject = append(subject, spelling)
	}
	if endsInVerb := opening[1] != "" && len(subject) > 1; endsInVerb {
		subject = subject[:len(subject)-1]
	}
	return slices.DeleteFunc(subject, func(w string) bool { return cuesOf(w)&(cueAspect|cueFraming) != 0 })
}

// MissingSubject tells whether these hits share a word of a short question, but none has a word close to its subject:
// "My cat is called Miso" for "What is my sister called?". If so, it returns phrasings of the subject for [OnSubject].
func (s *Search) MissingSubject(hits []Hit) (phrasings []string) {
	q := s.query
	if len(q.subject) == 0 || len(q.words) > plainTerms || len(q.names) > 0 {
		return nil
	}
	ofSubject := map[uint64]bool{}
	for _, spelling := range q.subject {
		w, _ := s.ranker.word(spelling)
		ofSubject[w.stem] = true
	}
	framed := false
	for _, h := range hits {
		e := s.find(h)
		if e == nil {
			continue
		}
		for i, strength := range e.strengths {
			if !ofSubject[q.words[i].stem] {
				framed = framed || strength == 1
			} else if strength >= sureWord || strength >= closeWord && e.bytes > shortBytes {
				return nil
			}
		}
	}
	if !framed {
		return nil
	}
	// The first lies near other words for the thing, and the second near examples of it.
	thing := strings.Join(q.subject, " ")
	return []string{"the " + thing, "kinds of " + thing}
}

// OnSubject returns the factor, up to 1, for all scores of a search with a missing subject. It takes the sentence vectors
// of its phrasings and of the hits, which know what word vectors do not: that a beagle is a dog.
func OnSubject(phrasings, hits [][]float32) float64 {
	var closest float32
	for _, hit := range hits {
		for _, phrasing := range phrasings {
			closest = max(closest, dot(hit, phrasing))
		}
	}
	return float64(offSubject + (1-offSubject)*max(0, min(1, (closest-absent)/(present-absent))))
}
