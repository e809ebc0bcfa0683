package notes

import (
	"strings"
	"time"

	"github.com/lore/lore/internal/fence"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/notes/digest"
	"github.com/lore/lore/schemas"
)

type voice struct {
	role   digest.Role
	weight float64
}

// voices holds the words that can start a line: the roles of turns, and the priorities that a model gives.
var voices = map[string]voice{
	"user":      {digest.Person, 1.5},
	"assistant": {digest.Agent, 1},
	"tool":      {digest.Tool, 1},
	"system":    {digest.Agent, 0.3},
	"important": {digest.Agent, 3},
	"noted":     {digest.Agent, 1},
	"minor":     {digest.Agent, 0.3},
}

// Speaker names who said a turn, on one short line: a user by name, and anyone else by role and name.
func Speaker(turn *item.Said) string {
	const longest = 40
	words := strings.Fields(strings.ReplaceAll(turn.Name, ":", " "))
	if len(words) == 0 {
		return turn.Role
	}
	first := strings.ToLower(words[0])
	if _, taken := voices[first]; taken || first == "fact" || turn.Role != "user" {
		words = append([]string{turn.Role}, words...)
	}
	speaker := []rune(strings.Join(words, " "))
	return string(speaker[:min(len(speaker), longest)])
}

// Passage prepares a turn for condensing. Context that was sent back as part of it is left out.
func Passage(turn *item.Said) digest.Passage {
	return passage(turn.At, Speaker(turn), fence.Blank(turn.Text), turn.Scope.Importance())
}

func passage(at time.Time, speaker, text string, priority int) digest.Passage {
	first, _, _ := strings.Cut(speaker, " ")
	v, known := voices[first]
	if !known {
		v = voices["user"]
	}
	weight := v.weight * float64(priority+1) / (schemas.DefaultPriority + 1)
	return digest.Passage{At: at, Speaker: speaker, Text: text, Role: v.role, Weight: weight}
}

// lines reads a note back into passages. A line that is a date sets the day of those after it.
func lines(note *item.Note) (passages []digest.Passage, places []digest.Span) {
	at, next := note.At, 0
	for line := range strings.Lines(note.Text) {
		start := next
		next, line = next+len(line), strings.TrimSuffix(line, "\n")
		if day, err := time.Parse(time.DateOnly, line); err == nil {
			at = day
		} else if speaker, text, found := strings.Cut(line, ": "); found {
			passages = append(passages, passage(at, speaker, text, note.Priority))
			places = append(places, digest.Span{Start: start, End: start + len(line)})
		}
	}
	return passages, places
}
