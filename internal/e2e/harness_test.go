// Package e2e tests lore whole, through its doors, on a real Temporal and real stores.
package e2e

import (
	"context"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	temporal "go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"

	"github.com/lore/lore/internal/client"
	"github.com/lore/lore/internal/loretest"
	"github.com/lore/lore/internal/testservices"
	"github.com/lore/lore/schemas"
	"github.com/lore/lore/worker"
)

// shared is the embedded lore that tests use unless they need one of their own.
var shared *worker.Worker

func TestMain(m *testing.M) { loretest.Shared(m, &shared) }

// onEachBackend runs a test embedded, and on Postgres, Qdrant and Neo4j.
func onEachBackend(t *testing.T, test func(t *testing.T, space caller)) {
	t.Run("embedded", func(t *testing.T) { test(t, newSpace(t)) })
	t.Run("services", func(t *testing.T) {
		test(t, spaceOn(t, loretest.Start(t, func(c *worker.Config) {
			c.Postgres, c.Qdrant, c.Neo4j = testservices.Postgres(t), testservices.Qdrant(t), testservices.Neo4j(t)
		})))
	})
}

// caller makes HTTP calls with one key, for one space and user.
type caller struct {
	schemas.Caller
	t    testing.TB
	lore *worker.Worker
	key  string
}

// newSpace is the admin in an empty space of the shared lore.
func newSpace(t testing.TB) caller { return spaceOn(t, shared) }

func spaceOn(t testing.TB, lore *worker.Worker) caller {
	return caller{Caller: schemas.Caller{Space: loretest.Name()}, t: t, lore: lore, key: lore.AdminKey}
}

func (c caller) of(user string) caller {
	c.User = user
	return c
}

// agent makes an agent, and returns a caller with its key.
func (c caller) agent(id string, role schemas.Role, teams ...string) caller {
	c.key = must[schemas.AgentReply](c.of(""), "POST /v1/agents", schemas.AgentRequest{ID: id, Role: role, Teams: teams}).Key
	return c
}

// clients keeps one client, and so its connections, per URL and key.
var clients sync.Map

// try calls a route such as "POST /v1/recall". The request gets the caller's space, user and agent where it names none.
func try[Reply any, Request schemas.Request](c caller, route string, request Request) (Reply, error) {
	for field, value := range map[string]string{"Space": c.Space, "User": c.User, "Agent": c.Agent} {
		if into := reflect.ValueOf(&request).Elem().FieldByName(field); into.IsZero() {
			into.SetString(value)
		}
	}
	lore, known := clients.Load(c.lore.URL + c.key)
	if !known {
		made, err := client.New(c.lore.URL, c.key, nil)
		if err != nil {
			return *new(Reply), err
		}
		lore, _ = clients.LoadOrStore(c.lore.URL+c.key, made)
	}
	method, path, _ := strings.Cut(route, " ")
	return client.Call[Reply](context.Background(), lore.(*client.Client), method, path, request)
}

func must[Reply any, Request schemas.Request](c caller, route string, request Request) Reply {
	c.t.Helper()
	reply, err := try[Reply](c, route, request)
	require.NoError(c.t, err, route)
	return reply
}

// refused requires a call to fail with that code, and returns the message.
func refused[Request schemas.Request](c caller, code schemas.Code, route string, request Request) string {
	c.t.Helper()
	_, err := try[any](c, route, request)
	require.Error(c.t, err, route)
	require.Equal(c.t, code, schemas.CodeOf(err), "%s: %v", route, err)
	return err.Error()
}

// date reads a time, and gives the zero Time for "".
func date(text string) schemas.Time {
	parsed, err := schemas.ParseTime(text)
	if err != nil && text != "" {
		panic(err)
	}
	return parsed
}

// say writes one user turn in a new session, and waits for its facts. at may be empty.
func (c caller) say(text, at string) schemas.RememberReply {
	c.t.Helper()
	turn := schemas.NewTurn{Role: schemas.UserRole, Text: text, At: date(at)}
	return c.remember(schemas.RememberRequest{Session: loretest.Name(), Turns: []schemas.NewTurn{turn}, Wait: schemas.WaitFacts})
}

func (c caller) remember(request schemas.RememberRequest) schemas.RememberReply {
	c.t.Helper()
	return must[schemas.RememberReply](c, "POST /v1/turns", request)
}

func (c caller) state(fact schemas.NewFact, scope schemas.Scope) schemas.StatedFact {
	c.t.Helper()
	return must[schemas.StateReply](c, "POST /v1/facts", schemas.StateRequest{Facts: []schemas.NewFact{fact}, Scope: scope}).Facts[0]
}

func keyed(subject, attribute, value, at string) schemas.NewFact {
	text := "The " + attribute + " of " + subject + " is " + value + "."
	return schemas.NewFact{Text: text, Subject: subject, Attribute: attribute, Value: value, At: date(at)}
}

// set states a keyed fact in the default scope. at may be empty.
func (c caller) set(subject, attribute, value, at string) schemas.StatedFact {
	c.t.Helper()
	return c.state(keyed(subject, attribute, value, at), schemas.Scope{})
}

func (c caller) recall(query string, kinds ...schemas.Kind) []schemas.Hit {
	c.t.Helper()
	return must[schemas.RecallReply](c, "POST /v1/recall", schemas.RecallRequest{Query: query, Kinds: kinds}).Hits
}

var wholePage = schemas.PageRequest{Limit: schemas.MaxLimit}

func (c caller) facts(status schemas.Status) []schemas.Fact {
	c.t.Helper()
	return must[schemas.FactsReply](c, "GET /v1/facts", schemas.FactsRequest{PageRequest: wholePage, Status: status}).Facts
}

// values returns those of the current facts, in the order of writing.
func (c caller) values() []string {
	c.t.Helper()
	return each(c.facts(schemas.Current), func(f schemas.Fact) string { return f.Value })
}

func (c caller) turns(session string) []schemas.Turn {
	c.t.Helper()
	return must[schemas.TurnsReply](c, "GET /v1/turns", schemas.SessionPageRequest{PageRequest: wholePage, Session: session}).Turns
}

// settle waits until the space has no pending work.
func (c caller) settle() schemas.Backlog {
	c.t.Helper()
	for range 20 {
		if backlog := must[schemas.Backlog](c, "POST /v1/settle", schemas.Caller{}); backlog.Pending == 0 {
			return backlog
		}
	}
	require.FailNow(c.t, "background work never settled")
	return schemas.Backlog{}
}

// temporal connects to the lore's embedded Temporal.
func (c caller) temporal() temporal.Client {
	connection, err := temporal.Dial(temporal.Options{HostPort: c.lore.Temporal, Logger: log.NewStructuredLogger(loretest.Config("").Log)})
	require.NoError(c.t, err)
	c.t.Cleanup(connection.Close)
	return connection
}

func each[T, U any](items []T, pick func(T) U) []U {
	picked := []U{}
	for _, one := range items {
		picked = append(picked, pick(one))
	}
	return picked
}
