package digest

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

// What a word of each kind is worth where it stands.
var (
	worthInData  = [...]float64{plain: 0.1, name: 0.1, symbol: 0.2, number: 0.02, clock: 0.02, amount: 0.08, date: 0.7, identifier: 1}
	worthInProse = [...]float64{plain: 0.02, name: 0.04, symbol: 0.1, number: 0.08, clock: 0.05, amount: 0.15, date: 0.5, identifier: 0.6}
)

// Weights chosen by measuring which values agents went on to use.
const (
	coldRecord  = 0.3  // a record that nobody has spoken of
	outermost   = 1.5  // a field of the result itself, not of something in it
	argument    = 1.4  // a field whose key a tool call has taken
	crowding    = 0.3  // the power of a list's length by which each of its rows counts less
	spokenValue = 0.3  // the least worth of a value that the dialogue has just used
	knownValue  = 0.05 // a value shown before, now said of something else
	recurrence  = 0.3  // what a word gains from each further passage
	wholeAnswer = 4    // a sentence that holds all of the query
	question    = 0.5  // a sentence that asks
	troubled    = 2    // a line in which a program reports trouble
	ownWords    = 0.8  // a sentence in which people say something lasting of themselves
)

var (
	firstPerson = regexp.MustCompile(`\b(I|[Mm]y|[Ww]e|[Oo]ur|[Pp]lease)\b`)
	// lasting matches a name after the first word, or a word that states a standing wish or condition.
	lasting = regexp.MustCompile(`[a-z] \p{Lu}\p{Ll}|\b(always|never|must|only|prefer|allergic|love|hate|decided|can(no|')t|do(n'| no)t (like|eat|want|use))\b|\bI( a|')m an? |\b[Mm]y \w+( \w+)? (is|are) `)
	trouble = regexp.MustCompile(`(?i)error|fail|fatal|panic|exception|denied|warn`)
)

// word is a distinct word of the conversation. A digest gains its worth once, by showing it anywhere.
type word struct {
	worth float64
	shown bool
	// line is the last one that added to worth.
	line *node
}

// appraisal works out what each word is worth to whoever continues the conversation.
type appraisal struct {
	*focus
	words map[string]*word
	line  *node
}

// appraise attaches words to the sentences and fields of lines, and returns those that may be kept.
func appraise(req Request, lines []*node) []*node {
	a := appraisal{focus: newFocus(req, lines), words: map[string]*word{}}
	for _, passage := range req.Shown {
		for text := range wordsOf(passage.Text) {
			a.word(text).shown = true
		}
		for span := range Sentences(passage.Text) {
			a.word(claim(passage.Text[span.Start:span.End])).shown = true
		}
	}
	var leaves []*node
	for i, passage := range req.Passages {
		a.line = lines[i]
		for leaf := range a.line.leaves() {
			switch {
			case leaf.shape == field:
				a.field(leaf, passage.Weight)
			case req.Obsolete != nil && req.Obsolete(leaf.text):
				continue
			default:
				a.sentence(leaf, passage)
			}
			leaves = append(leaves, leaf)
		}
	}
	return leaves
}

func (a *appraisal) sentence(leaf *node, passage Passage) {
	weight, whole := passage.Weight, knownValue*worthInProse[plain]
	switch {
	case passage.Role == Tool && trouble.MatchString(leaf.text):
		weight *= troubled
	case strings.HasSuffix(leaf.text, "?"):
		weight *= question
	case passage.Role == Person && firstPerson.MatchString(leaf.text) && lasting.MatchString(leaf.text):
		whole = ownWords
	}
	for text := range wordsOf(leaf.text) {
		a.credit(leaf, text, weight*worthInProse[kindOf("", text)])
	}
	answers := a.answers(leaf)
	a.credit(leaf, claim(leaf.text), wholeAnswer*answers*answers+weight*whole)
}

func (a *appraisal) field(leaf *node, weight float64) {
	record, list := leaf.record(), leaf.parent.parent
	weight *= (coldRecord + a.heat(record)) / math.Pow(float64(len(record.parent.children)), crowding)
	if a.arguments[leaf.key] {
		weight *= argument
	}
	if list.parent.shape == line {
		weight *= outermost
	}
	key, least := list.key, 0.0
	if leaf.key != "" {
		key, least = leaf.key, spokenValue*a.spoken(leaf.text)
	}
	// A phrase is worth about as much as one word of it, so that long text does not crowd out short values.
	words := slices.Collect(wordsOf(leaf.text))
	for _, text := range words {
		worth := worthInData[kindOf(key, text)]
		if worth < worthInData[date] {
			worth = max(worth, least) / math.Sqrt(float64(len(words)))
		}
		a.credit(leaf, text, weight*worth)
	}
	said := key + "=" + leaf.text
	if record.anchor != nil {
		said = record.anchor.text + " " + said
	}
	a.credit(leaf, claim(said), weight*knownValue*worthInData[kindOf(key, leaf.text)])
}

// claim makes a whole statement count as one more word, which no real word can equal.
func claim(statement string) string {
	return "\n" + statement
}

func (a *appraisal) credit(leaf *node, text string, worth float64) {
	w := a.word(text)
	if w.line != a.line {
		w.worth, w.line = max(w.worth, worth)+recurrence*min(w.worth, worth), a.line
	}
	w.worth = max(w.worth, worth)
	if !slices.Contains(leaf.words, w) {
		leaf.words = append(leaf.words, w)
	}
}

func (a *appraisal) word(text string) *word {
	w := a.words[text]
	if w == nil {
		w = &word{}
		a.words[text] = w
	}
	return w
}
