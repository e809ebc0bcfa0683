package rank

import (
	"iter"
	"slices"
	"strings"
	"unsafe"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/terms"
)

const (
	// none stands for an absent document or speaker.
	none = -1
	// mapEntryBytes is about what a Go map spends on a small entry.
	mapEntryBytes = 28
)

// Index holds the turns, or the statements, of one memory. Add excludes every other use of the index, including the
// methods of a [Search] over it; searches may run together.
type Index struct {
	ranker *Ranker
	kind   item.Kind

	docs   []document
	tokens []token
	// words is the vocabulary, and wordIDs finds a word's place in it.
	words   []*word
	wordIDs map[uint64]int32
	// labelled lists the documents that have text, by label.
	labelled   docsByLabel
	speakers   []speaker
	speakerIDs map[speakerKey]int32
	// latest is the last turn of each session.
	latest map[int64]int32
	// inverted is nil while the index is small enough to be read whole.
	inverted *inverted
	// lenders are searched for words before the ranker is. Only the index of one text within a search has any.
	lenders []*view
	// wordBytes is the size of the shared words that this index was the first to need.
	wordBytes int
}

// token is a word's place in the vocabulary, marked if it is the first of its sentence.
type token uint32

const opensSentence token = 1 << 31

func (t token) word() int32 { return int32(t &^ opensSentence) }

type document struct {
	// start and end bound the document's tokens.
	start, end uint32
	label      int32
	// session is the id of the session's first turn. Previous and next ignore who may see what.
	session, previous, next int32
	speaker                 int32
	day                     int32
	// bytes is the text's length: 0 for a forgotten item.
	bytes uint32
	// length is the logarithm of how many times longer than a short text it is, or 0.
	length float32
	// carry is the share of a neighbour's pull that lasts across the text.
	carry float32
	// gistScale gives the blend of the document's words unit length.
	gistScale float32
	// self counts the words for "I", up to mostSelf.
	self uint8
	cues cue
	role role
}

type role uint8

const (
	rolePerson role = iota
	roleAgent
	roleSystem
)

var roles = map[string]role{"assistant": roleAgent, "tool": roleAgent, "system": roleSystem, "developer": roleSystem}

// NewIndex returns an empty index for one kind of item.
func (r *Ranker) NewIndex(kind item.Kind) *Index {
	return &Index{
		ranker: r, kind: kind,
		wordIDs: map[uint64]int32{}, speakerIDs: map[speakerKey]int32{}, latest: map[int64]int32{},
	}
}

// Len returns the number of documents added.
func (ix *Index) Len() int32 { return int32(len(ix.docs)) }

// Bytes estimates the memory that the index holds, in constant time.
func (ix *Index) Bytes() int {
	n := int(unsafe.Sizeof(*ix)) + ix.wordBytes + cap(ix.docs)*int(unsafe.Sizeof(document{})+4) + cap(ix.tokens)*4 +
		cap(ix.words)*8 + cap(ix.speakers)*64 + (len(ix.wordIDs)+len(ix.speakerIDs)+len(ix.latest))*mapEntryBytes
	if ix.inverted != nil {
		n += ix.inverted.bytes
	}
	return n
}

// Add indexes a document and returns its id. Ids count up from 0. A session's turns must be added in order.
func (ix *Index) Add(d Doc) int32 {
	id := ix.Len()
	ix.docs = append(ix.docs, document{
		label: d.Label, session: id, previous: none, next: none, speaker: none,
		day: dayOf(d.At), bytes: uint32(len(d.Text)), role: roles[d.Role],
	})
	if d.Text == "" {
		return id
	}
	doc := &ix.docs[id]
	ix.read(doc, d.Text, d.Topics)
	ix.labelled.add(d.Label, id)
	if d.Speaker != "" {
		doc.speaker = ix.speakerID(d.Speaker, d.Label, id)
	}
	if ix.kind == item.Turn {
		if last, ok := ix.latest[d.Session]; ok {
			doc.session, doc.previous, ix.docs[last].next = ix.docs[last].session, last, id
		}
		ix.latest[d.Session] = id
	}
	ix.invert()
	return id
}

// read appends the tokens of a text, then those of its topics that it lacks, and notes in doc what the text is like.
func (ix *Index) read(doc *document, text string, topics []string) {
	doc.start, doc.length = uint32(len(ix.tokens)), log(max(1, float32(len(text))/shortBytes))
	doc.carry = carryOf(len(text))
	var gist blend
	for sentence := range sentences(terms.Fold(text)) {
		mark, before := opensSentence, [3]cue{}
		doc.noteSentence(strings.TrimSpace(sentence))
		for _, spelling := range terms.Split(sentence) {
			w := ix.word(spelling)
			doc.noteWord(w.cues, before)
			before = [3]cue{before[1], before[2], w.cues}
			if !w.stop {
				ix.tokens = append(ix.tokens, mark|token(ix.wordID(w)))
				mark = 0
				gist.add(w, 1)
			}
		}
	}
	for _, spelling := range terms.Split(terms.Fold(strings.Join(topics, " "))) {
		w := ix.word(spelling)
		if !w.stop && !slices.ContainsFunc(ix.tokens[doc.start:], func(t token) bool { return ix.words[t.word()].stem == w.stem }) {
			ix.tokens = append(ix.tokens, token(ix.wordID(w)))
			gist.add(w, 1)
		}
	}
	doc.end, doc.gistScale = uint32(len(ix.tokens)), gist.inverseLength()
}

// word returns a shared word, and counts its size if this index is the first to need it. It looks in vocabularies first,
// because one large memory can hold more words than the ranker's cache.
func (ix *Index) word(spelling string) *word {
	id := ix.ranker.hash(spelling)
	if at, ok := ix.wordIDs[id]; ok {
		return ix.words[at]
	}
	for _, lender := range ix.lenders {
		if at, ok := lender.Index.wordIDs[id]; ok {
			return lender.Index.words[at]
		}
	}
	w, made := ix.ranker.word(spelling)
	if made {
		ix.wordBytes += int(unsafe.Sizeof(*w)) + len(w.vector)
	}
	return w
}

// sentences cuts text at line ends, and after closing punctuation that a space follows.
func sentences(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for i := 1; i < len(text); i++ {
			if text[i] == '\n' || text[i] == ' ' && strings.IndexByte(".!?", text[i-1]) >= 0 {
				if !yield(text[start:i]) {
					return
				}
				start = i
			}
		}
		yield(text[start:])
	}
}

func (ix *Index) wordID(w *word) int32 {
	id, ok := ix.wordIDs[w.id]
	if !ok {
		id = int32(len(ix.words))
		ix.words, ix.wordIDs[w.id] = append(ix.words, w), id
	}
	return id
}

func (ix *Index) tokensOf(d *document) []token { return ix.tokens[d.start:d.end] }
