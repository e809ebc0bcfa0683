package importer

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/lore/lore/schemas"
)

// sendFacts sends every fact of the batch. The server knows which of them the file's last version had.
func (w *writer) sendFacts(ctx context.Context, request schemas.ImportFactsRequest) error {
	request.Source, request.Version, request.Revive = w.src.identity, w.src.version, w.options.Revive
	if w.src.format == Document {
		// Left undated, a passage would hold from any date that it mentions, and an edit might not replace it.
		request.At.Time = w.options.At.Or(time.Now())
		request.Prune = w.ended && w.src.subject != ""
	}
	for _, e := range w.batch {
		fact := schemas.ImportedFact{NewFact: *e.fact, ID: e.factID()}
		fact.Kind, fact.At.Time = cmp.Or(fact.Kind, w.options.Kind), fact.At.Or(w.options.At.Time)
		fact.Repeat = int(w.facts.next(digest(e.user, fact.ID, fact.At.UTC().String()))) - 1
		request.Facts = append(request.Facts, fact)
	}
	reply, err := w.lore.ImportFacts(ctx, request)
	w.count(reply)
	return err
}

// factID stands for what a fact says, whatever its date, its letter case or its spacing. A passage's key and outer
// headings only say where it stands, so a new title does not bring it back.
func (e entry) factID() string {
	fact := *e.fact
	if e.passage != "" {
		fact = schemas.NewFact{Text: e.passage}
	}
	fold := func(text string) string { return strings.Join(strings.Fields(strings.ToLower(text)), " ") }
	return digest(fold(fact.Text), fold(fact.Subject), fold(fact.Attribute), fold(fact.Value))
}
