package e2e

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lore/lore/schemas"
)

var (
	modelUsers   = []string{"", "ana", "ben"}
	modelRegions = []string{"", "eu", "us"}
	modelWord    = regexp.MustCompile(`Vendor[a-z]{6}`)
)

// rareUser has one private item, so most agents must not learn of this user.
const rareUser = "cy"

// TestEveryReadPathAgreesWithTheModel makes random agents, scopes, writes and forgets.
func TestEveryReadPathAgreesWithTheModel(t *testing.T) {
	onEachBackend(t, func(t *testing.T, space caller) {
		for seed := range uint64(3) {
			space.Space += "+"
			g := &game{t: t, Rand: rand.New(rand.NewPCG(seed, 5)), people: []*person{{caller: space}}}
			for n, role := range []schemas.Role{schemas.Writer, schemas.Writer, schemas.Curator, schemas.Reader} {
				p := &person{id: fmt.Sprint("a", n), role: role, teams: some(g.Rand, "red", "blue")}
				p.caller = space.agent(p.id, role, p.teams...)
				g.people = append(g.people, p)
			}
			for _, day := range g.Perm(36) {
				if g.write(day + 1); g.IntN(5) == 0 {
					g.forget()
				}
			}
			space.settle()
			for _, p := range g.people {
				for _, user := range modelUsers {
					g.checkLists(p, user)
					g.checkRecall(p, user, one(g.Rand, modelRegions))
				}
				g.checkUsers(p)
			}
		}
	})
}

type game struct {
	*rand.Rand
	world
	t      *testing.T
	people []*person
}

func one[T any](r *rand.Rand, choices []T) T { return choices[r.IntN(len(choices))] }

func some(r *rand.Rand, choices ...string) (chosen []string) {
	for _, choice := range choices {
		if r.IntN(5) < 2 {
			chosen = append(chosen, choice)
		}
	}
	return chosen
}

func (g *game) write(day int) {
	item := &written{word: "Vendor", author: one(g.Rand, g.people), user: one(g.Rand, modelUsers), day: day, expired: g.IntN(4) == 0}
	for range 6 {
		item.word += string(rune('a' + g.IntN(26)))
	}
	item.audience = some(g.Rand, one(g.Rand, []string{"space", "team:red"}), "team:blue", fmt.Sprint("agent:a", g.IntN(4)))
	if day == 1 {
		item.user, item.author, item.audience = rareUser, g.people[1], []string{"agent:a0"}
	}
	scope, writer := schemas.Scope{Audience: item.audience}, item.author.of(item.user)
	if g.IntN(4) == 0 {
		item.region = one(g.Rand, modelRegions[1:])
		scope.When = map[string]string{"region": item.region}
	}
	if item.expired {
		scope.ExpiresAt = date("2020-01-01")
	}
	var reply any
	var err error
	if g.IntN(3) == 0 {
		item.id, item.session = item.word, fmt.Sprint("s", g.IntN(3))
		turns := []schemas.NewTurn{{ID: item.id, Role: schemas.UserRole, Text: "Is " + item.word + " our supplier?"}}
		reply, err = try[schemas.RememberReply](writer, "POST /v1/turns", schemas.RememberRequest{Session: item.session, Turns: turns, Scope: scope})
	} else {
		item.subject = one(g.Rand, []string{"Kiln", "Loom", "Press"})
		fact := keyed(item.subject, "supplier", item.word, date("2025-01-01").AddDate(0, 0, day).Format("2006-01-02"))
		var stated schemas.StateReply
		if stated, err = try[schemas.StateReply](writer, "POST /v1/facts", schemas.StateRequest{Facts: []schemas.NewFact{fact}, Scope: scope}); err == nil {
			item.id, reply = stated.Facts[0].ID, stated
		}
	}
	if item.author.role == schemas.Reader {
		require.Equal(g.t, schemas.Forbidden, schemas.CodeOf(err))
		return
	}
	require.NoError(g.t, err)
	g.items = append(g.items, item)
	require.Subset(g.t, words(g.listed(item.author, item.user)), wordsIn(reply), "the reply to a write")
}

func (g *game) forget() {
	if len(g.items) == 0 {
		return
	}
	p, target := one(g.Rand, g.people), one(g.Rand, g.items)
	request, doomed := schemas.ForgetRequest{What: schemas.ForgetFacts, Facts: []string{target.id}}, []*written{}
	for _, item := range g.listed(p, target.user) {
		if item == target || item.session != "" && item.session == target.session && item.user == target.user {
			doomed = append(doomed, item)
		}
	}
	if target.session != "" {
		request = schemas.ForgetRequest{What: schemas.ForgetSession, Session: target.session}
	}
	switch by := p.of(target.user); {
	case p.role == schemas.Reader || slices.ContainsFunc(doomed, func(item *written) bool { return !p.mayForget(item) }):
		refused(by, schemas.Forbidden, "POST /v1/forget", request)
	case len(doomed) == 0 && target.session == "":
		refused(by, schemas.NotFound, "POST /v1/forget", request)
	default:
		gone := must[schemas.ForgetReply](by, "POST /v1/forget", request)
		require.Equal(g.t, len(doomed), gone.Turns+gone.Facts)
		for _, item := range doomed {
			item.forgotten = true
		}
	}
}

