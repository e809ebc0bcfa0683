package rest

import "github.com/lore/lore/schemas"

func (d door) storeRoutes() {
	s := d.service
	send(d, route{"writeDocuments", "POST /v1/documents", schemas.Writer, "Delete and store keyed documents"}, s.WriteDocuments)
	send(d, route{"readDocuments", "POST /v1/documents/read", schemas.Reader, "Get, list or search documents"}, s.ReadDocuments)
	send(d, route{"listPaths", "POST /v1/documents/paths", schemas.Reader, "List the paths that hold documents"}, s.Paths)
}
