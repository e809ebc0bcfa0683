package main

import (
	"crypto/rand"
	"fmt"
	mathrand "math/rand/v2"
	"strings"
	"time"

	"github.com/lore/lore/schemas"
)

var (
	syllables = strings.Fields("ba ren tol mi vas ker lun do sha pel gor ni fen ash tri ok wel zu har bri cam del fro gil")
	things    = strings.Fields(`boiler invoice garden bicycle contract piano passport roof laptop ferry recipe mortgage kennel server
		telescope wedding orchard payroll canoe lease workshop ticket library furnace harbour festival pipeline quilt marathon clinic`)
	doings = strings.Fields("repaired cancelled painted booked sold moved inspected renewed ordered measured insured delayed approved cleaned")
	moods  = []string{"That sounds like a lot of work", "Thanks, I will keep it in mind", "Good to hear, tell me more", "I see, and what happened next"}
)

// name is the nth of endless pronounceable names.
func name(n int) string {
	var word string
	for n += len(syllables) * len(syllables); n > 0; n /= len(syllables) {
		word += syllables[n%len(syllables)]
	}
	return strings.ToUpper(word[:1]) + word[1:]
}

// chat makes seeded turns and queries about a number of people.
type chat struct {
	*mathrand.Rand
	people int
}

func newChat(seed, people int) chat {
	return chat{mathrand.New(mathrand.NewPCG(uint64(seed), 1)), people}
}

func (c chat) pick(words []string) string { return words[c.IntN(len(words))] }

func (c chat) person() string { return name(c.IntN(c.people)) }

// session is a conversation in which every other turn is a user's and states a fact, a quarter of them with a key.
func (c chat) session(turns int) []schemas.NewTurn {
	at, session := time.Date(2024, 1, 1+c.IntN(700), 9, 0, 0, 0, time.UTC), make([]schemas.NewTurn, turns)
	for i := range session {
		turn := schemas.NewTurn{Role: schemas.UserRole, At: schemas.Time{Time: at.Add(time.Duration(i) * time.Minute)}}
		switch {
		case i%2 == 1:
			turn.Role, turn.Text = schemas.AssistantRole, fmt.Sprintf("%s. How is the %s?", c.pick(moods), c.pick(things))
		case i%8 == 0:
			turn.Text = fmt.Sprintf("%s works at %s Works.", c.person(), name(c.IntN(500)))
		default:
			turn.Text = fmt.Sprintf("%s %s the %s for %d euros.", c.person(), c.pick(doings), c.pick(things), 10+c.IntN(990))
		}
		session[i] = turn
	}
	return session
}

func (c chat) query() string {
	if c.IntN(2) == 0 {
		return fmt.Sprintf("Where does %s work?", c.person())
	}
	return fmt.Sprintf("Who %s the %s, was it %s?", c.pick(doings), c.pick(things), c.person())
}

// newSpace keeps runs on the same external stores apart.
func newSpace() schemas.Caller { return schemas.Caller{Space: "bench-" + rand.Text()[:8]} }

const sessionTurns = 100

// fill writes a memory of that many turns, about a tenth as many people, and returns the chat that asks about it.
func (r *run) fill(owner schemas.Caller, turns int) chat {
	people := max(1, turns/10)
	r.measure(4, (turns+sessionTurns-1)/sessionTurns, func(i int) error {
		return r.write(owner, fmt.Sprint("s", i), newChat(i, people).session(min(sessionTurns, turns-i*sessionTurns)))
	})
	r.settle(owner)
	return newChat(-1, people)
}

func (r *run) write(owner schemas.Caller, session string, turns []schemas.NewTurn) error {
	_, err := r.lore.Remember(r.ctx, schemas.RememberRequest{Caller: owner, Session: session, Turns: turns})
	return err
}

func (r *run) settle(owner schemas.Caller) {
	for backlog := (schemas.Backlog{Pending: 1}); backlog.Pending > 0; {
		var err error
		if backlog, err = r.lore.Settle(r.ctx, owner); err == nil && backlog.Failed > 0 {
			err = fmt.Errorf("%d turns failed", backlog.Failed)
		}
		r.check(err)
	}
}

func recallOf(reader schemas.Caller, query string) schemas.RecallRequest {
	return schemas.RecallRequest{Reading: schemas.Reading{Caller: reader}, Query: query}
}

// answered fails a recall that found nothing or went without an index, since its time would flatter.
func answered(reply schemas.RecallReply, err error) error {
	if err == nil && (len(reply.Hits) == 0 || len(reply.Degraded) > 0) {
		return fmt.Errorf("a recall gave %d hits, with these parts degraded: %v", len(reply.Hits), reply.Degraded)
	}
	return err
}

// recalls times n queries over HTTP.
func (r *run) recalls(reader schemas.Caller, about chat, clients, n int) timings {
	queries := make([]string, n)
	for i := range queries {
		queries[i] = about.query()
	}
	return r.measure(clients, n, func(i int) error { return answered(r.lore.Recall(r.ctx, recallOf(reader, queries[i]))) })
}
