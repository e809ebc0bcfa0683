package memory

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lore/lore/internal/fence"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// doom adds statements to an erasure with their words: in their source turns, in the replies that repeat their names or
// value, and in recalled context that was sent back as a turn. It returns how many turns lose words.
func doom(v *view.View, statements []*item.Stated, erasure *ledger.Erasure) int {
	var echoes []*item.Said
	for t := range v.Turns(item.Ref{}) {
		if fence.Strip(t.Text) != t.Text {
			echoes = append(echoes, t)
		}
	}
	for _, s := range statements {
		erasure.Statements = append(erasure.Statements, s.Ref)
		wordings := []string{s.Text}
		if source := v.Turn(s.Source()); source != nil {
			erasure.Blanks = append(erasure.Blanks, ledger.Blank{Ref: source.Ref, Start: s.Start, End: s.End})
			wordings = append(wordings, source.Text[s.Start:s.End])
			for _, reply := range repliesTo(v, source) {
				erasure.Blanks = append(erasure.Blanks, copiesIn(reply, tellingWords(s))...)
			}
		}
		for _, echo := range echoes {
			erasure.Blanks = append(erasure.Blanks, copiesIn(echo, wordings)...)
		}
	}
	return len(item.Sorted(erasure.Blanked()))
}

// repliesTo returns the assistant's turns between a turn and the user's next, of those that the caller may forget.
func repliesTo(v *view.View, source *item.Said) (replies []*item.Said) {
	for t := range v.SessionOf(source).After(source.Pos) {
		if t.Role == schemas.UserRole || source.Role != schemas.UserRole {
			break
		}
		if t.Role == schemas.AssistantRole && v.MayForget(t.Label) {
			replies = append(replies, t)
		}
	}
	return replies
}

// tellingWords returns a statement's value, and each word of the names in it other than its subject's.
func tellingWords(s *item.Stated) []string {
	words := []string{s.Value}
	for _, entity := range s.Entities {
		if entity.Name != s.Subject {
			words = append(words, strings.Fields(entity.Name)...)
		}
	}
	return slices.DeleteFunc(words, func(word string) bool { return len(word) < 3 })
}

// copiesIn finds wordings in a turn, where they are not part of a longer word.
func copiesIn(t *item.Said, wordings []string) (blanks []ledger.Blank) {
	for _, words := range wordings {
		for end := 0; strings.TrimSpace(words) != ""; {
			i := strings.Index(t.Text[end:], words)
			if i < 0 {
				break
			}
			start := end + i
			if end = start + len(words); !joins(t.Text[:start], words) && !joins(words, t.Text[end:]) {
				blanks = append(blanks, ledger.Blank{Ref: t.Ref, Start: start, End: end})
			}
		}
	}
	return blanks
}

// joins reports whether one word runs from the end of a text into the next. Scripts without case do not space their words.
func joins(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(after)
	inWord := func(r rune) bool { return unicode.In(r, unicode.Upper, unicode.Lower, unicode.Digit) }
	return inWord(last) && inWord(first)
}
