package rest

import "github.com/lore/lore/schemas"

func (d door) contextRoutes() {
	s := d.service
	send(d, route{"context", "POST /v1/context", schemas.Reader, "Get the best prompt that fits a budget"}, s.Context)
	send(d, route{"reread", "POST /v1/reread", schemas.Reader, "Get exact quotations from raw turns"}, s.Reread)
	query(d, route{"listNotes", "GET /v1/notes", schemas.Reader, "List notes"}, s.Notes)
}
