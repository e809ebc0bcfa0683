package memory

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/jsondoc"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/schemas"
)

// shelfRead is one read of documents.
type shelfRead struct {
	*Service
	*call
	req schemas.Selection
	now time.Time
	// bytes counts the values and data of the reply so far.
	bytes int
}

func (s *Service) beginShelfRead(ctx context.Context, p access.Principal, req schemas.Request, selection schemas.Selection) (*shelfRead, error) {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	return &shelfRead{Service: s, call: c, req: selection, now: ledger.Now()}, err
}

// shows is the one decision of which documents a read may return.
func (r *shelfRead) shows(d *ledger.Document) bool {
	return r.Sees(d.Label) && access.Meets(r.req.Conditions, d.Label.Scope) && !access.Expired(d.Label.Scope, r.now) && !d.Expired(r.now)
}

// fits counts a document towards the reply, and reports whether that is still within its limit.
func (r *shelfRead) fits(d *ledger.Document) bool {
	r.bytes += len(d.Value) + len(d.Data)
	return r.bytes <= schemas.MaxDocumentsReplyBytes
}

// ReadDocuments returns the selected documents that the caller may see, with those that they link to.
func (s *Service) ReadDocuments(ctx context.Context, p access.Principal, req schemas.ReadDocumentsRequest) (*schemas.ReadDocumentsReply, error) {
	r, err := s.beginShelfRead(ctx, p, req, req.Selection)
	if err != nil {
		return nil, err
	}
	req.Query = clean(req.Query)
	found, err := r.find(ctx, req)
	if err != nil {
		return nil, err
	}
	linked, err := r.follow(ctx, found)
	if err != nil {
		return nil, err
	}
	if r.bytes > schemas.MaxDocumentsReplyBytes {
		return nil, schemas.Errorf(schemas.TooLarge, "the documents hold over %d bytes: ask for fewer", schemas.MaxDocumentsReplyBytes)
	}
	all := slices.Concat(found, linked)
	if req.Refresh {
		if err := r.refresh(ctx, all); err != nil {
			return nil, err
		}
	}
	reply := &schemas.ReadDocumentsReply{Documents: renderScored(found), Linked: renderScored(linked)}
	if req.Shelf == schemas.StoreShelf {
		reply.Receipt, err = r.record(ctx, req.Query, all)
	}
	return reply, err
}

func (r *shelfRead) find(ctx context.Context, req schemas.ReadDocumentsRequest) (found []scored, err error) {
	matches := func(*ledger.Document) bool { return true }
	if len(req.Filter) > 0 {
		test, err := jsondoc.Compile(jsondoc.Decode(maskJSON(req.Filter, map[string]string{}))) // Masked, it matches what was stored.
		if err != nil {
			return nil, err
		}
		matches = func(d *ledger.Document) bool { return test(jsondoc.Decode(d.Value)) }
	}
	each := func(wanted int, fn func(*ledger.Document) bool) error {
		return r.candidates(ctx, req, wanted, func(d *ledger.Document) bool { return !r.shows(d) || !matches(d) || fn(d) })
	}
	if req.Query != "" {
		return r.nearest(ctx, req.Query, each)
	}
	skip := req.Offset
	err = each(req.Offset+req.Size(), func(d *ledger.Document) bool {
		if skip--; skip >= 0 {
			return true
		}
		found = append(found, scored{Document: d})
		return r.fits(d) && len(found) < req.Size()
	})
	return found, err
}

// candidates calls fn for the documents at the addresses that a request names, in its order, until fn returns false.
func (r *shelfRead) candidates(ctx context.Context, req schemas.ReadDocumentsRequest, wanted int, fn func(*ledger.Document) bool) error {
	folder := ledger.FolderOf(req.Shelf, req.Path)
	if req.Keys == nil {
		return r.Ledger.Scan(ctx, r.place.Memory, ledger.Range{Folder: folder, Below: req.Below, Descending: req.Descending, Before: req.Before}, wanted, fn)
	}
	locations := make([]ledger.Location, len(req.Keys))
	for i, key := range req.Keys {
		locations[i] = ledger.Location{Folder: folder, Key: key}
	}
	return r.Ledger.EachDocumentIn(ctx, r.place.Memory, locations, fn)
}

// follow returns what the documents link to, each once.
func (r *shelfRead) follow(ctx context.Context, documents []scored) (linked []scored, err error) {
	taken := map[int64]bool{}
	take := func(d *ledger.Document) bool {
		if taken[d.Pos] || !r.shows(d) {
			return true
		}
		linked, taken[d.Pos] = append(linked, scored{Document: d}), true
		return r.fits(d)
	}
	var locations []ledger.Location
	named := map[ledger.Location]bool{}
	for _, d := range documents {
		for _, link := range d.Links {
			location := locationOf(r.req.Shelf, link)
			switch {
			case named[location]:
			case location.Key != "":
				locations = append(locations, location)
			default:
				if err := r.Ledger.Scan(ctx, r.place.Memory, ledger.Range{Folder: location.Folder}, schemas.DefaultPage, take); err != nil {
					return nil, err
				}
			}
			named[location] = true
		}
	}
	err = r.Ledger.EachDocumentIn(ctx, r.place.Memory, locations, take)
	return linked, err
}

