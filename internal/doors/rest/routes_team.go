package rest

import "github.com/lore/lore/schemas"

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
