package memory

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/timeline"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// forgotten is what a forget ordered.
type forgotten struct {
	schemas.ForgetReply
	Erasure string
}

// Forget erases memories, and returns once that is done in every store. From the moment that it is ordered it will finish,
// whatever becomes of this call.
func (s *Service) Forget(ctx context.Context, p access.Principal, req schemas.ForgetRequest) (*schemas.ForgetReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Writer)
	if err != nil {
		return nil, err
	}
	var done forgotten
	repeat, err := s.Ledger.Done(ctx, c.request, &done)
	if err != nil {
		return nil, err
	}
	if !repeat {
		erasure := &ledger.Erasure{ID: ledger.NewID(), Place: c.place, What: req.What, Session: req.Session}
		erasure.By = schemas.Agent{ID: c.Agent, Teams: c.Teams, Role: c.Role}
		if done.ForgetReply, err = s.survey(ctx, c, req, erasure); err != nil || req.DryRun {
			return &done.ForgetReply, err
		}
		done.Erasure = erasure.ID
		_, err = s.once(ctx, c, &done, func(tx *ledger.Tx) error { return order(ctx, tx, c.Agent, erasure, done.ForgetReply) })
		if err != nil {
			return nil, err
		}
	}
	return &done.ForgetReply, s.carryOut(ctx, c.Space, done.Erasure)
}

func order(ctx context.Context, tx *ledger.Tx, agent string, erasure *ledger.Erasure, counts schemas.ForgetReply) error {
	if err := tx.PutErasure(ctx, erasure); err != nil {
		return err
	}
	return tx.AddAct(ctx, erasure.Space, agent, "forget "+erasure.What, fmt.Sprintf("%d turns, %d facts", counts.Turns, counts.Facts))
}

func (s *Service) carryOut(ctx context.Context, space, erasure string) error {
	ctx, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	wait, err := s.Workflows.Erase(ctx, space, erasure)
	if err == nil {
		err = wait(ctx)
	}
	if err != nil {
		return schemas.Errorf(schemas.Unavailable, "the forget is ordered and will finish unaided, but is not yet done in every store: %w", err)
	}
	return nil
}

// survey checks that the caller may forget what it names, fills in the erasure, and counts what will go.
func (s *Service) survey(ctx context.Context, c *call, req schemas.ForgetRequest, erasure *ledger.Erasure) (schemas.ForgetReply, error) {
	switch req.What {
	case schemas.ForgetSpace:
		return s.surveyWhole(ctx, c, schemas.Admin, req.What, 0)
	case schemas.ForgetUser:
		return s.surveyWhole(ctx, c, schemas.Curator, req.What, c.place.Memory)
	case schemas.ForgetSession:
		if err := cmp.Or(s.surveyDocuments(ctx, c, req.Session, erasure), s.surveyTeamEntries(ctx, c, req.Session, erasure)); err != nil {
			return schemas.ForgetReply{}, err
		}
		return look(ctx, s, c.lens(), func(v *view.View) (schemas.ForgetReply, error) { return surveySession(v, req.Session, erasure) })
	default:
		if err := s.readPending(ctx, c.place); err != nil {
			return schemas.ForgetReply{}, err
		}
		_, unread, err := s.Ledger.Unread(ctx, c.place.Memory)
		if err != nil {
			return schemas.ForgetReply{}, err
		}
		return look(ctx, s, c.lens(), func(v *view.View) (schemas.ForgetReply, error) { return surveyFacts(v, req.Facts, unread, erasure) })
	}
}

// surveyWhole counts what one memory holds, or with memory 0 the whole space.
func (s *Service) surveyWhole(ctx context.Context, c *call, need schemas.Role, what string, memory int64) (schemas.ForgetReply, error) {
	if err := c.Need(need, "forget a "+what); err != nil {
		return schemas.ForgetReply{}, err
	}
	size, err := s.Ledger.Size(ctx, c.Space, memory)
	return schemas.ForgetReply{Turns: size.Turns, Facts: size.Facts}, err
}

// readPending extracts the turns that still wait for it, since any of them may repeat a fact and would bring it back.
func (s *Service) readPending(ctx context.Context, place ledger.Place) error {
	sessions, err := s.Ledger.QueuedSessions(ctx, place.Memory, schemas.ExtractStep)
	for _, id := range sessions {
		b := s.batch(schemas.SessionKey{Space: place.Space, User: place.User, Session: id}, schemas.ExtractStep)
		pending, unlisted := s.Ledger.Next(ctx, b.queue, heldAtOnce)
		err = errors.Join(err, unlisted)
		for b.positions = range slices.Chunk(pending, s.readingBatch()) {
			if err == nil {
				err = s.extract(ctx, b)
			}
		}
	}
	if err != nil {
		return schemas.Errorf(schemas.Unavailable, "nothing was forgotten, since turns that may repeat these facts cannot be read yet: %w", err)
	}
	return nil
}

func surveySession(v *view.View, id string, erasure *ledger.Erasure) (schemas.ForgetReply, error) {
	facts := map[*timeline.Fact]bool{}
	for t := range v.Session(id).After(0) {
		if !v.MayForget(t.Label) {
			return schemas.ForgetReply{}, v.Need(schemas.Curator, "forget a session in which other agents wrote")
		}
		erasure.Turns = append(erasure.Turns, t.Pos)
		for _, statement := range v.StatedBy(t) {
			facts[v.FactOf(statement)] = true
		}
	}
	return schemas.ForgetReply{Turns: len(erasure.Turns), Facts: len(facts)}, nil
}

func surveyFacts(v *view.View, ids []string, unread map[int64]bool, erasure *ledger.Erasure) (schemas.ForgetReply, error) {
	var doomed []*item.Stated
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		fact, err := factByID(v, id)
		if err != nil {
			return schemas.ForgetReply{}, err
		}
		statements, err := forgettable(v, fact)
		if err != nil {
			return schemas.ForgetReply{}, err
		}
		doomed = append(doomed, statements...)
	}
	var turns []*item.Said
	for pos := range unread {
		if t := v.Turn(item.Ref{Memory: v.Place.Memory, Pos: pos}); t != nil && v.MayForget(t.Label) {
			turns = append(turns, t)
		}
	}
	return excise(v, doomed, turns, erasure), nil
}

// forgettable returns the statements of a fact that the caller may erase. Where a user repeated a shared fact, only the
// user's go, since the others are everybody's.
func forgettable(v *view.View, fact *timeline.Fact) ([]*item.Stated, error) {
	shared := func(s *item.Stated) bool { return s.Memory != v.Place.Memory }
	statements := slices.DeleteFunc(slices.Clone(fact.Statements), func(s *item.Stated) bool { return !v.MayForget(s.Label) })
	if len(statements) == 0 {
		return nil, v.Need(schemas.Curator, "forget what another agent wrote")
	}
	if own := slices.DeleteFunc(slices.Clone(statements), shared); len(own) > 0 {
		return own, nil
	}
	return statements, v.Unbound("forget a fact that all users share")
}
