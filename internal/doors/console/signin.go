package console

import (
	"crypto/rand"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/lore/lore/schemas"
)

// invitedFor is how long an unused link lasts, in a terminal's scrollback for one.
const invitedFor = time.Hour

// Invite returns the path of a link that signs the admin in, once, within an hour, on this process.
func (c *Console) Invite() string {
	token := rand.Text()
	c.invitations.Store(token, time.Now().Add(invitedFor))
	return root + "sign-in?token=" + token
}

type signInForm struct{ Next, Problem string }

func (c *Console) offerSignIn(w http.ResponseWriter, r *http.Request) {
	form, token := signInForm{Next: r.FormValue("next")}, r.FormValue("token")
	if token == "" || r.Method == http.MethodHead {
		c.render(w, r, http.StatusOK, "sign-in", form)
		return
	}
	if expiry, known := c.invitations.LoadAndDelete(token); known && time.Now().Before(expiry.(time.Time)) {
		c.admit(w, r, c.service.AdminKey)
		return
	}
	if c.cookies.key(r) != "" { // A second click on the link, in the browser that used it.
		http.Redirect(w, r, root, http.StatusSeeOther)
		return
	}
	form.Problem = "That link has been used, or has expired. Sign in with a key."
	c.render(w, r, http.StatusUnauthorized, "sign-in", form)
}

func (c *Console) signIn(w http.ResponseWriter, r *http.Request) {
	key := strings.TrimSpace(r.PostFormValue("key"))
	if _, err := c.service.Authenticate(r.Context(), key); err != nil {
		p := c.problemOf(r, err)
		c.render(w, r, p.Status, "sign-in", signInForm{Next: r.FormValue("next"), Problem: p.Detail})
		return
	}
	c.admit(w, r, key)
}

func (c *Console) admit(w http.ResponseWriter, r *http.Request, key string) {
	c.cookies.set(w, r, key, time.Now().Add(signedInFor))
	http.Redirect(w, r, ownPage(r.FormValue("next")), http.StatusSeeOther)
}

// ownPage keeps only a page's name and its query, so that no link can make the sign-in lead to another site.
func ownPage(address string) string {
	given, err := url.Parse(address)
	if err != nil {
		return root
	}
	folder, page := path.Split(given.Path)
	if folder != root || strings.Trim(page, "abcdefghijklmnopqrstuvwxyz") != "" {
		return root
	}
	return (&url.URL{Path: given.Path, RawQuery: given.Query().Encode()}).String()
}

func (c *Console) signOut(w http.ResponseWriter, r *http.Request) {
	c.cookies.set(w, r, "", time.Unix(0, 0))
	http.Redirect(w, r, root+"sign-in", http.StatusSeeOther)
}

// signedIn starts a visit, or answers the request itself and returns nil.
func (c *Console) signedIn(w http.ResponseWriter, r *http.Request) *visit {
	holder, err := c.service.Authenticate(r.Context(), c.cookies.key(r))
	switch {
	case err == nil:
		return &visit{Holder: holder, service: c.service, request: r}
	case schemas.CodeOf(err) != schemas.Unauthenticated:
		p := c.problemOf(r, err)
		c.render(w, r, p.Status, "sign-in", signInForm{Next: r.URL.RequestURI(), Problem: p.Detail})
	case r.Method == http.MethodGet && r.URL.RequestURI() != root:
		http.Redirect(w, r, root+"sign-in?next="+url.QueryEscape(r.URL.RequestURI()), http.StatusSeeOther)
	default:
		http.Redirect(w, r, root+"sign-in", http.StatusSeeOther)
	}
	return nil
}
