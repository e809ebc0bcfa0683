package rest

import "github.com/lore/lore/schemas"

func (d door) memoryRoutes() {
	s := d.service
	send(d, route{"remember", "POST /v1/turns", schemas.Writer, "Add turns to a session"}, s.Remember)
	send(d, route{"state", "POST /v1/facts", schemas.Writer, "State facts or rules"}, s.State)
	send(d, route{"importFacts", "POST /v1/import/facts", schemas.Writer, "State the facts that are new in a file"}, s.ImportFacts)
	send(d, route{"recall", "POST /v1/recall", schemas.Reader, "Search facts, rules and turns"}, s.Recall)
	send(d, route{"forget", "POST /v1/forget", schemas.Writer, "Erase facts, a session, a user or a space"}, s.Forget)
	act(d, route{"retire", "POST /v1/facts/{id}/retire", schemas.Writer, "End a fact, and keep it as history"}, s.Retire)
	act(d, route{"accept", "POST /v1/facts/{id}/accept", schemas.Curator, "Make a disputed or wrongly replaced fact current"}, s.Accept)

	query(d, route{"listFacts", "GET /v1/facts", schemas.Reader, "List facts and rules"}, s.Facts)
	query(d, route{"getFact", "GET /v1/facts/{id}", schemas.Reader, "Get a fact with its history"}, s.Fact)
	query(d, route{"listReaders", "GET /v1/facts/{id}/readers", schemas.Reader, "Say who was shown a fact"}, s.Readers)
	query(d, route{"listTurns", "GET /v1/turns", schemas.Reader, "List turns"}, s.Turns)
	query(d, route{"getExcerpt", "GET /v1/excerpt", schemas.Reader, "Get a turn among its neighbours, with the facts that they state"}, s.Excerpt)
	query(d, route{"listSessions", "GET /v1/sessions", schemas.Reader, "List sessions"}, s.Sessions)
	query(d, route{"listUsers", "GET /v1/users", schemas.Reader, "List users"}, s.Users)
	query(d, route{"getEntities", "GET /v1/entities", schemas.Reader, "Get entities and their links"}, s.Entities)
	query(d, route{"listReceipts", "GET /v1/receipts", schemas.Reader, "List receipts"}, s.Receipts)
	query(d, route{"getReceipt", "GET /v1/receipts/{id}", schemas.Reader, "Get a receipt"}, s.Receipt)
}

func (d door) adminRoutes() {
	s := d.service
	query(d, route{"whoami", "GET /v1/whoami", schemas.Reader, "Say who a call acts as"}, s.Identify)
	query(d, route{"getStatus", "GET /v1/status", schemas.Reader, "Report on the stores and the space"}, s.Status)
	send(d, route{"settle", "POST /v1/settle", schemas.Reader, "Wait up to 30 s for the space's background work"}, s.Settle)
	send(d, route{"retry", "POST /v1/retry", schemas.Writer, "Start failed work again"}, s.Retry)

	query(d, route{"listPolicies", "GET /v1/policies", schemas.Reader, "List conflict policies"}, s.Policies)
	send(d, route{"setPolicy", "PUT /v1/policies", schemas.Curator, "Set an attribute's conflict policy"}, s.SetPolicy)
	query(d, route{"getRetention", "GET /v1/retention", schemas.Reader, "Get the space's retention"}, s.Retention)
	send(d, route{"setRetention", "PUT /v1/retention", schemas.Admin, "Set the space's retention"}, s.SetRetention)

	send(d, route{"putAgent", "POST /v1/agents", schemas.Admin, "Make an agent, or rotate its key"}, s.PutAgent)
	query(d, route{"listAgents", "GET /v1/agents", schemas.Admin, "List agents"}, s.Agents)
	query(d, route{"revokeAgent", "DELETE /v1/agents/{id}", schemas.Admin, "Revoke an agent"}, s.RevokeAgent)
	query(d, route{"listActs", "GET /v1/audit", schemas.Admin, "List administrative acts"}, s.Acts)
	query(d, route{"listSpaces", "GET /v1/spaces", schemas.Admin, "List spaces"}, s.Spaces)
	send(d, route{"reindex", "POST /v1/reindex", schemas.Admin, "Start rebuilding the indexes of every space"}, s.Reindex)
	query(d, route{"getReindex", "GET /v1/reindex", schemas.Admin, "Report on the latest reindex"}, s.Reindexing)
	send(d, route{"import", "POST /v1/import", schemas.Admin, "Store records of an export"}, s.Import)
	d.export(route{"export", "GET /v1/export", schemas.Admin, "Stream a space, or one user, as JSON Lines"})
}

func (d door) contextRoutes() {
	s := d.service
	send(d, route{"context", "POST /v1/context", schemas.Reader, "Get the best prompt that fits a budget"}, s.Context)
	send(d, route{"reread", "POST /v1/reread", schemas.Reader, "Get exact quotations from raw turns"}, s.Reread)
	query(d, route{"listNotes", "GET /v1/notes", schemas.Reader, "List notes"}, s.Notes)
}

func (d door) teamRoutes() {
	s := d.service
	send(d, route{"sync", "POST /v1/sync", schemas.Reader, "Get corrections, and compare a summary and beliefs with teammates'"}, s.Sync)
	query(d, route{"getBoard", "GET /v1/board", schemas.Reader, "Get a team's board"}, s.Board)
	query(d, route{"getTeam", "GET /v1/team", schemas.Reader, "Say where a team stands: its board, stale agents and strategies"}, s.Overview)
	query(d, route{"listDisputes", "GET /v1/disputes", schemas.Reader, "List what a team's beliefs differ on"}, s.Disputes)
	send(d, route{"post", "POST /v1/board", schemas.Writer, "Make one change to a team's board"}, s.Post)
	send(d, route{"recordOutcome", "POST /v1/outcomes", schemas.Writer, "Record how a task ended"}, s.RecordOutcome)
	query(d, route{"getAdvice", "GET /v1/advice", schemas.Reader, "Say who should do a type of task, and how"}, s.Advise)
	send(d, route{"watch", "POST /v1/watches", schemas.Admin, "Have a workflow signalled when an agent goes stale"}, s.Watch)
	d.events(route{"followStale", "GET /v1/events", schemas.Reader, "Stream an event whenever an agent goes stale"})
	query(d, route{"getNightly", "GET /v1/nightly", schemas.Admin, "Report on the nightly schedule and its last run"}, s.Nightly)
	send(d, route{"consolidate", "POST /v1/consolidate", schemas.Admin, "Do the night's work for the space now"}, s.Consolidate)
}

func (d door) documentRoutes() {
	s := d.service
	send(d, route{"writeDocuments", "POST /v1/documents", schemas.Writer, "Delete and store keyed documents"}, s.WriteDocuments)
	send(d, route{"readDocuments", "POST /v1/documents/read", schemas.Reader, "Get, list or search documents"}, s.ReadDocuments)
	send(d, route{"listPaths", "POST /v1/documents/paths", schemas.Reader, "List the paths that hold documents"}, s.Paths)
}
