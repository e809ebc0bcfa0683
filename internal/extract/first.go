package extract

import (
	"regexp"
	"strings"
	"time"
)

// Relation is how a newer statement bears on an older one.
type Relation int

// The relations that a judge can find.
const (
	Unrelated Relation = iota
	Same
	Replaces
)

// Verdict is a judge's finding. Reason is a fixed phrase that holds none of the user's words.
type Verdict struct {
	Kind   Relation
	Reason string
}

var (
	plainSentence = regexp.MustCompile(`[^.!?\s][^.!?\n]*[.!?]?`)
	plainClause   = regexp.MustCompile(`^(.+?) (?:now )?(lives? in|works? at|is|am|are|has|have) (.+?)[.!]?$`)
)

// Local returns the plain statements of a user's turn.
func Local(turn Turn) []Statement {
	var found []Statement
	if turn.Role != "user" {
		return nil
	}
	for _, span := range plainSentence.FindAllStringIndex(turn.Text, 64) {
		if s := Stated(turn.Text[span[0]:span[1]], turn.At); s.Subject != "" && !strings.HasSuffix(s.Text, "?") {
			s.Start, s.End = span[0], span[1]
			found = append(found, s)
		}
	}
	return found
}

// Stated describes a fact that is posted as it is.
func Stated(text string, at time.Time) Statement {
	s := Statement{Text: text, Sense: Sense(text), End: len(text), ValidFrom: at}
	if m := plainClause.FindStringSubmatch(text); m != nil {
		s.Subject, s.Attribute, s.Value = m[1], strings.Replace(m[2], "s ", " ", 1), m[3]
		if s.Single = strings.Contains(s.Attribute, " "); s.Single {
			s.Sense = Sense(s.Value)
		}
	}
	return s
}

// Judge says how newer bears on older.
func Judge(newer, older Statement) Verdict {
	if Sense(newer.Text) == Sense(older.Text) {
		return Verdict{Same, "same words"}
	}
	return Verdict{}
}
