// Package console is lore's web console. Each page calls the operations with the signed-in key, so it has that key's rights
// and no others. Pages are made on the server and hold no script, and their policy forbids any.
package console

import (
	"embed"
	"net/http"
	"sync"

	"github.com/lore/lore/internal/memory"
	"github.com/lore/lore/schemas"
)

// root is the path of every page. The cookie is kept to it, since browsers send cookies to every port of a host.
const root = "/console/"

// largestForm fits the longest fact, percent-encoded.
const largestForm = 8 * schemas.MaxFactBytes

var guards = map[string]string{
	"Content-Security-Policy":      "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
	"Cross-Origin-Opener-Policy":   "same-origin",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Referrer-Policy":              "same-origin",
	"X-Content-Type-Options":       "nosniff",
	"Cache-Control":                "no-store", // What is forgotten must not last in a browser's cache.
}

//go:embed static templates
var files embed.FS

// Console is the console of one server.
type Console struct {
	service *memory.Service
	cookies cookies
	// invitations maps the token of each unused sign-in link to its expiry.
	invitations sync.Map
}

// Mount adds the console to mux.
func Mount(mux *http.ServeMux, service *memory.Service) *Console {
	c := &Console{service: service, cookies: newCookies(service.AdminKey, service.Ledger.Token("console"), service.Ledger.ID())}
	handle := func(method, path string, handler http.HandlerFunc) {
		mux.Handle(method+" "+root+path, guard(handler))
	}
	mux.Handle("GET /{$}", http.RedirectHandler(root, http.StatusFound))
	handle("GET", "static/{file}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "max-age=300")
		http.ServeFileFS(w, r, files, "static/"+r.PathValue("file"))
	})
	handle("GET", "sign-in", c.offerSignIn)
	handle("POST", "sign-in", c.signIn)
	handle("POST", "sign-out", c.signOut)

	handle("GET", "{$}", c.page("search", searchPage))
	handle("GET", "facts", c.page("facts", factsPage))
	handle("GET", "fact", c.page("fact", factPage))
	handle("GET", "graph", c.page("graph", graphPage))
	handle("GET", "sessions", c.page("sessions", sessionsPage))
	handle("GET", "session", c.page("session", sessionPage))
	handle("GET", "receipts", c.page("receipts", receiptsPage))
	handle("GET", "receipt", c.page("receipt", receiptPage))
	handle("GET", "disputes", c.page("disputes", disputesPage))
	handle("GET", "teams", c.page("teams", teamsPage))
	handle("GET", "health", c.page("health", healthPage))
	handle("GET", "", c.page("problem", func(v *visit) (any, error) {
		return nil, schemas.Errorf(schemas.NotFound, "there is no page %s", schemas.Quote(v.request.URL.Path))
	}))

	handle("POST", "correct", c.action(correct))
	handle("POST", "accept", c.action(accept))
	handle("POST", "retire", c.action(retire))
	handle("POST", "forget", c.action(forget))
	handle("POST", "retry", c.action(retry))
	return c
}

// guard refuses forms that come from another origin, and sets the headers that confine a page.
func guard(next http.Handler) http.Handler {
	next = http.MaxBytesHandler(http.NewCrossOriginProtection().Handler(next), largestForm)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range guards {
			w.Header().Set(name, value)
		}
		next.ServeHTTP(w, r)
	})
}
