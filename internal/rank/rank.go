// Package rank orders turns and statements by their relevance to a query. It does no I/O.
//
// A search has two stages. [Search.Candidates] scores words, word vectors, neighbouring turns, speakers and dates.
// [Search.Finish] reorders the best of those with sentence vectors, and gives scores that compare between queries.
//
// Every statistic is taken from the documents that the reader may see, so a search returns exactly what it would
// return from an index that held nothing else.
package rank

import (
	"hash/maphash"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
)

// cachedWords bounds the shared word cache to about 30 MB.
const cachedWords = 1 << 16

// Lexicon gives words their meaning.
type Lexicon interface {
	// WordVector returns a vector for a folded word, of the same length for every word, or nil if it has none.
	WordVector(word string) []float32
}

// Ranker makes indexes and searches them. It is safe for concurrent use. Neither it nor its indexes keep any text.
type Ranker struct {
	lexicon Lexicon
	seed    maphash.Seed
	words   *lru.Cache[uint64, *word]
}

// New returns a Ranker. With a nil lexicon, words match only by their stems.
func New(lexicon Lexicon) *Ranker {
	words, _ := lru.New[uint64, *word](cachedWords) // It fails only for a size below one.
	return &Ranker{lexicon: lexicon, seed: maphash.MakeSeed(), words: words}
}

// hash stands for a word or a name, which is never kept.
func (r *Ranker) hash(text string) uint64 { return maphash.String(r.seed, text) }

// Doc is a turn or a statement to index.
type Doc struct {
	// Text is empty for a forgotten item, which takes an id and never matches.
	Text string
	// Topics are further words to find it by, such as the names of a statement's attribute. They are not embedded.
	Topics []string
	// Speaker is the name of whoever said it, if known.
	Speaker string
	// Role is the turn's role, or the role of a statement's source turn.
	Role string
	// Session tells which turns are neighbours. Statements ignore it.
	Session int64
	// At is when a turn was said, or when a statement held or happened.
	At time.Time
	// Label is the document's place in [Source.Visible].
	Label int32
}

// DenseText returns the text to embed for a document.
func DenseText(d Doc) string {
	if d.Speaker == "" {
		return d.Text
	}
	return d.Speaker + ": " + d.Text
}

// Source is the part of an index that one reader may see.
type Source struct {
	// Index must come from the Ranker that searches it. A nil index is empty.
	Index *Index
	// Visible tells, by label, which documents the reader may see. Labels beyond its end are hidden.
	Visible []bool
	// Until hides the documents with this id or a later one. [Index.Len] hides none.
	Until int32
}

// Hit is a scored document.
type Hit struct {
	// Source is a position in the sources that were searched.
	Source int
	Doc    int32
	Score  float64
	// Why names the signals behind a final score. It never quotes the query or the document.
	Why string
}
