//go:build linux

package soak

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/lore/lore/schemas"
)

// writer writes and forgets in one place. Others share its memory, but none its sessions and subjects.
type writer struct {
	*soak
	place
	random *rand.Rand
	// alone means that it has its user to itself, and so may forget her.
	alone bool
	// slow runs its forgets and waits one at a time, while it goes on writing.
	slow errgroup.Group

	session string
	// live is what it has written and not yet doomed, and latest the last of the facts that it stated.
	live   []*claim
	latest *claim
}

func (w *writer) run(ctx context.Context) (err error) {
	w.slow.SetLimit(1)
	for w.session = w.name(); err == nil && w.goesOn(ctx, w.random); {
		switch n := w.random.IntN(100); {
		case n < 8:
			w.inBackground(ctx, w.forgetFact)
		case n < 12:
			w.inBackground(ctx, w.forgetSession)
		case n < 16:
			w.inBackground(ctx, w.waitForFacts)
		case n < 19 && w.alone:
			err = errors.Join(w.slow.Wait(), w.forgetUser(ctx))
		case n < 30 && !w.alone:
			err = w.writeOnce(ctx)
		case n < 50:
			err = w.state(ctx)
		default:
			claims := w.turns(w.session, "")
			w.live, err = append(w.live, claims...), w.deliver(ctx, claims)
		}
	}
	return errors.Join(err, w.slow.Wait())
}

// inBackground plans a slow call and makes it, unless one is under way.
func (w *writer) inBackground(ctx context.Context, plan func() func(context.Context) error) {
	planned := make(chan func(context.Context) error, 1)
	if w.slow.TryGo(func() error { return (<-planned)(ctx) }) {
		planned <- plan()
	}
}

// name has a digit, so that recall takes it for an identifier and does not rank names that look like it first.
func (w *writer) name() string { return coin(w.random, "X0") }

func (w *writer) caller() schemas.Caller { return schemas.Caller{User: w.user, RequestID: w.name()} }

func (w *writer) post(path string, body any) request { return post(path, body).with(w.keyOf(w.place)) }

func (w *writer) claim(subject, session string, public bool) *claim {
	return &claim{place: w.place, subject: subject, word: coin(w.random, wordPrefix), session: session, public: public}
}

func scopeOf(public bool) schemas.Scope {
	if public {
		return schemas.Scope{Audience: []string{schemas.SpaceAudience}}
	}
	return schemas.Scope{}
}

// turns plans a write that is safe to repeat, by its request id or else by the ids of its turns.
func (w *writer) turns(session, wait string) (claims []*claim) {
	public, byTurnID := w.random.IntN(3) == 0, w.random.IntN(2) == 0
	body := schemas.RememberRequest{Caller: w.caller(), Session: session, Scope: scopeOf(public), Wait: wait}
	for range 1 + w.random.IntN(3) {
		c := w.claim(w.name(), session, public)
		turn := schemas.NewTurn{Role: schemas.UserRole, Text: c.text()}
		if byTurnID {
			turn.ID, body.RequestID = w.name(), ""
		}
		claims, body.Turns = append(claims, c), append(body.Turns, turn)
	}
	for _, c := range claims {
		c.write, c.first = w.post("/v1/turns", body), claims[0]
		w.record.add(c)
	}
	return claims
}

func (w *writer) deliver(ctx context.Context, claims []*claim) error {
	_, err := w.server.insist(ctx, claims[0].write)
	if err == nil {
		w.acknowledge(claims)
	}
	return err
}

func (w *writer) acknowledge(claims []*claim) {
	w.record.change(claims, func(c *claim) { c.acknowledged = true })
	w.record.count(acknowledgedWrites, 1)
}

// writeOnce never repeats its call, so that only lore can finish what a crash interrupts.
func (w *writer) writeOnce(ctx context.Context) error {
	claims := w.turns(w.name(), "")
	_, err := w.server.attempt(ctx, claims[0].write)
	if errors.Is(err, errAgain) {
		w.record.count("writes left in doubt", 1)
		return nil
	}
	w.acknowledge(claims)
	return err
}

func (w *writer) waitForFacts() func(context.Context) error {
	claims := w.turns(w.session, schemas.WaitFacts)
	w.live = append(w.live, claims...)
	return func(ctx context.Context) error { return w.deliver(ctx, claims) }
}

