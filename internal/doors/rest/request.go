package rest

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/lore/lore/schemas"
)

// Key returns the key in a request's Authorization header, whatever its scheme is called.
func Key(r *http.Request) string {
	_, key, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.TrimSpace(key)
}

// Query reads a query string, and refuses whatever of it would be ignored. Otherwise "?user=ana" on a POST, or a misspelt
// "user", would share her words with every user.
func Query(r *http.Request, allowed ...string) (url.Values, error) {
	values, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, schemas.Errorf(schemas.Invalid, "the query string is malformed: %.100s", err)
	}
	for name, given := range values {
		if !slices.Contains(allowed, name) {
			return nil, schemas.Errorf(schemas.Invalid, "%s %.100s takes no %s in its query string", r.Method, r.URL.EscapedPath(), schemas.Quote(name))
		}
		if len(given) > 1 {
			return nil, schemas.Errorf(schemas.Invalid, "%s is given %d times in the query string", name, len(given))
		}
	}
	return values, nil
}
