package memory

import (
	"context"
	"errors"
	"slices"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/notes"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// The most stretches that one round observes. A failure costs the round, so a model's rounds are short.
const stretchesAtOnce, stretchesAtOnceWithLLM = 32, 4

func (s *Service) thresholds() notes.Thresholds {
	return notes.Thresholds{ObserveAt: s.ObserveAt, ReflectAt: s.ReflectAt}
}

// observeDue reports whether a session that has grown from one size to another, in bytes, needs the Observer.
// It looks a few times in each stretch, since bytes only hint at tokens.
func (s *Service) observeDue(before, after int64) bool {
	const fewestBytesPerToken = 3
	t := s.thresholds()
	step := int64(max(t.Stretch()/2, 1))
	return after >= int64(fewestBytesPerToken*t.Lead()) && after/step > before/step
}

// observe does one round of a session's notes. Its jobs stay until a round leaves nothing due.
func (s *Service) observe(ctx context.Context, b *batch) error {
	var (
		version ledger.Version
		more    bool
	)
	written, err := look(ctx, s, whole(b.Place), func(v *view.View) (added []*item.Note, err error) {
		version = v.Version()
		session := v.SessionByHash(b.queue.Session)
		known := session.Notes()
		var due [][]*item.Said
		due, more = s.due(session, known)
		v.Unlocked(func() { added, err = s.observeStretches(ctx, b, due) })
		if err != nil || !s.thresholds().Stepped(known, added) {
			return added, err
		}
		reflected, err := s.reflect(ctx, b, v, session, slices.Concat(known, added))
		return append(added, reflected...), err
	})
	if err != nil {
		return err
	}
	return s.Ledger.Append(ctx, b.Place, func(a *ledger.Appender) error {
		// After an erasure, or another worker's round, these notes are wrong. The jobs stay for a new round.
		if overtaken, err := a.NotedSince(ctx, b.queue.Session, version.Position); err != nil || overtaken || a.Epoch != version.Epoch {
			return err
		}
		b.count("notes", len(written))
		if err := a.AddNotes(ctx, written); err != nil || more {
			return err
		}
		_, err := a.Finish(ctx, b.queue, b.positions)
		return err
	})
}

// due returns the stretches for one round, and whether there may be more.
func (s *Service) due(session view.Session, known []*item.Note) (stretches [][]*item.Said, more bool) {
	most, t := stretchesAtOnce, s.thresholds()
	if s.Chat != nil {
		most = stretchesAtOnceWithLLM
	}
	var covered int64
	if len(known) > 0 {
		covered = known[len(known)-1].Last
	}
	stretches = t.Due(session.Next(covered, notes.MostTurns(t.Lead()+(most+1)*t.Stretch())), known)
	return stretches[:min(len(stretches), most)], len(stretches) >= most
}

func (s *Service) observeStretches(ctx context.Context, b *batch, stretches [][]*item.Said) (added []*item.Note, err error) {
	for _, stretch := range stretches {
		outcome, err := notes.Observe(ctx, s.chatFor(b.Space), stretch)
		if err != nil {
			return nil, err
		}
		s.reportRejected(ctx, b, outcome)
		added = append(added, outcome.Notes...)
	}
	return added, nil
}

// reflect returns the notes that take the place of the overgrown ones, if there are any and a rewrite is fit to keep.
func (s *Service) reflect(ctx context.Context, b *batch, v *view.View, session view.Session, all []*item.Note) ([]*item.Note, error) {
	t, chat := s.thresholds(), s.chatFor(b.Space)
	old := t.Overgrown(session.Latest(notes.MostTurns(t.ObserveAt)), all)
	if old == nil {
		return nil, nil
	}
	if t.Overdue(old) {
		chat = nil
	}
	stale := replacedIn(v, session)
	var outcome notes.Outcome
	var err error
	v.Unlocked(func() { outcome, err = notes.Reflect(ctx, chat, old, stale) })
	s.reportRejected(ctx, b, outcome)
	if errors.Is(err, notes.ErrRejected) {
		return nil, nil
	}
	b.count("reflected", len(old))
	return outcome.Notes, err
}

func (s *Service) reportRejected(ctx context.Context, b *batch, outcome notes.Outcome) {
	if outcome.Rejected > 0 {
		b.count("rejected", outcome.Rejected)
		s.Log.WarnContext(ctx, "the model's notes were empty, repetitive or too long", "answers", outcome.Rejected)
	}
}

// replacedIn returns, by label, the words of a session that state what has been replaced for every reader of that label.
func replacedIn(v *view.View, session view.Session) map[*item.Label][]string {
	stale, holding := map[*item.Label][]string{}, map[string]bool{}
	for t := range session.After(0) {
		for _, statement := range v.StatedBy(t) {
			fact, words := v.FactOf(statement), t.Text[statement.Start:statement.End]
			if v.Status(fact) != schemas.Replaced {
				holding[words] = true
			} else if by := fact.By; by == nil || by.Label == t.Label || isPublic(by.Scope) {
				stale[t.Label] = append(stale[t.Label], words)
			}
		}
	}
	for label := range stale {
		stale[label] = slices.DeleteFunc(stale[label], func(words string) bool { return holding[words] })
	}
	return stale
}

func isPublic(scope schemas.Scope) bool {
	return len(scope.When) == 0 && slices.Contains(scope.Audience, schemas.SpaceAudience)
}
