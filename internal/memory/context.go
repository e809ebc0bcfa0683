package memory

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/notes"
	"github.com/lore/lore/internal/notes/digest"
	"github.com/lore/lore/internal/prompt"
	"github.com/lore/lore/internal/timeline"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// sectionWhy is what a receipt says of each part of a prompt but the recalled one, where it gives the ranking's reasons.
var sectionWhy = map[prompt.Section]string{
	prompt.Rules:       "a rule",
	prompt.Notes:       "a note on the session",
	prompt.Corrections: "corrects what was shown before",
	prompt.Earlier:     "an earlier turn of the session, condensed",
	prompt.Latest:      "one of the session's newest turns",
}

// Context returns the best prompt that fits a budget. The receipt is stored before it returns.
func (s *Service) Context(ctx context.Context, p access.Principal, req schemas.ContextRequest) (*schemas.ContextReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	if err != nil {
		return nil, err
	}
	req.Query = clean(req.Query)
	receipt, lens := c.receipt("context", req.Session, req.Query), c.recalling(req.Reading)
	var due *checkup
	build := func(v *view.View) (_ *schemas.ContextReply, err error) {
		var parts prompt.Request
		if due, err = s.teamContext(ctx, c, v, req.Session, &parts); err != nil {
			return nil, err
		}
		return s.assemble(ctx, v, req, parts, receipt)
	}
	reply, err := look(ctx, s, lens, build)
	if err != nil {
		return nil, err
	}
	first, err := s.keep(ctx, c, receipt, due.deliver(receipt))
	if err != nil || first == nil {
		return reply, err
	}
	receipt, lens.KnownAt = first, first.At
	return look(ctx, s, lens, build)
}

// assemble makes the prompt from the team's parts and its own, and sets what the receipt shows.
// Given the receipt of an earlier call, it makes that prompt again.
func (s *Service) assemble(ctx context.Context, v *view.View, req schemas.ContextRequest, parts prompt.Request, receipt *ledger.Receipt) (*schemas.ContextReply, error) {
	parts.Budget, parts.Query, parts.Now = req.Budget, req.Query, req.Now.Or(orElse(receipt.At, time.Now()))
	parts.Thresholds, parts.Rules = s.thresholds(), rulesOf(v)
	if req.Session != "" {
		session := sessionNamed(v, req.Session)
		parts.Turns, parts.Notes = session.Latest(notes.MostTurns(parts.Reach())), session.NoteHistory()
	}
	reply, hits := &schemas.ContextReply{Receipt: receipt.ID}, map[item.Ref]found{}
	if strings.TrimSpace(req.Query) != "" {
		kinds := []schemas.Kind{schemas.FactKind, schemas.TurnKind}
		r := s.search(ctx, v, query{text: req.Query, now: parts.Now, kinds: kinds, limit: parts.Hits()})
		for _, hit := range r.withFavoured(ctx) {
			parts.Recalled, hits[hit.ref()] = append(parts.Recalled, hit.entry(v)), hit
		}
		parts.Relevance, reply.Outage = r.Relevance, r.Outage
	}
	made, err := s.prompts.Assemble(parts)
	if err != nil {
		return nil, err
	}
	receipt.Shown = nil
	for _, one := range made.Shown {
		shown := ledger.Shown{Ref: one.Ref, Why: sectionWhy[one.Section]}
		if one.Section == prompt.Recalled {
			shown = hits[one.Ref].shown(v)
		}
		receipt.Shown = append(receipt.Shown, inPart(v, shown, one.Spans...))
	}
	reply.Stable, reply.Fresh, reply.Tokens, reply.Cut = made.Stable, made.Fresh, made.Tokens, made.Cut
	return reply, nil
}

// inPart narrows what was shown to some spans of its text. Where they leave out something that a turn states, the reader
// holds only the statements in them. Old words stay their turn's, since to quote them is not to give them as a fact.
func inPart(v *view.View, shown ledger.Shown, spans ...digest.Span) ledger.Shown {
	for _, span := range spans {
		shown.Spans = append(shown.Spans, [2]int{span.Start, span.End})
	}
	turn := v.Turn(shown.Ref)
	if turn == nil || len(spans) == 0 {
		return shown
	}
	stated, quoted := v.StatedBy(turn), []item.Ref{}
	for _, s := range stated {
		if !slices.ContainsFunc(spans, func(span digest.Span) bool { return span.Start < s.End && s.Start < span.End }) {
			continue
		}
		if !v.Holds(s) {
			return shown
		}
		quoted = append(quoted, s.Ref)
	}
	if len(quoted) < len(stated) {
		shown.Instead = quoted
	}
	return shown
}

// rulesOf returns the current rules in the order of writing, so that a new one goes at the end.
func rulesOf(v *view.View) (rules []prompt.Entry) {
	seen := map[*timeline.Fact]bool{}
	for statement := range v.Rules() {
		if rule := v.FactOf(statement); v.Status(rule) == schemas.Current && !seen[rule] {
			rules, seen[rule] = append(rules, prompt.Entry{Ref: statement.Ref, Text: statement.Text}), true
		}
	}
	return rules
}
