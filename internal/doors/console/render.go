package console

import (
	"bytes"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/lore/lore/schemas"
)

// templates holds each page by name. They are parsed at first use, so that commands which serve nothing start no slower.
var templates = sync.OnceValue(func() map[string]*template.Template {
	shared := must(template.New("").Funcs(wording).ParseFS(files, "templates/shared/*.html"))
	pages := map[string]*template.Template{}
	for _, file := range must(fs.Glob(files, "templates/*.html")) {
		pages[strings.TrimSuffix(path.Base(file), ".html")] = must(must(shared.Clone()).ParseFS(files, file))
	}
	return pages
})

// render sends a whole page or none.
func (c *Console) render(w http.ResponseWriter, r *http.Request, status int, name string, data any) {
	var page bytes.Buffer
	if err := templates()[name].ExecuteTemplate(&page, "document", data); err != nil {
		http.Error(w, c.problemOf(r, err).Detail, http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = page.WriteTo(w) // The browser may have gone.
}

var problems = map[schemas.Code]schemas.Problem{
	schemas.Invalid:         {Status: http.StatusUnprocessableEntity, Title: "That cannot be used"},
	schemas.Unauthenticated: {Status: http.StatusUnauthorized},
	schemas.Forbidden:       {Status: http.StatusForbidden, Title: "This key may not do that"},
	schemas.NotFound:        {Status: http.StatusNotFound, Title: "Not here"},
	schemas.Conflict:        {Status: http.StatusConflict, Title: "Something stands in the way"},
	schemas.TooLarge:        {Status: http.StatusRequestEntityTooLarge, Title: "That is too long"},
	schemas.Unavailable:     {Status: http.StatusServiceUnavailable, Title: "A part of lore is unavailable"},
}

// problemOf words an error for a person. One that lore did not foresee keeps its cause to the log.
func (c *Console) problemOf(r *http.Request, err error) schemas.Problem {
	if p, known := problems[schemas.CodeOf(err)]; known {
		p.Detail = sentence(err.Error())
		return p
	}
	if r.Context().Err() == nil {
		c.service.Log.ErrorContext(r.Context(), "a page of the console failed", "route", r.Pattern, "cause", err)
	}
	return schemas.Problem{Status: http.StatusInternalServerError, Title: "lore failed", Detail: "The server's log has the cause."}
}

func (c *Console) fail(w http.ResponseWriter, v *visit, err error) {
	if v.request.Method == http.MethodPost {
		v.Pickers = nil // They would lead to the form's address, which is no page.
	}
	p := c.problemOf(v.request, err)
	c.render(w, v.request, p.Status, "problem", v.With(p))
}

// notices are what a page says after a form has been sent. The address only picks one, so no link can put words there.
var notices = map[string]string{
	"corrected": "Corrected. The old fact stays as history, and agents who were shown it will be told.",
	"accepted":  "Accepted. It is current now.",
	"retired":   "Retired. It stays as history.",
	"forgotten": "Forgotten, in every store.",
	"retried":   "The failed work has been started again.",
}

// Notice reports on the form that led to this page, if one did.
func (v *visit) Notice() string { return notices[v.Param("done")] }
