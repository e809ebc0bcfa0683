package memory

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/lore/lore/internal/jsondoc"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/schemas"
)

// documentAnnex brings keyed documents under forget, export and import.
type documentAnnex struct{ *ledger.Ledger }

// surveyDocuments adds to the erasure of a session the documents of it that the caller sees.
func (s *Service) surveyDocuments(ctx context.Context, c *call, session string, erasure *ledger.Erasure) error {
	entries, err := s.Ledger.EntriesOfSession(ctx, c.place.Memory, session)
	if err == nil {
		erasure.Documents, err = forgettableDocuments(c.Actor, entries)
	}
	return err
}

// shortestWording is the length below which a fact's words could stand in a document by chance, or as part of its structure.
const shortestWording = 12

func (documentAnnex) erase(ctx context.Context, a *ledger.Appender, e *ledger.Erasure, _ *goneWords) error {
	if isWhole(e) {
		return a.DeleteAllDocuments(ctx)
	}
	wordings, err := a.Wordings(ctx, e)
	if err != nil {
		return err
	}
	var locations []ledger.Location
	byAuthor := map[string][]string{}
	for _, w := range wordings {
		locations = append(locations, locationOf(schemas.AnnotationShelf, schemas.Address{Key: w.ID}))
		for _, words := range []string{w.Text, w.Source} {
			if words = strings.TrimRight(words, ".! "); len(words) >= shortestWording {
				byAuthor[w.Author] = append(byAuthor[w.Author], words)
			}
		}
	}
	annotations, err := a.EntriesIn(ctx, locations)
	if err != nil {
		return err
	}
	var doomed []int64
	if a.Memory == e.Memory {
		doomed = slices.Clone(e.Documents)
	}
	for _, d := range annotations {
		doomed = append(doomed, d.Pos)
	}
	if err := a.DeleteDocuments(ctx, doomed); err != nil {
		return err
	}
	for author, wordings := range byAuthor {
		if err := blankCopies(ctx, a, author, wordings); err != nil {
			return err
		}
	}
	return nil
}

// blankCopies takes exact copies of sentences out of the documents of the agent that stated them. Single words stay, and so
// do other agents' documents: or anyone could damage them, by stating something and then forgetting it.
// Each gap is as long as its sentence, so that binary data stays readable.
func blankCopies(ctx context.Context, a *ledger.Appender, author string, wordings []string) error {
	slices.SortFunc(wordings, func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, words := range wordings {
		pairs = append(pairs, words, ledger.Gap+strings.Repeat(" ", len(words)-len(ledger.Gap)))
	}
	blank := strings.NewReplacer(pairs...).Replace
	var changed []*ledger.Document
	err := a.EachDocumentBy(ctx, author, func(d *ledger.Document) {
		value, data := jsondoc.Rewrite(d.Value, func(_, text string) string { return blank(text) }), []byte(blank(string(d.Data)))
		texts := slices.Clone(d.Texts)
		for i, text := range texts {
			texts[i] = blank(text)
		}
		if !bytes.Equal(value, d.Value) || !bytes.Equal(data, d.Data) || !slices.Equal(texts, d.Texts) {
			d.Value, d.Data, d.Texts, d.Embedder, d.Vectors = value, data, texts, "", nil
			changed = append(changed, d)
		}
	})
	if err != nil {
		return err
	}
	return a.PutDocuments(ctx, changed)
}

// exportedDocument is a document in an export.
type exportedDocument struct {
	Shelf schemas.Shelf `json:"shelf"`
	schemas.Document
}

func (x documentAnnex) export(ctx context.Context, place ledger.Place, emit func(schemas.ExportedAnnex) error) error {
	var failed error
	for _, shelf := range schemas.Shelves {
		err := x.Scan(ctx, place.Memory, ledger.Range{Folder: ledger.FolderOf(shelf, nil), Below: true}, schemas.DefaultPage, func(d *ledger.Document) bool {
			if d.Expired(ledger.Now()) {
				return true
			}
			record := schemas.ExportedAnnex{Kind: string(schemas.DocumentKind)}
			if record.Data, failed = json.Marshal(exportedDocument{shelf, renderDocument(d)}); failed == nil {
				failed = emit(record)
			}
			return failed == nil
		})
		if err != nil || failed != nil {
			return cmp.Or(err, failed)
		}
	}
	return nil
}

func (documentAnnex) restore(ctx context.Context, a *ledger.Appender, record schemas.ExportedAnnex) (known, stored bool, err error) {
	if record.Kind != string(schemas.DocumentKind) {
		return false, false, nil
	}
	var in exportedDocument
	if err := schemas.Decode(record.Data, &in); err != nil {
		return true, false, err
	}
	request := schemas.WriteDocumentsRequest{Shelf: in.Shelf, Put: []schemas.NewDocument{{Content: in.Content}}, Scope: in.Scope}
	if err := cmp.Or(request.Validate(), schemas.CheckGiven("a document's scope.audience", in.Scope.Audience)); err != nil {
		return true, false, err
	}
	d := newDocument(in.Shelf, in.Content, importedLabel(in.Author, in.Scope))
	d.Created, d.Updated = in.CreatedAt.Or(a.Now), in.UpdatedAt.Or(a.Now)
	d.ExpireAt(in.ExpiresAt.Or(a.Now.Add(d.TTL)))
	documents := []*ledger.Document{d}
	if standing, err := standingIn(ctx, a, documents); err != nil || len(standing) > 0 {
		return true, false, err
	}
	return true, true, a.PutDocuments(ctx, documents)
}