func words(items []*written) []string {
	return each(items, func(item *written) string { return item.word })
}

// wordsIn returns the model's words that are anywhere in a reply, once each.
func wordsIn(reply any) []string {
	text, _ := json.Marshal(reply)
	return slices.Compact(slices.Sorted(slices.Values(modelWord.FindAllString(string(text), -1))))
}

func (g *game) checkLists(p *person, user string) {
	t, reader, listed := g.t, p.of(user), g.listed(p, user)
	var turns, facts, current []string
	sessions := map[[2]string]int{}
	for _, item := range g.items {
		if !slices.Contains(listed, item) {
			if item.subject != "" {
				refused(reader, schemas.NotFound, "GET /v1/facts/"+item.id, schemas.Caller{})
				refused(reader, schemas.NotFound, "GET /v1/facts/"+item.id+"/readers", schemas.Caller{})
			}
			continue
		}
		if item.subject == "" {
			turns = append(turns, item.word)
			sessions[[2]string{item.user, item.session}]++
			continue
		}
		fact := must[schemas.FactHistory](reader, "GET /v1/facts/"+item.id, schemas.Caller{})
		next := g.replacement(p, user, item, func(other *written) bool { return other.region == item.region })
		require.Equal(t, next == nil, fact.ValidTo.IsZero())
		if next == nil || next.forgotten {
			require.Nil(t, fact.ReplacedBy)
		} else {
			require.Equal(t, &next.id, fact.ReplacedBy)
		}
		require.Subset(t, words(listed), wordsIn(fact), "history")
		if facts = append(facts, item.word); next == nil {
			current = append(current, item.word)
		}
	}
	require.ElementsMatch(t, turns, wordsIn(reader.turns("")))
	require.Subset(t, turns, wordsIn(reader.turns("s1")))
	require.ElementsMatch(t, facts, wordsIn(reader.facts(schemas.AnyStatus)))
	require.ElementsMatch(t, current, reader.values())
	require.ElementsMatch(t, current, wordsIn(must[any](reader, "GET /v1/entities", schemas.EntitiesRequest{})))
	require.Subset(t, current, wordsIn(must[any](reader, "GET /v1/entities", schemas.EntitiesRequest{Name: "Kiln", Hops: 2})))
	require.Subset(t, facts, wordsIn(must[any](reader, "GET /v1/facts", schemas.FactsRequest{Entity: "Loom", Status: schemas.AnyStatus})))
	got := map[[2]string]int{}
	for _, session := range must[schemas.SessionsReply](reader, "GET /v1/sessions", wholePage).Sessions {
		got[[2]string{session.User, session.ID}] = session.Turns
	}
	require.Equal(t, sessions, got)
}

func (g *game) checkRecall(p *person, user, region string) {
	t, reader, want := g.t, p.of(user), words(g.recallable(p, user, region))
	var reading schemas.Reading
	if region != "" {
		reading.Conditions = map[string]string{"region": region}
	}
	const query = "Who is the supplier?"
	recalled := must[schemas.RecallReply](reader, "POST /v1/recall", schemas.RecallRequest{Reading: reading, Query: query, Limit: 100})
	require.ElementsMatch(t, want, wordsIn(recalled))
	require.ElementsMatch(t, want, wordsIn(must[any](reader, "GET /v1/receipts/"+recalled.Receipt, schemas.Caller{})))
	for _, other := range g.people[1:] {
		if other != p {
			refused(other.of(user), schemas.NotFound, "GET /v1/receipts/"+recalled.Receipt, schemas.Caller{})
			require.NotContains(t, fmt.Sprint(must[any](other.caller, "GET /v1/receipts", schemas.ReceiptsRequest{})), recalled.Receipt)
		}
	}
	require.Subset(t, want, wordsIn(must[any](reader, "POST /v1/reread", schemas.RereadRequest{Reading: reading, Query: query})))
	reading.Session = "s1"
	prompt := must[schemas.ContextReply](reader, "POST /v1/context", schemas.ContextRequest{Reading: reading, Query: query, Budget: 4000})
	require.Subset(t, want, wordsIn(prompt))
	require.Equal(t, len(want) > 0, strings.Contains(prompt.Fresh, "Vendor"))
}

func (g *game) checkUsers(p *person) {
	want := []string{}
	for _, user := range []string{"ana", "ben", rareUser} {
		if slices.ContainsFunc(g.listed(p, user), func(item *written) bool { return item.user == user }) {
			want = append(want, user)
		}
	}
	users := must[schemas.UsersReply](p.caller, "GET /v1/users", wholePage).Users
	require.Equal(g.t, want, each(users, func(u schemas.User) string { return u.ID }))
}
