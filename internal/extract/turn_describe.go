package extract

import (
	"slices"
	"strings"
	"time"

	"github.com/lore/lore/internal/dates"
)

// Stated describes a fact that is posted as it is. It has a key only if the text is one asserted clause.
func Stated(text string, at time.Time) Statement {
	s := Statement{Sense: Sense(text), ValidFrom: at}
	speaker, words := defaultUser, tokenise(text[:min(len(text), longestLine)], 0)
	if all := sentences(words); len(all) == 1 && !all[0].question && len(split(all[0].words)) == 1 && len(text) <= longestLine {
		if c := parse(unwrap(all[0].words)); asserts(c) {
			s = describe(c, speaker, at)
		}
	}
	if s.Entities == nil {
		s.Entities = findEntities(words, nil)
	}
	s.Text, s.End = text, len(text)
	return s
}

// describe fills in all of a statement but its text and span.
func describe(c clause, speaker string, at time.Time) Statement {
	s := Statement{Subject: identify(c, speaker), Attribute: c.verb().lemma, Value: c.object().String(), ValidFrom: at}
	if c.negated {
		s.Attribute = "not " + s.Attribute
	}
	claims := findClaims(c, speaker)
	s.Entities = findEntities(c.words, claims)
	s.dateFrom(fillers.without(c.words).String(), leanOf(c), at)
	if s.HappenedAt != nil && s.HappenedAt.Before(at) && datesAChange(c, claims) {
		s.ValidFrom = *s.HappenedAt
	}
	if i := slices.IndexFunc(claims, func(k claim) bool { return k.keyed }); i >= 0 && !isAddition(c) {
		k := claims[i]
		s.Subject, s.Attribute, s.Value, s.Single, s.Sense = k.subject, k.attribute, k.value.String(), true, k.sense()
	} else {
		if i := slices.IndexFunc(claims, func(k claim) bool { return Area(k.attribute) != "" }); i >= 0 {
			s.Attribute, s.Value = claims[i].attribute, claims[i].value.String()
		}
		s.Sense = keylessSense(c, s)
	}
	s.Entities = subjectFirst(s.Entities, s.Subject, speaker)
	return s
}

// keylessSense keeps apart the same words from two speakers, and the same event on two days.
func keylessSense(c clause, s Statement) string {
	words := []string{keyPart(s.Subject)}
	for _, t := range emphasis.without(c.words) {
		if !t.is(punctuation) {
			words = append(words, t.word)
		}
	}
	if c.holdsNow() && !temporary.occurs(c.words) {
		return strings.Join(words, " ")
	}
	return strings.Join(words, " ") + s.occasion()
}

// occasion tells one event from the same event on another day.
func (s Statement) occasion() string {
	if s.HappenedAt == nil {
		return ""
	}
	return " " + s.HappenedAt.Format(time.DateOnly)
}

// dateFrom sets HappenedAt to the first date that the text mentions.
func (s *Statement) dateFrom(text string, lean dates.Lean, at time.Time) {
	for _, span := range dates.Find(text, at, lean) {
		if !span.From.IsZero() {
			s.HappenedAt = &span.From
			return
		}
	}
}

func leanOf(c clause) dates.Lean {
	if c.happened() || beginnings.occurs(c.words) && c.tense != future {
		return dates.Past
	}
	return dates.Future
}

// datesAChange reports whether the clause's date is when something began, rather than the value that it sets.
func datesAChange(c clause, claims []claim) bool {
	for _, k := range claims {
		if k.kind == kindDate || k.kind == kindDay || c.object().first().in("born") {
			return false
		}
	}
	ends := endingVerbs.begins(c.predicate) || dismissals.begins(c.predicate) || c.does("graduate")
	return beginnings.occurs(c.words) || c.happened() && (len(claims) > 0 || ends)
}
