package schemas

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"
	"unicode/utf8"
)

// Shelf keeps the documents of one kind of client apart from the others.
type Shelf string

// The shelves.
const (
	// StoreShelf holds items that agents look up. Each read of them leaves a receipt.
	StoreShelf Shelf = "store"
	// CheckpointShelf holds the saved state of runs.
	CheckpointShelf Shelf = "checkpoints"
	// AnnotationShelf holds data about facts, each under its fact's id. It goes when the fact is forgotten.
	AnnotationShelf Shelf = "annotations"
)

// Shelves lists them all.
var Shelves = []Shelf{StoreShelf, CheckpointShelf, AnnotationShelf}

// DocumentKind is the kind under which receipts and exports list a document.
const DocumentKind Kind = "document"

// The limits on documents.
const (
	// MaxAddressBytes bounds a path and key together, so that they fit an entry of a Postgres index.
	MaxAddressBytes = 2000
	MaxDocuments    = 10_000
	// MaxIndexTexts bounds the texts by which one document is found.
	MaxIndexTexts = 256
	// MaxDocumentsReplyBytes bounds the values and data that one read returns.
	MaxDocumentsReplyBytes = 64 << 20
	maxTTLSeconds          = 100 * 365 * 24 * 3600
)

// Address names a document on a shelf of one memory.
type Address struct {
	Path []string `json:"path" doc:"Labels, each compared whole."`
	Key  string   `json:"key,omitempty"`
}

// checkAddress allows an empty key, which in a link or a deletion stands for many documents.
func checkAddress(field string, a Address) error {
	whole := strings.Join(a.Path, "/") + "/" + a.Key
	if strings.ContainsRune(whole, 0) || strings.ContainsRune(whole, utf8.RuneError) {
		return Errorf(Invalid, "%s %s holds a NUL or invalid Unicode", field, Quote(whole))
	}
	return CheckSize(field+", in path and key,", len(whole), MaxAddressBytes, "bytes")
}

// Content is what a writer gives a document.
type Content struct {
	Address
	Value   json.RawMessage `json:"value,omitempty" doc:"JSON, which filters can match. Credentials in its strings are masked."`
	Data    []byte          `json:"data,omitempty" doc:"Bytes, which are not masked."`
	Index   []string        `json:"index,omitempty" doc:"The texts that a query is compared with."`
	Links   []Address       `json:"links,omitempty" doc:"Documents of the same shelf to return with this one. No key means all that have the path."`
	Session string          `json:"session,omitempty" doc:"Forgetting this session erases the document."`
	TTL     float64         `json:"ttl,omitempty" doc:"Seconds for which it lasts after a write, or a read that refreshes it. For ever by default."`
}

// CheckContent checks one document, whose own field name is given.
func CheckContent(field string, c Content) error {
	switch {
	case c.Key == "":
		return Errorf(Invalid, "%s.key is required", field)
	case c.TTL < 0 || c.TTL > maxTTLSeconds:
		return Errorf(Invalid, "%s.ttl must be from 0 to %d seconds, not %g", field, maxTTLSeconds, c.TTL)
	}
	return cmp.Or(
		checkAddress(field, c.Address),
		CheckSize(field+".index", len(c.Index), MaxIndexTexts, "items"),
		CheckList(field+".links", c.Links, MaxDocuments, checkAddress),
		CheckOptionalID(field+".session", c.Session),
	)
}

// NewDocument is a document to store.
type NewDocument struct {
	Content
	IfAbsent bool `json:"if_absent,omitempty" doc:"Keep the document that has this address, if there is one."`
}

// WriteDocumentsRequest deletes and then stores documents, all or none.
type WriteDocumentsRequest struct {
	Caller
	Shelf  Shelf         `json:"shelf" enum:"store,checkpoints,annotations"`
	Delete []Address     `json:"delete,omitempty" doc:"No key means every document at or below the path."`
	Put    []NewDocument `json:"put,omitempty"`
	Scope  Scope         `json:"scope,omitzero" required:"false"`
}

// Validate implements Request.
func (r WriteDocumentsRequest) Validate() error {
	return cmp.Or(
		CheckChoice("shelf", r.Shelf, Shelves...),
		CheckList("delete", r.Delete, MaxDocuments, func(field string, a Address) error {
			if a.Key == "" && len(a.Path) == 0 {
				return Errorf(Invalid, "%s needs a path or a key", field)
			}
			return checkAddress(field, a)
		}),
		CheckList("put", r.Put, MaxDocuments, func(field string, d NewDocument) error { return CheckContent(field, d.Content) }),
		r.Scope.Validate(),
	)
}

