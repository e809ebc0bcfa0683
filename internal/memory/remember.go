package memory

import (
	"context"
	"time"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/schemas"
)

// remembered is what a write of turns did.
type remembered struct {
	// Positions has one entry per turn sent.
	Positions []int64
	Stored    int
}

// Remember stores turns, and wakes their session's workflow. When it returns they are durable and searchable.
func (s *Service) Remember(ctx context.Context, p access.Principal, req schemas.RememberRequest) (*schemas.RememberReply, error) {
	if req.Wait == "" {
		defer s.embedding.noteWrite()()
	}
	c, err := s.begin(ctx, p, req, schemas.Writer)
	if err != nil {
		return nil, err
	}
	reply, positions, err := s.storeTurns(ctx, c, req)
	if err != nil {
		return nil, err
	}
	// Duplicates wake it too: the first attempt may have failed just here.
	if err := s.Workflows.Wake(ctx, c.session(req.Session), schemas.Wake{Agents: []string{c.Agent}, Turns: reply.Stored}); err != nil {
		return nil, err
	}
	if req.Wait == schemas.WaitFacts {
		reply.Failed, reply.Outage, err = s.await(ctx, c.place, s.Ledger.Session(c.place, req.Session), positions)
	}
	return reply, err
}

// Store is Remember for the session's own workflow, which needs no waking and does its own waiting.
// A repeat after that wait says what has failed.
func (s *Service) Store(ctx context.Context, p access.Principal, req schemas.RememberRequest) (*schemas.RememberReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Writer)
	if err != nil {
		return nil, err
	}
	reply, positions, err := s.storeTurns(ctx, c, req)
	if err != nil || req.Wait == "" {
		return reply, err
	}
	left, err := s.Ledger.Unfinished(ctx, c.place.Memory, s.Ledger.Session(c.place, req.Session), positions)
	reply.Failed, reply.Outage = setbacks(left)
	return reply, err
}

func (c *call) session(id string) schemas.SessionKey {
	return schemas.SessionKey{Space: c.Space, User: c.User, Session: id}
}

// storeTurns also returns the position of each turn sent, new or not.
func (s *Service) storeTurns(ctx context.Context, c *call, req schemas.RememberRequest) (reply *schemas.RememberReply, positions []int64, err error) {
	var done remembered
	label, turns := c.Label(req.Scope), make([]*item.Said, len(req.Turns))
	for i, t := range req.Turns {
		turns[i] = &item.Said{Record: item.Record{ID: t.ID, Label: label, Text: clean(t.Text)}, Role: t.Role, Name: clean(t.Name), At: t.At.Time}
	}
	_, err = s.appendOnce(ctx, c, &done, func(a *ledger.Appender) error {
		fresh, twins, err := s.sift(ctx, a, c.Actor, req.Session, turns, req.Transcript)
		if err != nil {
			return err
		}
		if err := s.addTurns(ctx, a, req.Session, fresh, func(t *item.Said) bool { return t.Role != schemas.SystemRole }); err != nil {
			return err
		}
		done = remembered{Stored: len(fresh)}
		for _, twin := range twins {
			done.Positions = append(done.Positions, twin.Pos)
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	reply = &schemas.RememberReply{Stored: done.Stored, Duplicates: len(turns) - done.Stored, WorkflowID: c.session(req.Session).WorkflowID()}
	reply.IDs, err = s.turnIDs(ctx, c.place, turns, done.Positions)
	return reply, done.Positions, err
}

// sift returns the turns that are new to a session, and for every turn the Ref that it has or will have.
func (s *Service) sift(ctx context.Context, a *ledger.Appender, actor access.Actor, sessionID string, turns []*item.Said, transcript bool) (
	fresh []*item.Said, twins []*item.Ref, err error,
) {
	session, handles := s.Ledger.Session(a.Place, sessionID), make([]int64, len(turns))
	for i, t := range turns {
		if t.ID != "" {
			handles[i] = s.Ledger.TurnHash(session, t.ID)
		}
	}
	var known []ledger.KnownTurn
	if transcript {
		known, err = a.Transcript(ctx, session)
	} else {
		known, err = a.KnownTurns(ctx, session, handles)
	}
	if err != nil {
		return nil, nil, err
	}
	type twin struct {
		ref    *item.Ref
		digest int64
	}
	var inOrder []twin
	byHandle := make(map[int64]twin, len(turns))
	for _, k := range known {
		t := twin{ref: &item.Ref{Pos: k.Pos}} // A hidden turn has no digest here, so that its text cannot be guessed at.
		if actor.Sees(k.Label) {
			t.digest = k.Digest
			inOrder = append(inOrder, t)
		}
		byHandle[k.Handle] = t
	}
	for i, t := range turns {
		earlier, digest := byHandle[handles[i]], s.Ledger.TurnHash(session, t.Text)
		if t.ID == "" && transcript && i < len(inOrder) {
			earlier = inOrder[i]
		}
		switch {
		case earlier.ref == nil:
			earlier, fresh = twin{&t.Ref, digest}, append(fresh, t)
			if t.ID != "" {
				byHandle[handles[i]] = earlier
			}
		case earlier.digest != digest && t.ID == "":
			return nil, nil, schemas.Errorf(schemas.Conflict, "turns[%d] differs from the turn that session %s has in that place", i, schemas.Quote(sessionID))
		case earlier.digest != digest:
			return nil, nil, schemas.Errorf(schemas.Conflict, "turns[%d]: session %s has another turn with id %s", i, schemas.Quote(sessionID), schemas.Quote(t.ID))
		}
		twins = append(twins, earlier.ref)
	}
	return fresh, twins, nil
}

// addTurns appends turns with the jobs that they need. unread says which to extract facts from.
func (s *Service) addTurns(ctx context.Context, a *ledger.Appender, sessionID string, turns []*item.Said, unread func(*item.Said) bool) error {
	if len(turns) == 0 {
		return nil
	}
	var added int64
	for _, t := range turns {
		t.At, added = orElse(t.At, a.Now), added+int64(len(t.Text))
	}
	total, err := a.AddTurns(ctx, sessionID, turns)
	if err != nil {
		return err
	}
	var jobs []ledger.Job
	for _, t := range turns {
		jobs = append(jobs, ledger.Job{Session: t.Session, Step: schemas.EmbedStep, Pos: t.Pos, Origin: t.Pos})
		if unread(t) {
			jobs = append(jobs, ledger.Job{Session: t.Session, Step: schemas.ExtractStep, Pos: t.Pos, Origin: t.Pos})
		}
	}
	if last := turns[len(turns)-1]; s.observeDue(total-added, total) {
		jobs = append(jobs, ledger.ObserveJob(last.Session, last.Pos))
	}
	return a.Enqueue(ctx, jobs)
}

func orElse(t, fallback time.Time) time.Time { return schemas.Time{Time: t}.Or(fallback) }

// turnIDs returns each turn's id, asking the ledger for those of duplicates that came without one.
func (s *Service) turnIDs(ctx context.Context, place ledger.Place, turns []*item.Said, positions []int64) (ids []string, err error) {
	var stored map[int64]string
	for i, t := range turns {
		if t.ID == "" && stored == nil {
			if stored, err = s.Ledger.TurnIDs(ctx, place.Memory, positions); err != nil {
				return nil, err
			}
		}
		if t.ID == "" {
			t.ID = stored[positions[i]]
		}
		ids = append(ids, t.ID)
	}
	return ids, nil
}
