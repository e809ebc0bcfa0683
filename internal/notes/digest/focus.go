package digest

import (
	"math"

	"github.com/lore/lore/internal/terms"
)

// focus knows what the dialogue and the query are about.
type focus struct {
	// talk says, from 0 to 1, how lately the dialogue used each folded word.
	talk map[string]float64
	// asked holds the query's stems.
	asked map[string]bool
	// arguments holds the keys that tool calls have taken.
	arguments map[string]bool
	// held lists the distinct folded words of each record and sentence, and holders counts them by word.
	held    map[*node][]string
	holders map[string]float64
	heats   map[*node]float64
}

func newFocus(req Request, lines []*node) *focus {
	f := &focus{
		talk: map[string]float64{}, asked: map[string]bool{}, arguments: map[string]bool{},
		held: map[*node][]string{}, holders: map[string]float64{}, heats: map[*node]float64{},
	}
	for i, passage := range req.Passages {
		f.listen(passage, len(lines)-i)
		f.index(lines[i], passage.Role == Tool)
	}
	for _, passage := range req.Shown {
		f.listen(passage, 0)
	}
	for _, w := range terms.Words(req.Query) {
		f.talk[w], f.asked[terms.Stem(w)] = 1, true
	}
	return f
}

// Fade falls from 1 towards floor as age grows.
func Fade(age int, halfLife, floor float64) float64 {
	return floor + (1-floor)*math.Exp2(-float64(age)/halfLife)
}

func (f *focus) listen(passage Passage, age int) {
	if passage.Role == Tool {
		return
	}
	const halfLife, floor = 4, 0.1
	lately := Fade(age, halfLife, floor)
	for _, w := range terms.Words(passage.Text) {
		f.talk[w] = lately
	}
}

func (f *focus) index(l *node, tool bool) {
	type holding struct {
		holder *node
		word   string
	}
	seen := map[holding]bool{}
	for leaf := range l.leaves() {
		holder := leaf
		if leaf.shape == field {
			holder = leaf.record()
		}
		if !tool && leaf.key != "" {
			f.arguments[leaf.key] = true
		}
		for _, w := range terms.Words(leaf.text) {
			if h := (holding{holder, w}); !seen[h] {
				seen[h] = true
				f.held[holder] = append(f.held[holder], w)
				f.holders[w]++
			}
		}
	}
}

// heat is how surely the dialogue is about a record: it names the record's rarer values, or those of one around it.
// This is how "the card ending in 4417" keeps the id of that card.
func (f *focus) heat(record *node) float64 {
	const most, inherited = 3, 0.7
	heat, known := f.heats[record]
	if known || record.shape == line {
		return heat
	}
	for _, w := range f.held[record] {
		if len(w) > 1 {
			heat += f.talk[w] / math.Sqrt(f.holders[w])
		}
	}
	heat = min(heat, most) + inherited*f.heat(record.parent.record())
	f.heats[record] = heat
	return heat
}

// spoken is how lately the dialogue used all the words of a value.
func (f *focus) spoken(value string) float64 {
	const shortest = 3
	words := terms.Words(value)
	if len(words) == 0 || len(value) < shortest {
		return 0
	}
	lately := 1.0
	for _, w := range words {
		lately = min(lately, f.talk[w])
	}
	return lately
}

// answers is how much of the query a sentence holds, from 0 to about 1, with rare words counting most.
func (f *focus) answers(sentence *node) float64 {
	if len(f.asked) == 0 {
		return 0
	}
	found := 0.0
	for _, w := range f.held[sentence] {
		if f.asked[terms.Stem(w)] {
			found += 1 / math.Sqrt(f.holders[w])
		}
	}
	return found / float64(len(f.asked))
}
