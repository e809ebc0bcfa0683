package console

import (
	"context"
	"crypto/rand"
	"net/http"
	"net/url"
	"slices"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/memory"
	"github.com/lore/lore/schemas"
)

// pageSize is the length of the console's lists.
const pageSize = 50

// visit is one request by someone who is signed in. What it exports is for the templates.
type visit struct {
	// Holder is whose key it is.
	Holder access.Principal
	// Lens is the space, user and agent that the address names. Every link keeps them.
	Lens schemas.Caller
	// Actor is who the calls act as, given the key and the lens.
	Actor access.Actor
	// Page is the name of the template, and Pickers are the parts of the lens, as the page offers them.
	Page    string
	Pickers []picker

	service *memory.Service
	request *http.Request
}

// call runs an operation with the visitor's key. Pages reach memory in no other way.
func call[Req, Reply any](v *visit, op func(context.Context, access.Principal, Req) (*Reply, error), req Req) (*Reply, error) {
	return op(v.request.Context(), v.Holder, req)
}

// page serves a template with what load returns.
func (c *Console) page(name string, load func(*visit) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		v := c.signedIn(w, r)
		if v == nil {
			return
		}
		var data any
		err := v.focus()
		if err == nil || name == "health" && schemas.CodeOf(err) == schemas.Unavailable { // That page says which part is down.
			data, err = load(v)
		}
		if v.Page = name; err != nil {
			c.fail(w, v, err)
			return
		}
		c.render(w, r, http.StatusOK, name, v.With(data))
	}
}

// action serves a form, and goes on to the address that do returns.
func (c *Console) action(do func(*visit) (string, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		v := c.signedIn(w, r)
		if v == nil {
			return
		}
		if err := r.ParseForm(); err != nil {
			c.fail(w, v, schemas.Errorf(schemas.Invalid, "the form cannot be read: %w", err))
			return
		}
		var next string
		err := v.focus()
		if v.Lens.RequestID = r.PostFormValue("request_id"); err == nil {
			next, err = do(v)
		}
		if err != nil {
			c.fail(w, v, err)
			return
		}
		http.Redirect(w, r, next, http.StatusSeeOther)
	}
}

// focus reads the lens, and finds what else it could be.
func (v *visit) focus() error {
	lens := schemas.Caller{Space: v.Param("space"), User: v.Param("user"), Agent: v.Param("agent")}
	var spaces []string
	if v.Holder.IsAdmin() {
		known, err := call(v, v.service.Spaces, schemas.PageRequest{})
		if err != nil {
			return err
		}
		if spaces = known.Spaces; lens.Space == "" && len(spaces) > 0 && known.Next == nil && !slices.Contains(spaces, schemas.DefaultSpace) {
			lens.Space = spaces[0] // The default space is empty, and would look as if lore were.
		}
	}
	who, err := call(v, v.service.Identify, lens)
	if err != nil {
		return err
	}
	if v.Actor, err = v.Holder.Act(lens, &who.Agent); err != nil {
		return err
	}
	v.Lens = lens
	return v.addPickers(spaces)
}

// Param returns a parameter of the address or the form.
func (v *visit) Param(name string) string { return v.request.FormValue(name) }

// To is the address of a page under the same lens, with more parameters as names and values. An empty value removes one.
func (v *visit) To(page string, pairs ...string) string {
	return address(page, url.Values{}, append(v.lensPairs(), pairs...))
}

func (v *visit) lensPairs() []string {
	return []string{"space", v.Lens.Space, "user", v.Lens.User, "agent", v.Lens.Agent}
}

// Here is this page's address, with some parameters changed.
func (v *visit) Here(pairs ...string) string {
	return address(v.request.URL.Path[len(root):], v.request.URL.Query(), append([]string{"done", "", "cursor", ""}, pairs...))
}

func address(page string, query url.Values, pairs []string) string {
	for pair := range slices.Chunk(pairs, 2) {
		if query.Set(pair[0], pair[1]); pair[1] == "" {
			query.Del(pair[0])
		}
	}
	return (&url.URL{Path: root + page, RawQuery: query.Encode()}).String()
}

// paging asks for the page of a list that the address names.
func (v *visit) paging() schemas.PageRequest {
	return schemas.PageRequest{Caller: v.Lens, Limit: pageSize, Cursor: v.Param("cursor")}
}

// wholeSpace is the lens without its user or agent, for what concerns a space as a whole.
func (v *visit) wholeSpace() schemas.Caller { return schemas.Caller{Space: v.Lens.Space} }

// RequestID makes a form safe to send twice.
func (v *visit) RequestID() string { return rand.Text() }

// TemporalUI is the URL of the namespace in the Temporal UI, if lore knows it. As in the status report, it is the admin's alone.
func (v *visit) TemporalUI() string {
	if !v.Holder.IsAdmin() {
		return ""
	}
	return v.service.About.TemporalUI
}

// scene is what a template is given: the visit, and the thing to show.
type scene struct {
	*visit
	It any
}

// With sets a scene.
func (v *visit) With(it any) scene { return scene{v, it} }
