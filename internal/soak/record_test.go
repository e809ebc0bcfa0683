//go:build linux

package soak

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"sync"
	"time"
)

// place is who acts, and on whose memory. Each agent is a curator, alone in the team of its name.
type place struct{ space, user, agent string }

// claim is one sentence that was sent to lore. Its word occurs in no other, so it can be traced through any reply or file.
type claim struct {
	place
	subject, word string
	// session is empty for a stated fact.
	session string
	// public means that its audience is the space, and not its writer's team.
	public bool
	write  request
	// first is the first claim of a write of turns, which must be stored whole or not at all.
	first *claim

	// The rest is guarded by the record.
	acknowledged, replaced bool
	// doomed is set before a forget is sent, and forgotten once it is answered.
	doomed    bool
	forgotten time.Time
}

func (c *claim) text() string { return c.subject + " lives in " + c.word + "." }

// is holds between a claim and the copies that the record gives out.
func (c *claim) is(other *claim) bool { return c.word == other.word }

func (c *claim) seenFrom(p place) bool {
	return c.space == p.space && (c.user == "" || c.user == p.user) && (c.public || c.agent == p.agent)
}

func (c *claim) String() string {
	return fmt.Sprintf("%q (%v, session %q, public %t)", c.text(), c.place, c.session, c.public)
}

// coin makes a name. It ends in a letter that no stemmer removes.
func coin(random *rand.Rand, prefix string) string {
	for range 9 {
		prefix += string(rune('a' + random.IntN(26)))
	}
	return prefix + "k"
}

const wordPrefix = "Zq"

var anyWord = regexp.MustCompile(`[Zz]q[a-z]{9}k`)

// record is the model: what lore was told, and what it acknowledged.
type record struct {
	sync.Mutex
	claims []*claim
	byWord map[string]*claim
	counts map[string]int
}

func newRecord() *record { return &record{byWord: map[string]*claim{}, counts: map[string]int{}} }

func (r *record) add(c *claim) {
	r.Lock()
	defer r.Unlock()
	r.claims, r.byWord[strings.ToLower(c.word)] = append(r.claims, c), c
}

func (r *record) change(claims []*claim, change func(*claim)) {
	r.Lock()
	defer r.Unlock()
	for _, c := range claims {
		change(c)
	}
}

// count adds to a figure, and returns it.
func (r *record) count(what string, n int) int {
	r.Lock()
	defer r.Unlock()
	r.counts[what] += n
	return r.counts[what]
}

// pick returns a claim as it stands, mostly a recent one, or nil if there is none yet.
func (r *record) pick(random *rand.Rand) *claim {
	r.Lock()
	defer r.Unlock()
	if len(r.claims) == 0 {
		return nil
	}
	return new(*r.claims[len(r.claims)-1-int(random.ExpFloat64()*40)%len(r.claims)])
}

// in returns the claims whose words are in some bytes, as they stand, once for each time that they occur.
func (r *record) in(data []byte) (found []*claim) {
	words := anyWord.FindAll(data, -1)
	r.Lock()
	defer r.Unlock()
	for _, word := range words {
		if c := r.byWord[strings.ToLower(string(word))]; c != nil {
			found = append(found, new(*c))
		}
	}
	return found
}
