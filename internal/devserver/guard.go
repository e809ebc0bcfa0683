package devserver

import (
	"errors"
	"net/http"
	"net/url"

	"go.temporal.io/server/common/authorization"
)

const originHeader = "origin"

// refuseBrowsers guards Temporal's own HTTP listener, which takes no middleware. Temporal is told that credentials
// come in the Origin header. A browser sends that with every POST, the only method of Nexus, and no other client does.
type refuseBrowsers struct{}

func (refuseBrowsers) GetClaims(info *authorization.AuthInfo) (*authorization.Claims, error) {
	if info.AuthToken != "" {
		return nil, errors.New("web pages may not call the embedded Temporal server")
	}
	return &authorization.Claims{}, nil
}

// ownPagesOnly admits the UI's own pages, links to them, and clients that are no browser.
func ownPagesOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// A site that points its name at 127.0.0.1 is its own origin, so only Host gives it away.
		if _, ok := loopback((&url.URL{Host: r.Host}).Hostname()); !ok {
			http.Error(w, "open the Temporal UI at localhost or a loopback address", http.StatusForbidden)
			return
		}
		if fromAnotherSite(r) {
			http.Error(w, "other sites may not use the Temporal UI", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func fromAnotherSite(r *http.Request) bool {
	if origin := r.Header.Get(originHeader); origin != "" {
		return origin != "http://"+r.Host
	}
	switch r.Header.Get("Sec-Fetch-Site") {
	case "", "none", "same-origin":
		return false
	}
	followsLink := r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Dest") == "document"
	return !followsLink
}