// WriteDocumentsReply counts what changed.
type WriteDocumentsReply struct {
	Stored  int `json:"stored"`
	Deleted int `json:"deleted"`
}

// Document is a stored document.
type Document struct {
	Content
	Author    string   `json:"author"`
	Scope     Scope    `json:"scope"`
	CreatedAt Time     `json:"created_at"`
	UpdatedAt Time     `json:"updated_at"`
	ExpiresAt Time     `json:"expires_at,omitzero" required:"false"`
	Score     *float64 `json:"score,omitempty" doc:"The best cosine between the query and its index texts."`
}

// Selection is what the reads of documents have in common. They see the one memory that they name: a user's, or the shared one.
type Selection struct {
	Reading
	Shelf  Shelf    `json:"shelf" enum:"store,checkpoints,annotations"`
	Path   []string `json:"path,omitempty"`
	Offset int      `json:"offset,omitempty"`
	Limit  int      `json:"limit,omitempty" minimum:"1" maximum:"1000" doc:"100 by default."`
}

// Size is the limit, or its default.
func (s Selection) Size() int { return cmp.Or(s.Limit, DefaultPage) }

// Validate implements Request.
func (s Selection) Validate() error {
	return cmp.Or(s.Reading.Validate(), CheckChoice("shelf", s.Shelf, Shelves...), checkAddress("path", Address{Path: s.Path}),
		CheckRange("offset", s.Offset, 0, 1<<30), CheckRange("limit", s.Size(), 1, MaxLimit))
}

// ReadDocumentsRequest selects documents. They come by path and then in the order of first writing, unless a field says otherwise.
type ReadDocumentsRequest struct {
	Selection
	Keys       []string        `json:"keys,omitempty" doc:"Only the documents that have the path and one of these keys."`
	Below      bool            `json:"below,omitempty" doc:"Also those whose path begins with the path."`
	Filter     json.RawMessage `json:"filter,omitempty" doc:"Fields that the value must have: equal, or by $eq, $ne, $gt, $gte, $lt and $lte."`
	Query      string          `json:"query,omitempty" doc:"Order by nearness in meaning. Documents with no index texts come last."`
	Descending bool            `json:"descending,omitempty" doc:"Order by key, greatest first."`
	Before     string          `json:"before,omitempty" doc:"With descending: only keys that sort before this."`
	Refresh    bool            `json:"refresh,omitempty" doc:"Start the ttl of each returned document again."`
}

// Validate implements Request.
func (r ReadDocumentsRequest) Validate() error {
	switch {
	case len(r.Filter) > 0 && !bytes.HasPrefix(r.Filter, []byte("{")):
		return Errorf(Invalid, "filter must be an object, not %s", Quote(string(r.Filter)))
	case r.Before != "" && !r.Descending:
		return Errorf(Invalid, "before needs descending")
	case r.Keys != nil && (r.Below || r.Descending):
		return Errorf(Invalid, "keys cannot go with below or descending")
	}
	return cmp.Or(
		r.Selection.Validate(),
		CheckList("keys", r.Keys, MaxLimit, func(field, key string) error { return checkAddress(field, Address{Key: key}) }),
		CheckSize("filter", len(r.Filter), MaxQueryBytes, "bytes"),
		CheckSize("query", len(r.Query), MaxQueryBytes, "bytes"),
	)
}

// ReadDocumentsReply holds the selected documents.
type ReadDocumentsReply struct {
	Receipt   string     `json:"receipt,omitempty"`
	Documents []Document `json:"documents"`
	Linked    []Document `json:"linked" doc:"What their links name, each once."`
}

// PathsRequest lists the paths that hold documents. In path and suffix, the label * matches any label.
type PathsRequest struct {
	Selection
	Suffix []string `json:"suffix,omitempty"`
	Depth  int      `json:"depth,omitempty" doc:"Cut each path to this many labels."`
}

// Validate implements Request.
func (r PathsRequest) Validate() error {
	return cmp.Or(r.Selection.Validate(), checkAddress("suffix", Address{Path: r.Suffix}), CheckRange("depth", r.Depth, 0, MaxAddressBytes))
}

// PathsReply holds paths, in order.
type PathsReply struct {
	Paths [][]string `json:"paths"`
}
