package neo4j

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lore/lore/internal/graph"
)

const (
	// perTransaction keeps a write within Neo4j's memory for transactions.
	perTransaction = 500
	longestText    = 256
)

// Without these constraints, concurrent MERGEs make duplicates. No text is indexed, since a long one would fail.
var schema = []string{
	"CREATE CONSTRAINT lore_ledger IF NOT EXISTS FOR (n:LoreLedger) REQUIRE n.ledger IS UNIQUE",
	"CREATE CONSTRAINT lore_memory IF NOT EXISTS FOR (n:LoreMemory) REQUIRE (n.ledger, n.memory) IS UNIQUE",
	"CREATE CONSTRAINT lore_fact IF NOT EXISTS FOR (n:LoreFact) REQUIRE (n.ledger, n.memory, n.pos) IS UNIQUE",
	"CREATE CONSTRAINT lore_entity IF NOT EXISTS FOR (n:LoreEntity) REQUIRE (n.ledger, n.memory, n.key) IS UNIQUE",
	"CREATE INDEX lore_names IF NOT EXISTS FOR ()-[r:LORE_NAMES]-() ON (r.entity, r.pos)",
	"CALL db.awaitIndex('lore_names')",
	// This node comes last, and so vouches for the rest.
	"MERGE (:LoreLedger {ledger: $ledger})",
}

// lockMemory starts every write. Neo4j reads what is committed, so writes to one memory take turns on its node.
// In a database that was wiped it matches nothing, and the write does nothing.
const lockMemory = `
	MATCH (:LoreLedger {ledger: $ledger})
	MERGE (memory:LoreMemory {ledger: $ledger, memory: $memory})
	SET memory.written_at = datetime()
	WITH memory`

// removeFacts deletes the facts at $positions, and the entities that only they named.
const removeFacts = `
	CALL (memory) {
		UNWIND $positions AS pos
		MATCH (fact:LoreFact {ledger: $ledger, memory: $memory, pos: pos}) USING INDEX SEEK fact:LoreFact(ledger, memory, pos)
		WITH fact, [(fact)-[:LORE_NAMES]->(entity) | entity] AS entities
		DETACH DELETE fact
		WITH entities UNWIND entities AS entity
		WITH DISTINCT entity WHERE NOT EXISTS { (entity)<-[:LORE_NAMES]-() }
		DETACH DELETE entity
	}`

const addFacts = `
	CALL (memory) {
		UNWIND $facts AS given
		CREATE (fact:LoreFact {ledger: $ledger, memory: $memory})
		SET fact += given.properties
		WITH fact, given UNWIND given.entities AS named
		MERGE (entity:LoreEntity {ledger: $ledger, memory: $memory, key: named.key})
		SET entity.name = named.name, entity.space = fact.space
		CREATE (fact)-[:LORE_NAMES {entity: named.id, pos: fact.pos, label: fact.label, first: named.first}]->(entity)
	}`

func (g *Graph) prepare(ctx context.Context) error {
	for _, statement := range schema {
		if _, err := g.run(ctx, workTimeout, statement, parameters{}); err != nil {
			return err
		}
	}
	// Neo4j takes long to plan a query for the first time, and a reader should not be the one to wait.
	_, err := g.run(ctx, workTimeout, touchingQuery, parameters{"entities": []string{""}, "labels": []string{""}, "limit": 1})
	return err
}

// write runs steps in one transaction under the memory's lock, and prepares the database again if it was wiped.
func (g *Graph) write(ctx context.Context, steps string, with parameters) error {
	if g.breaker.Silent() { // A ping gives up much sooner than a write.
		if err := g.Ping(ctx); err != nil {
			return err
		}
	}
	for range 2 {
		done, err := g.run(ctx, workTimeout, lockMemory+steps+" RETURN true", with)
		if err != nil || len(done) > 0 {
			return err
		}
		if err := g.prepare(ctx); err != nil {
			return err
		}
	}
	return g.fault(errors.New("it is being wiped"))
}

// Link implements graph.Graph. Linking a statement again replaces its links.
func (g *Graph) Link(ctx context.Context, statements []graph.Statement) error {
	latest := map[int64]map[int64]graph.Statement{}
	for _, s := range statements {
		if latest[s.Ref.Memory] == nil {
			latest[s.Ref.Memory] = map[int64]graph.Statement{}
		}
		latest[s.Ref.Memory][s.Ref.Pos] = s
	}
	for memory, byPos := range latest {
		for positions := range slices.Chunk(slices.Sorted(maps.Keys(byPos)), perTransaction) {
			facts := make([]any, len(positions))
			for i, pos := range positions {
				facts[i] = g.fact(byPos[pos])
			}
			if err := g.write(ctx, removeFacts+addFacts, parameters{"memory": memory, "positions": positions, "facts": facts}); err != nil {
				return err
			}
		}
	}
	return nil
}

// Unlink implements graph.Graph.
func (g *Graph) Unlink(ctx context.Context, memory int64, positions []int64) error {
	for batch := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(positions))), perTransaction) {
		if err := g.write(ctx, removeFacts, parameters{"memory": memory, "positions": batch}); err != nil {
			return err
		}
	}
	return nil
}

func (g *Graph) fact(s graph.Statement) parameters {
	entities, seen := []any{}, map[string]bool{}
	for i, e := range s.Entities {
		if !seen[e.Key] {
			seen[e.Key] = true
			entities = append(entities, parameters{"key": e.Key, "id": g.entityID(s.Ref.Memory, e.Key), "name": caption(e.Name), "first": i == 0})
		}
	}
	return parameters{"entities": entities, "properties": parameters{
		"pos": s.Ref.Pos, "id": s.ID, "space": s.Space, "label": s.Label, "attribute": caption(s.Attribute),
		"valid_from": s.ValidFrom.UTC(), // Neo4j refuses a zone whose name it does not know.
	}}
}

// entityID names an entity on its links, whose index finds an entity's latest few without reading the rest.
func (g *Graph) entityID(memory int64, key string) string {
	return fmt.Sprintf("%s/%d/%s", g.ledger, memory, key)
}

// caption makes text fit for display. The whole of it is in the ledger.
func caption(text string) string {
	return fmt.Sprintf("%.*s", longestText, strings.ToValidUTF8(text, "\uFFFD"))
}
