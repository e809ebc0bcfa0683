//go:build linux

package soak

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/lore/lore/schemas"
)

// read asks after claims, from their own places and from others, and checks every reply against the record.
func (s *soak) read(ctx context.Context, random *rand.Rand) (err error) {
	for err == nil && s.goesOn(ctx, random) {
		if c := s.record.pick(random); c != nil {
			from := c.place
			if random.IntN(2) == 0 {
				from = s.places[random.IntN(len(s.places))]
			}
			paths := readsOf(c, from)
			err = s.check(ctx, c, from, paths[random.IntN(len(paths))])
		}
	}
	return err
}

const recallPath = "/v1/recall"

// readsOf lists ways to ask after a claim. None holds its word, which a receipt would then rightly keep.
func readsOf(c *claim, from place) []request {
	reading := schemas.Reading{Caller: schemas.Caller{User: from.user}}
	recall := post(recallPath, schemas.RecallRequest{Reading: reading, Query: c.subject})
	inSession := reading
	inSession.Session = c.session
	return []request{
		recall, recall, recall,
		post("/v1/context", schemas.ContextRequest{Reading: inSession, Query: c.subject, Budget: 400}),
		post("/v1/reread", schemas.RereadRequest{Reading: reading, Query: c.subject}),
		get("/v1/facts", "user", from.user, "entity", c.subject, "status", "all"),
		get("/v1/entities", "user", from.user, "name", c.subject),
		get("/v1/turns", "user", from.user, "session", c.session),
		get("/v1/notes", "user", from.user, "session", c.session),
	}
}

// check makes one read. asked is the claim as it stood before.
func (s *soak) check(ctx context.Context, asked *claim, from place, read request) error {
	began := time.Now()
	reply, err := s.server.attempt(ctx, read.with(s.keyOf(from)))
	if errors.Is(err, errAgain) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("%s: %w", read.path, err)
	}
	s.record.count(checkedReads, 1)
	shown := s.record.in(reply)
	for _, c := range shown {
		if !c.seenFrom(from) {
			return fmt.Errorf("leaked: %s showed %v to %v", read.path, c, from)
		}
		if !c.forgotten.IsZero() && c.forgotten.Before(began) {
			return fmt.Errorf("revived: %s showed %v in %s", read.path, c, reply)
		}
	}
	now := s.record.in([]byte(asked.word))[0]
	due := read.path == recallPath && asked.acknowledged && asked.seenFrom(from) && !now.doomed && !now.replaced
	if due && !slices.ContainsFunc(shown, asked.is) {
		return fmt.Errorf("lost: a recall did not find %v in %s", asked, reply)
	}
	return nil
}
