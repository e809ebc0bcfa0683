package prompt

import (
	"hash/maphash"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/notes"
	"github.com/lore/lore/internal/tokens"
)

// notebook is the notes that a prompt shows. It follows a session's history one stretch at a time, and at each either grows
// at its end or is rewritten in at most half its size. It depends on nothing else, so every worker arrives at the same text.
type notebook struct {
	// allowance bounds size, which is the tokens of the pages with their fences.
	allowance, size int
	pages           []notes.Traced
	// behind is set while a stored reflection has yet to be taken in.
	behind bool
}

// follow takes in a history from one of its notes on.
func (b notebook) follow(history notes.History, from int) notebook {
	for from < len(history) {
		reflected := history[from].Generation > 0
		for history[from].Generation > 0 { // A standing history ends in an observation.
			from++
		}
		stretch := firstStretch(history[from:])
		from += len(stretch)
		next, overflowed := b.with(stretch)
		next.behind = b.behind || reflected
		if next.behind && (reflected || overflowed) {
			// The Reflector knows nothing of this allowance, so its work waits until it halves the pages or they must go anyway.
			if anew := b.anew(history[:from].Live()); anew.size <= b.size/2 {
				next = anew
			} else if overflowed {
				next = anew.squeezed()
			}
		}
		b = next
	}
	return b
}

// anew returns a notebook of the same allowance with just these notes.
func (b notebook) anew(live []*item.Note) notebook {
	book := notebook{allowance: b.allowance}
	for len(live) > 0 {
		stretch := firstStretch(live)
		book, _ = book.with(stretch)
		live = live[len(stretch):]
	}
	return book
}

// firstStretch returns the leading notes that cover the same turns. There is one for each label.
func firstStretch(written []*item.Note) []*item.Note {
	other := func(note *item.Note) bool {
		return note.First != written[0].First || note.Generation != written[0].Generation
	}
	if end := slices.IndexFunc(written, other); end >= 0 {
		return written[:end]
	}
	return written
}

// with adds the notes of a stretch, in at most a third of the allowance. So only a notebook that is over two thirds full
// can overflow, and to squeeze it to a third is to halve it.
func (b notebook) with(stretch []*item.Note) (_ notebook, overflowed bool) {
	added := notebook{allowance: b.allowance}
	for _, note := range stretch {
		added.pages = append(added.pages, notes.Traced{Note: note})
	}
	var fits bool
	if added.size, fits = tokens.Within(noteBlocks(added.pages), b.allowance/3); !fits {
		added = added.squeezed()
	}
	b.pages, b.size = slices.Concat(b.pages, added.pages), b.size+added.size
	if b.size > b.allowance {
		return b.squeezed(), true
	}
	return b, false
}

// squeezed rewrites the pages as one, in a third of the allowance.
func (b notebook) squeezed() notebook {
	b.pages = []notes.Traced{notes.Squeeze(b.pages, nil, b.allowance/3-overhead(Notes), escapedCount)}
	b.size = tokens.Count(noteBlocks(b.pages))
	return b
}

// notebooks remembers those of recent calls, so that a call follows only what has been written since the last.
type notebooks struct {
	// known is by a hash of the allowance and of the history's addresses, since notes never change.
	known *lru.Cache[uint64, notebook]
	seed  maphash.Seed
}

func newNotebooks() *notebooks {
	const capacity = 1024
	known, _ := lru.New[uint64, notebook](capacity) // Only a size below 1 fails.
	return &notebooks{known, maphash.MakeSeed()}
}

// after returns the notebook that has followed all of a standing history.
func (n *notebooks) after(history notes.History, allowance int) notebook {
	var hash maphash.Hash
	hash.SetSeed(n.seed)
	maphash.WriteComparable(&hash, allowance)
	keys := make([]uint64, len(history))
	for i, note := range history {
		maphash.WriteComparable(&hash, note.Ref)
		keys[i] = hash.Sum64()
	}
	book, from := notebook{allowance: allowance}, 0
	for i, key := range slices.Backward(keys) {
		if known, ok := n.known.Get(key); ok {
			book, from = known, i+1
			break
		}
	}
	if from < len(history) {
		book = book.follow(history, from)
		n.known.Add(hash.Sum64(), book)
	}
	return book
}