// state writes a keyed fact, which mostly replaces the one before it.
func (w *writer) state(ctx context.Context) error {
	c := w.claim(w.name(), "", false)
	if w.latest != nil && w.random.IntN(4) > 0 {
		c.subject = w.latest.subject
		w.record.change([]*claim{w.latest}, func(old *claim) { old.replaced = true })
	}
	fact := schemas.NewFact{Text: c.text(), Subject: c.subject, Attribute: "home", Value: c.word}
	c.write = w.post("/v1/facts", schemas.StateRequest{Caller: w.caller(), Facts: []schemas.NewFact{fact}})
	w.record.add(c)
	w.live, w.latest = append(w.live, c), c
	return w.deliver(ctx, []*claim{c})
}

// take removes from the live claims those that match, and returns them.
func (w *writer) take(match func(*claim) bool) (taken []*claim) {
	w.live = slices.DeleteFunc(w.live, func(c *claim) bool {
		if match(c) {
			taken = append(taken, c)
		}
		return match(c)
	})
	return taken
}

func (w *writer) forgetSession() func(context.Context) error {
	body := schemas.ForgetRequest{Caller: w.caller(), What: schemas.ForgetSession, Session: w.session}
	claims := w.take(func(c *claim) bool { return c.session == w.session })
	w.session = w.name()
	return func(ctx context.Context) error { return w.forget(ctx, body, claims) }
}

func (w *writer) forgetUser(ctx context.Context) error {
	return w.forget(ctx, schemas.ForgetRequest{Caller: w.caller(), What: schemas.ForgetUser}, w.take(func(*claim) bool { return true }))
}

// forgetFact forgets the fact of a recent claim, if it has been extracted.
func (w *writer) forgetFact() func(context.Context) error {
	if len(w.live) == 0 {
		return func(context.Context) error { return nil }
	}
	c, body := w.live[len(w.live)-1-w.random.IntN(min(len(w.live), 12))], schemas.ForgetRequest{Caller: w.caller(), What: schemas.ForgetFacts}
	return func(ctx context.Context) error {
		found, err := w.server.insist(ctx, get("/v1/facts", "user", w.user, "entity", c.subject, "status", "all").with(w.keyOf(w.place)))
		if err != nil {
			return err
		}
		var page schemas.FactsReply
		if err := json.Unmarshal(found, &page); err != nil {
			return err
		}
		for _, fact := range page.Facts {
			if fact.Value == c.word {
				body.Facts = []string{fact.ID}
				return w.forget(ctx, body, []*claim{c})
			}
		}
		return nil
	}
}

// forgetInEveryWay does each kind of forget that chance has left out of the run.
func (w *writer) forgetInEveryWay(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	for what, forget := range map[string]func() error{
		schemas.ForgetFacts:   func() error { return w.forgetFact()(ctx) },
		schemas.ForgetSession: func() error { return w.forgetSession()(ctx) },
		schemas.ForgetUser:    func() error { return w.forgetUser(ctx) },
	} {
		for w.record.count(forgetsOf+what, 0) == 0 {
			require.NoError(t, w.waitForFacts()(ctx))
			require.NoError(t, forget())
		}
	}
}

// forget searches the data folder as soon as it is answered. It then repeats a write of what went, as a late retry would.
func (w *writer) forget(ctx context.Context, body schemas.ForgetRequest, claims []*claim) error {
	w.record.change(claims, func(c *claim) { c.doomed = true })
	if _, err := w.server.insist(ctx, w.post("/v1/forget", body)); err != nil || len(claims) == 0 {
		return err
	}
	w.record.change(claims, func(c *claim) { c.forgotten = time.Now() })
	w.record.count(forgetsOf+body.What, 1)
	if err := w.absentFromFiles(func(c *claim) bool { return slices.ContainsFunc(claims, c.is) }); err != nil {
		return err
	}
	_, err := w.server.insist(ctx, claims[0].write)
	if refused, ok := errors.AsType[refusal](err); ok && refused.Status == http.StatusNotFound && claims[0].session == "" {
		return nil // A stated fact that is gone has no reply to repeat.
	}
	return err
}
