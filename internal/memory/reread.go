package memory

import (
	"context"
	"time"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/notes/quote"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

const (
	llmPart = "llm"
	// readerPatience bounds the model's readers. Past it the ranking's own quotations are given.
	readerPatience = 45 * time.Second
)

// Reread returns exact quotations from raw turns. The receipt is stored before it returns.
func (s *Service) Reread(ctx context.Context, p access.Principal, req schemas.RereadRequest) (*schemas.RereadReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	if err != nil {
		return nil, err
	}
	q := query{text: clean(req.Query), now: req.Now.Or(time.Now()), kinds: []schemas.Kind{schemas.TurnKind}}
	receipt, lens := c.receipt("reread", req.Session, q.text), c.recalling(req.Reading)
	reply, err := look(ctx, s, lens, func(v *view.View) (*schemas.RereadReply, error) {
		r := s.search(ctx, v, q)
		receipt.Shown = r.quotations(ctx, req.Size())
		return &schemas.RereadReply{Receipt: receipt.ID, Passages: passagesOf(v, receipt.Shown), Outage: r.Outage}, nil
	})
	if err != nil {
		return nil, err
	}
	first, err := s.keep(ctx, c, receipt)
	if err != nil || first == nil {
		return reply, err
	}
	lens.KnownAt = first.At
	return look(ctx, s, lens, func(v *view.View) (*schemas.RereadReply, error) {
		return &schemas.RereadReply{Receipt: first.ID, Passages: passagesOf(v, first.Shown)}, nil
	})
}

// quotations rereads around the hits. A model that fails makes the search degraded.
func (r *search) quotations(ctx context.Context, budget int) (shown []ledger.Shown) {
	v := r.view
	req := quote.Request{Query: r.text, Relevance: r.Relevance, Budget: budget, Wait: v.Unlocked}
	for _, hit := range r.hits {
		stretch := v.SessionOf(hit.turn).Around(hit.turn, quote.Around)
		req.Hits = append(req.Hits, quote.Hit{Turn: hit.turn, Stretch: stretch, Score: hit.Score, Why: hit.Why, Outdated: len(v.Outdated(hit.turn)) > 0})
	}
	ctx, cancel := context.WithTimeout(ctx, readerPatience)
	defer cancel()
	passages, err := quote.Reread(ctx, r.chatFor(v.Space), req)
	if err != nil {
		r.Log.WarnContext(ctx, "rereading went on without the model", "cause", err)
		degrade(&r.Outage, llmPart)
	}
	for _, passage := range passages {
		hit := found{turn: passage.Turn}
		hit.Score, hit.Why = passage.Score, passage.Why
		shown = append(shown, inPart(v, hit.shown(v), passage.Span))
	}
	return shown
}

// passagesOf renders what a receipt shows, so that a reply and its receipt cannot differ.
func passagesOf(v *view.View, shown []ledger.Shown) []schemas.Passage {
	passages := []schemas.Passage{}
	for _, one := range shown {
		for _, hit := range hitsOf(v, []ledger.Shown{one}) {
			passages = append(passages, schemas.Passage{ID: hit.ID, Text: spansOf(hit.Text, one.Spans), At: hit.At, TurnDetail: *hit.TurnDetail})
		}
	}
	return passages
}
