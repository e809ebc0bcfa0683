package rank

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lore/lore/internal/terms"
)

// speaker is one name under one label, so that a name which only hidden documents bear stays unknown to the reader.
type speaker struct {
	name uint64
	// words are the parts of the name.
	words        []uint64
	label, first int32
	// capitalised tells a person's name from an id, which is often an ordinary word such as "billing".
	capitalised bool
}

type speakerKey struct {
	name  uint64
	label int32
}

// speakerID returns a speaker's place in the index, and adds them if doc is their first under that label.
func (ix *Index) speakerID(name string, label, doc int32) int32 {
	key := speakerKey{ix.ranker.hash(name), label}
	if id, ok := ix.speakerIDs[key]; ok {
		return id
	}
	s := speaker{name: key.name, label: label, first: doc, capitalised: capitalised(name)}
	parts := terms.Words(name)
	if len(parts) == 0 && s.capitalised { // "Will" and "Don" are stop words.
		parts = []string{terms.Fold(name)}
	}
	for _, part := range parts {
		s.words = append(s.words, ix.ranker.hash(part))
	}
	id := int32(len(ix.speakers))
	ix.speakers, ix.speakerIDs[key] = append(ix.speakers, s), id
	return id
}

// sameSpeaker tells whether two documents have one role and one name, whatever their labels.
func (ix *Index) sameSpeaker(a, b *document) bool {
	if a.speaker == none || b.speaker == none {
		return a.role == b.role && a.speaker == b.speaker
	}
	return a.role == b.role && ix.speakers[a.speaker].name == ix.speakers[b.speaker].name
}

func capitalised(text string) bool {
	initial, _ := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(initial)
}

// mention is one word of a query, as it is written there.
type mention struct {
	*word
	start, end int
	// asName tells that it has a capital, and only one, though it opens no sentence.
	asName bool
	// ordinary tells that it is no name here, though it may be elsewhere: "will", or "bill" in "the gas bill".
	ordinary bool
}

// mentionsIn reads the words of a text in order.
func (r *Ranker) mentionsIn(text string) (mentions []mention) {
	for start, spelling := range terms.Split(text) {
		w, _ := r.word(terms.Fold(spelling))
		m := mention{word: w, start: start, end: start + len(spelling)}
		if n := len(mentions); n > 0 && capitalised(spelling) {
			gap := text[min(mentions[n-1].end, start):start] // Pairs of characters overlap.
			m.asName = (gap == " " || gap == ", ") && strings.LastIndexFunc(spelling, unicode.IsUpper) == 0
		}
		determined := slices.ContainsFunc(mentions[max(0, len(mentions)-2):], func(m mention) bool { return m.cues&cueDeterminer != 0 })
		m.ordinary = w.stop && !m.asName || determined && !capitalised(spelling)
		mentions = append(mentions, m)
	}
	return mentions
}

// findSpeakers marks in each view the speakers that a query names. It returns a word for each, in the query's order,
// and all the words that name people. Any part of a person's name names them; an agent's id must be given whole.
func findSpeakers(mentions []mention, views []*view) (names []uint64, people map[uint64]bool) {
	first := make(map[uint64]mention, len(mentions))
	for _, m := range mentions {
		if known, ok := first[m.id]; !ok || known.ordinary {
			first[m.id] = m
		}
	}
	unasked := func(id uint64) bool { return first[id].word == nil }
	people = map[uint64]bool{}
	for _, v := range views {
		v.named = make([]uint64, len(v.Index.speakers))
		for i, s := range v.Index.speakers {
			if len(s.words) == 0 || !v.shows(s.first) {
				continue
			}
			// People in a chat go by handles such as "noor_k", which a question writes as "Noor".
			handle := v.Index.docs[s.first].role == rolePerson
			for _, id := range slices.Backward(s.words) {
				if m := first[id]; !unasked(id) && !m.ordinary && (s.capitalised || handle && m.asName) {
					v.named[i], people[id] = id, true
				}
			}
			if v.named[i] == 0 && !s.capitalised && !slices.ContainsFunc(s.words, unasked) {
				v.named[i] = s.words[0]
			}
			if v.named[i] != 0 {
				names = append(names, v.named[i])
			}
		}
	}
	slices.SortFunc(names, func(a, b uint64) int { return first[a].start - first[b].start })
	return slices.Compact(names), people
}

// inFirstPerson puts "I" and "my" for people's names, as they would have put it themselves. A name would outweigh the
// topic in a sentence vector. A text that has no other topic keeps them.
func inFirstPerson(text string, mentions []mention, people map[uint64]bool) string {
	var b strings.Builder
	from := 0
	for i, m := range mentions {
		if !people[m.id] || m.start < from {
			continue
		}
		b.WriteString(text[from:m.start])
		from = m.end
		switch rest := text[from:]; {
		case i+1 < len(mentions) && people[mentions[i+1].id] && mentions[i+1].start == from+1 && rest[0] == ' ':
			from++ // The name goes on.
		case strings.HasPrefix(rest, "'s"), strings.HasPrefix(rest, "’s"):
			b.WriteString("my")
			from += strings.IndexByte(rest, 's') + 1
		default:
			b.WriteString("I")
		}
	}
	if restated := b.String() + text[from:]; len(terms.Words(restated)) > 0 {
		return restated
	}
	return text
}
