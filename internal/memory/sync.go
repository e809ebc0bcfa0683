package memory

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/model"
	"github.com/lore/lore/internal/secrets"
	"github.com/lore/lore/internal/team"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// synced is what a repeat of a sync is answered from.
type synced struct {
	Receipt    string
	At         time.Time
	Divergence float64
}

// Sync publishes where an agent stands, and tells it where it differs from the facts and from its teammates.
// The receipt is stored before it returns.
func (s *Service) Sync(ctx context.Context, p access.Principal, req schemas.SyncRequest) (*schemas.SyncReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	if err != nil {
		return nil, err
	}
	summary, beliefs, err := c.stance(req)
	if err != nil {
		return nil, err
	}
	var first synced
	repeat, err := s.Ledger.Done(ctx, c.request, &first)
	if err != nil {
		return nil, err
	}
	reply := &schemas.SyncReply{Diverging: []schemas.Teammate{}, Corrections: []schemas.Correction{}, Withdrawn: []schemas.Withdrawal{}}
	if err := s.diverge(ctx, c, summary, reply); err != nil {
		return nil, err
	}
	known, err := s.entries(ctx, c, c.teams(), team.Belief)
	if err != nil {
		return nil, err
	}
	receipt, lens := c.receipt("sync", req.Session, ""), c.lens()
	receipt.At = ledger.Now()
	if len(req.Conditions) > 0 {
		lens = c.recalling(req.Reading)
	}
	if repeat {
		receipt.ID, receipt.At, reply.Divergence, lens.KnownAt = first.Receipt, first.At, first.Divergence, first.At
	}
	reply.Receipt = receipt.ID
	published := team.Latest(beliefs)
	due, err := look(ctx, s, lens, func(v *view.View) (*checkup, error) {
		due, err := s.corrections(ctx, v, c.reader(req.Session))
		if err == nil {
			tell(v, due.owed, receipt, reply)
			published = append(published, s.compare(v, team.Latest(append(known, beliefs...)), receipt, reply)...)
		}
		return due, err
	})
	if err != nil || repeat {
		return reply, err
	}
	if summary != nil {
		published = append(published, summary)
	}
	record := due.deliver(receipt)
	repeat, err = s.once(ctx, c, &synced{receipt.ID, receipt.At, reply.Divergence}, func(tx *ledger.Tx) error {
		if err := c.publish(ctx, tx, team.Latest(published)); err != nil {
			return err
		}
		if err := tx.AddReceipt(ctx, receipt); err != nil {
			return err
		}
		return record(ctx, tx)
	})
	if repeat && err == nil { // A twin finished first.
		return s.Sync(ctx, p, req)
	}
	return reply, err
}

// stance returns what a request publishes. summary is nil if it has none.
func (c *call) stance(req schemas.SyncRequest) (summary *team.Entry, beliefs []*team.Entry, err error) {
	entry := func(kind team.Kind, body team.Body) *team.Entry {
		e := &team.Entry{Kind: kind, Author: c.Agent, Session: req.Session, Body: body}
		e.Reword(clean)
		return e
	}
	if strings.TrimSpace(req.Summary) != "" {
		summary = entry(team.Summary, team.Body{Text: req.Summary})
	}
	for _, belief := range req.Beliefs {
		value := secrets.MaskValue(belief.Attribute, belief.Value)
		beliefs = append(beliefs, entry(team.Belief, team.Body{Subject: belief.Subject, Attribute: belief.Attribute, Text: value}))
	}
	switch {
	case summary == nil && beliefs == nil:
		return nil, nil, nil
	case c.Agent == "":
		return nil, nil, schemas.Errorf(schemas.Invalid, "agent is required: a summary or a belief is some agent's")
	}
	return summary, beliefs, c.Need(schemas.Writer, "publish a summary or beliefs")
}

// tell puts corrections in a reply and its receipt.
func tell(v *view.View, fixes []correction, receipt *ledger.Receipt, reply *schemas.SyncReply) {
	for _, fix := range fixes {
		receipt.Shown = append(receipt.Shown, ledger.Shown{Ref: fix.ref(), Why: correctsWhy})
		if fix.now == nil {
			reply.Withdrawn = append(reply.Withdrawn, schemas.Withdrawal{ID: fix.was.ID, Was: fix.words()})
		} else {
			reply.Corrections = append(reply.Corrections, schemas.Correction{Was: fix.words(), Now: v.Render(fix.now)})
		}
	}
}

// diverge gives a summary its meaning, and measures it against each teammate's. With the embedder down it is left for later.
func (s *Service) diverge(ctx context.Context, c *call, summary *team.Entry, reply *schemas.SyncReply) error {
	if summary == nil {
		return nil
	}
	others, err := s.entries(ctx, c, c.teams(), team.Summary)
	if err != nil {
		return err
	}
	others = slices.DeleteFunc(team.Latest(others), func(e *team.Entry) bool { return e.Author == c.Agent })
	embedder, unembedded, texts := s.Embedders.inUse(), []*team.Entry{}, []string{}
	for _, e := range append([]*team.Entry{summary}, others...) {
		if e.Meaning == nil || e.Meaning.Embedder != embedder.Name() {
			unembedded, texts = append(unembedded, e), append(texts, e.Text)
		}
	}
	if vectors := meanings(ctx, embedder, texts, &reply.Outage); vectors != nil {
		for i, e := range unembedded {
			e.Meaning = &team.Meaning{Embedder: embedder.Name(), Vector: vectors[i]}
		}
		reply.Divergence, reply.Diverging = team.Diverging(summary.Meaning.Vector, others)
	}
	return nil
}

// meanings embeds texts for a read. If it cannot, it says so in outage and returns nil.
func meanings(ctx context.Context, embedder model.Embedder, texts []string, outage *schemas.Outage) [][]float32 {
	ctx, cancel := context.WithTimeout(ctx, indexPatience)
	defer cancel()
	vectors, err := embedder.Embed(ctx, texts)
	if err != nil {
		degrade(outage, embedderPart)
		return nil
	}
	return vectors
}

// publish stores the caller's summary and beliefs for each of its teams, in place of the last. The oldest beliefs make room.
func (c *call) publish(ctx context.Context, tx *ledger.Tx, entries []*team.Entry) error {
	if len(entries) == 0 {
		return nil
	}
	return tx.Append(ctx, c.place, func(a *ledger.Appender) error {
		for _, audience := range c.teams() {
			old, err := a.TeamEntries(ctx, ledger.Shelf{Memory: a.Memory, Kinds: []team.Kind{team.Summary, team.Belief}, Topics: []string{audience}, Author: c.Agent})
			if err != nil {
				return err
			}
			if err := a.RemoveTeamEntries(ctx, team.Displaced(old, entries)); err != nil {
				return err
			}
			for _, e := range entries {
				copied := team.Entry{Kind: e.Kind, Topic: audience, Author: e.Author, Session: e.Session, Body: e.Body}
				copied.Audience = []string{audience}
				if _, err := a.AddTeamEntry(ctx, &copied); err != nil {
					return err
				}
			}
		}
		return nil
	})
}