func (r *shelfRead) refresh(ctx context.Context, documents []scored) error {
	var positions []int64
	for _, d := range documents {
		if d.TTL > 0 {
			positions = append(positions, d.Pos)
			d.ExpireAt(r.now.Add(d.TTL))
		}
	}
	if len(positions) == 0 {
		return nil
	}
	return r.Ledger.RefreshDocuments(ctx, r.place.Memory, positions, r.now)
}

// record stores the read's receipt, and returns its id. Documents are listed as stale, since no correction follows from one.
func (r *shelfRead) record(ctx context.Context, query string, shown []scored) (string, error) {
	receipt := r.receipt(string(r.req.Shelf), r.req.Session, query)
	for _, d := range shown {
		one := ledger.Shown{Ref: item.Ref{Memory: r.place.Memory, Pos: d.Pos}, Why: "selected", Stale: true}
		if d.score != nil {
			one.Why, one.Score = "meaning", math.Floor(*d.score*1e4)/1e4
		}
		receipt.Shown = append(receipt.Shown, one)
	}
	first, err := r.keep(ctx, r.call, receipt)
	if first != nil {
		return first.ID, err
	}
	return receipt.ID, err
}

// addDocumentsAt adds the documents at those positions to what receipts can show. It gives the address, as the value may have changed.
func (s *Service) addDocumentsAt(ctx context.Context, memory int64, positions []int64, shown map[item.Ref]schemas.Shown) error {
	entries, err := s.Ledger.EntriesAt(ctx, memory, positions)
	for _, d := range entries {
		_, path := d.Folder.Split()
		shown[item.Ref{Memory: memory, Pos: d.Pos}] = schemas.Shown{Kind: schemas.DocumentKind, ID: d.Key, Text: strings.Join(append(path, d.Key), "/")}
	}
	return err
}

func renderScored(documents []scored) []schemas.Document {
	rendered := make([]schemas.Document, len(documents))
	for i, d := range documents {
		rendered[i] = renderDocument(d.Document)
		rendered[i].Index, rendered[i].Score = nil, d.score
	}
	return rendered
}

func renderDocument(d *ledger.Document) schemas.Document {
	_, path := d.Folder.Split()
	return schemas.Document{
		Content: schemas.Content{
			Address: schemas.Address{Path: path, Key: d.Key},
			Value:   d.Value, Data: d.Data, Index: d.Texts, Links: d.Links, Session: d.Session, TTL: d.TTL.Seconds(),
		},
		Author: d.Label.Author, Scope: d.Label.Scope,
		CreatedAt: schemas.Time{Time: d.Created}, UpdatedAt: schemas.Time{Time: d.Updated}, ExpiresAt: schemas.Time{Time: d.Expires()},
	}
}

// anyLabel matches every label of a path.
const anyLabel = "*"

// Paths lists the paths that hold a document which the caller may see.
func (s *Service) Paths(ctx context.Context, p access.Principal, req schemas.PathsRequest) (*schemas.PathsReply, error) {
	r, err := s.beginShelfRead(ctx, p, req, req.Selection)
	if err != nil {
		return nil, err
	}
	literal := req.Path
	if i := slices.Index(literal, anyLabel); i >= 0 {
		literal = literal[:i]
	}
	entries, err := s.Ledger.Folders(ctx, r.place.Memory, ledger.FolderOf(req.Shelf, literal))
	matches := func(label, pattern string) bool { return pattern == anyLabel || pattern == label }
	paths := [][]string{}
	for _, entry := range entries {
		_, path := entry.Folder.Split()
		if len(path) < max(len(req.Path), len(req.Suffix)) || !r.shows(entry) ||
			!slices.EqualFunc(path[:len(req.Path)], req.Path, matches) || !slices.EqualFunc(path[len(path)-len(req.Suffix):], req.Suffix, matches) {
			continue
		}
		if req.Depth > 0 {
			path = path[:min(len(path), req.Depth)]
		}
		paths = append(paths, path)
	}
	return &schemas.PathsReply{Paths: window(slices.CompactFunc(paths, slices.Equal), req.Selection)}, err
}

// window is the part of a list that a selection's offset and limit ask for.
func window[T any](all []T, s schemas.Selection) []T {
	return all[min(s.Offset, len(all)):min(s.Offset+s.Size(), len(all))]
}
