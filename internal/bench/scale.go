package main

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lore/lore/schemas"
)

// large compares a memory of 1,000 turns with one of 100,000, and one of 10 facts with one of 100,000.
func large(r *run) {
	var p95 []float64
	for _, turns := range []int{1000, r.scaled(100_000)} {
		owner, began := newSpace(), time.Now()
		about := r.fill(owner, turns)
		report(fmt.Sprintf("%d turns: until settled", turns), "%.0f turns/s", float64(turns)/time.Since(began).Seconds())
		r.recalls(owner, about, 1, 50)
		recall := r.recalls(owner, about, 1, 1000)
		report(fmt.Sprintf("%d turns: recall", turns), "%s", recall)
		p95 = append(p95, recall.at(95))
	}
	report("recall p95, large to small", "%.2f×", p95[1]/p95[0])

	var p50 []float64
	for _, facts := range []int{10, r.scaled(100_000)} {
		owner := newSpace()
		r.measure(2, (facts+schemas.MaxFacts-1)/schemas.MaxFacts, func(batch int) error {
			request := schemas.StateRequest{Caller: owner}
			for n := batch * schemas.MaxFacts; n < min(facts, (batch+1)*schemas.MaxFacts); n++ {
				town := name(n % 300)
				request.Facts = append(request.Facts, schemas.NewFact{Text: name(n) + " lives in " + town + ".", Subject: name(n), Attribute: "home", Value: town})
			}
			_, err := r.lore.State(r.ctx, request)
			return err
		})
		r.settle(owner)
		write := r.measure(1, 200, func(i int) error {
			turn := schemas.NewTurn{Role: schemas.UserRole, Text: fmt.Sprintf("%s moved to %s.", name(i*499%facts), name(i))}
			_, err := r.lore.Remember(r.ctx, schemas.RememberRequest{Caller: owner, Session: "s", Turns: []schemas.NewTurn{turn}, Wait: schemas.WaitFacts})
			return err
		})
		report(fmt.Sprintf("%d facts: write and reconcile", facts), "%s", write)
		p50 = append(p50, write.at(50))
	}
	report("write and reconcile p50, large to small", "%.2f×", p50[1]/p50[0])
	report("peak resident", "%s", r.peak())
}

// many spreads 1,000,000 turns over 10,000 users, who share 20 conversations. So nearly all vectors come from the cache.
func many(r *run) {
	const conversations, people = 20, 10
	space, users, began := newSpace(), r.scaled(10_000), time.Now()
	user := func(i int) schemas.Caller { return schemas.Caller{Space: space.Space, User: fmt.Sprint("u", i)} }
	r.measure(4, users, func(i int) error {
		return r.write(user(i), "s", newChat(i%conversations, people).session(sessionTurns))
	})
	turns := float64(users * sessionTurns)
	report(fmt.Sprintf("%.0f turns: until searchable", turns), "%.0f turns/s", turns/time.Since(began).Seconds())
	r.settle(space)
	report("until settled", "%.0f turns/s", turns/time.Since(began).Seconds())
	about := newChat(-1, people)
	recall := func(i int) error { return answered(r.lore.Recall(r.ctx, recallOf(user(i), about.query()))) }
	r.measure(1, users, recall)
	report("peak resident, after reading every user", "%s", r.peak())

	r.lore.Stop()
	began = time.Now()
	r.start()
	report("ready after a restart", "%.2f s", time.Since(began).Seconds())
	sample := min(users, 500)
	cold, warm := r.measure(1, sample, recall), r.measure(1, sample, recall)
	report("a user's first recall", "%s", cold)
	report("the second", "%s", warm)
	report("p50, first to second", "%.2f×", cold.at(50)/warm.at(50))
}

// load reads with 32 clients, alone and while another space takes a bulk import.
func load(r *run) {
	const clients, reads = 32, 4000
	reader, bulk, bystander := newSpace(), newSpace(), newSpace()
	about := r.fill(reader, 1000)
	alone := r.recalls(reader, about, clients, reads)
	report("32 clients alone", "%s", alone)

	importing, stop := context.WithCancel(r.ctx)
	var importer sync.WaitGroup
	var imported atomic.Int64
	importer.Go(func() {
		for i := 0; importing.Err() == nil; i++ {
			r.check(r.write(bulk, fmt.Sprint("s", i), newChat(i, 5000).session(sessionTurns)))
			imported.Add(sessionTurns)
		}
	})
	time.Sleep(5 * time.Second) // For a backlog to build up.
	before, began := imported.Load(), time.Now()
	during := r.recalls(reader, about, clients, reads)
	report("the import, during those reads", "%.0f turns/s", float64(imported.Load()-before)/time.Since(began).Seconds())
	report("32 clients during a bulk import", "%s", during)
	report("p95, during to alone", "%.2f×", during.at(95)/alone.at(95))
	waits := r.measure(1, 20, func(i int) error {
		request := schemas.RememberRequest{Caller: bystander, Session: "s", Turns: newChat(i, 10).session(1), Wait: schemas.WaitFacts}
		_, err := r.lore.Remember(r.ctx, request)
		return err
	})
	stop()
	importer.Wait()
	status, err := r.lore.Status(r.ctx, bulk)
	r.check(err)
	report("another space's write, until its facts", "%s, behind %d pending turns", waits, status.Pending)
}
