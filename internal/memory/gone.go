package memory

import (
	"context"
	"slices"
	"strings"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/terms"
	"github.com/lore/lore/schemas"
)

// goneWords is what an erasure takes, for finding it in texts that are not its sources.
type goneWords struct {
	refs map[item.Ref]bool
	// all holds every word of what goes, and telling those of its values and entities.
	all, telling wordSet
}

type wordSet map[string]bool

func (w wordSet) add(text string) {
	for _, word := range terms.Words(text) {
		w[word] = true
	}
}

// blank puts a gap in place of each run of non-spaces that holds one of the words.
func (w wordSet) blank(text string) string {
	fields, changed := strings.Fields(text), false
	for i, field := range fields {
		if slices.ContainsFunc(terms.Words(field), func(word string) bool { return w[word] }) {
			fields[i], changed = ledger.Gap, true
		}
	}
	if !changed {
		return text
	}
	return strings.Join(fields, " ")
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
			gone.refs[t.Ref] = true
			gone.all.add(t.Text)
		}
		for _, statement := range items.Statements {
			gone.refs[statement.Ref], gone.refs[statement.Source()] = true, true
			gone.all.add(statement.Text)
			gone.telling.add(statement.Value)
			for _, entity := range statement.Entities {
				gone.telling.add(entity.Name)
			}
		}
	}
	return gone, nil
}

// scrubReceipts takes the words out of stored queries: all of them where the read showed what goes, and elsewhere the telling ones.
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
