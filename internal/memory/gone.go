package memory

import (
	"context"
	"maps"
	"slices"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/terms"
	"github.com/lore/lore/schemas"
)

// goneWords is what an erasure takes, for finding it in texts that are not its sources.
type goneWords struct {
	refs   map[item.Ref]bool
	labels []*item.Label
	// all holds every word of what goes, and telling the tellingWords of its statements.
	all, telling wordSet
}

const (
	// tellingLength is the length below which a value, such as "2", is in other texts by chance.
	tellingLength = 3
	// rareLength is the length from which any one shared word is unlikely to be chance.
	rareLength = 7
)

// shownIn reports whether a line of recalled context may show something of what goes.
func (g *goneWords) shownIn(line string) bool {
	rare := slices.ContainsFunc(terms.Words(line), func(word string) bool { return g.all[word] && len(word) >= rareLength })
	return rare || g.telling.count(line) > 0 || g.all.count(line) >= 2
}

func (g *goneWords) add(r *item.Record) {
	if g.refs[r.Ref] = true; !slices.Contains(g.labels, r.Label) {
		g.labels = append(g.labels, r.Label)
	}
	g.all.addBut(r.Text, "")
}

// tellingWords returns the words that give a statement away: those of its value, and of its names other than its subject.
func tellingWords(s *item.Stated) wordSet {
	words := wordSet{}
	words.addBut(s.Value, "")
	for _, entity := range s.Entities {
		words.addBut(entity.Name, s.Subject)
	}
	maps.DeleteFunc(words, func(word string, _ bool) bool { return len(word) < tellingLength })
	return words
}

// wordsOf reads what an erasure is about to take. It is empty when whole memories go.
func (s *Service) wordsOf(ctx context.Context, e *ledger.Erasure) (*goneWords, error) {
	gone := &goneWords{refs: map[item.Ref]bool{}, all: wordSet{}, telling: wordSet{}}
	stated, err := s.Ledger.StatedBy(ctx, e.Memory, e.Turns)
	if err != nil {
		return nil, err
	}
	positions := item.ByMemory(e.Statements)
	positions[e.Memory] = slices.Concat(positions[e.Memory], e.Turns, stated)
	for memory, positions := range positions {
		items, err := s.Ledger.Fetch(ctx, memory, positions)
		if err != nil {
			return nil, err
		}
		for _, t := range items.Turns {
			gone.add(&t.Record)
		}
		for _, statement := range items.Statements {
			gone.add(&statement.Record)
			gone.refs[statement.Source()] = true
			maps.Copy(gone.telling, tellingWords(statement))
		}
	}
	return gone, nil
}

// scrubReceipts takes the words out of stored queries: all of them where the read showed what goes. Elsewhere it takes
// the telling ones, but a mere writer only from its own, or it could spoil others' receipts by stating words and forgetting them.
func (s *Service) scrubReceipts(ctx context.Context, e *ledger.Erasure, gone *goneWords) error {
	filter := ledger.ReceiptFilter{Space: e.Space, Memory: s.reach(e)}
	for len(gone.all) > 0 {
		receipts, err := s.Ledger.Receipts(ctx, filter, schemas.MaxLimit)
		if err != nil || len(receipts) == 0 {
			return err
		}
		filter.Before = receipts[len(receipts)-1].ID
		var changed []ledger.Receipt
		for _, receipt := range receipts {
			words := gone.telling
			if slices.ContainsFunc(receipt.Shown, func(shown ledger.Shown) bool { return gone.refs[shown.Ref] }) {
				words = gone.all
			} else if by := e.Actor(); receipt.Agent != by.Agent && !by.Is(schemas.Curator) {
				continue
			}
			if query := words.blank(receipt.Query); query != receipt.Query {
				receipt.Query = query
				changed = append(changed, receipt)
			}
		}
		if err := s.Ledger.SetQueries(ctx, changed); err != nil {
			return err
		}
	}
	return nil
}
