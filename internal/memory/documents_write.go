package memory

import (
	"context"
	"time"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/jsondoc"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/secrets"
	"github.com/lore/lore/schemas"
)

// WriteDocuments deletes and then stores documents, in one transaction. A document keeps no history, so replacing one
// takes the same right as forgetting it.
func (s *Service) WriteDocuments(ctx context.Context, p access.Principal, req schemas.WriteDocumentsRequest) (*schemas.WriteDocumentsReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Writer)
	if err != nil {
		return nil, err
	}
	label, documents := c.Label(req.Scope), make([]*ledger.Document, len(req.Put))
	for i, put := range req.Put {
		documents[i] = newDocument(req.Shelf, put.Content, label)
		documents[i].WrittenAt(ledger.Now())
	}
	_ = s.embedDocuments(ctx, documents)             // If the embedder is down, the first search that needs the vectors makes them.
	if req.RequestID == "" && len(req.Delete) == 0 { // So a checkpointer writes, many times a turn.
		if added, err := s.Ledger.AddNewDocuments(ctx, c.place, documents); added || err != nil {
			return &schemas.WriteDocumentsReply{Stored: len(documents)}, err
		}
	}
	reply := &schemas.WriteDocumentsReply{}
	_, err = s.appendOnce(ctx, c, reply, func(a *ledger.Appender) (err error) {
		if reply.Deleted, err = deleteDocuments(ctx, a, c.Actor, req); err != nil {
			return err
		}
		reply.Stored, err = putDocuments(ctx, a, c.Actor, req.Put, documents)
		return err
	})
	return reply, err
}

func locationOf(shelf schemas.Shelf, address schemas.Address) ledger.Location {
	return ledger.Location{Folder: ledger.FolderOf(shelf, address.Path), Key: address.Key}
}

func newDocument(shelf schemas.Shelf, content schemas.Content, label *item.Label) *ledger.Document {
	masked := map[string]string{}
	d := &ledger.Document{
		Entry: ledger.Entry{Location: locationOf(shelf, content.Address), Label: label}, Session: content.Session, Links: content.Links,
		Value: maskJSON(content.Value, masked), Data: content.Data, TTL: time.Duration(content.TTL * float64(time.Second)),
	}
	for _, text := range content.Index {
		if known, ok := masked[text]; ok { // Away from its field's name, a password looks like any word.
			text = known
		}
		d.Texts = append(d.Texts, clean(text))
	}
	return d
}

// maskJSON masks the credentials in a value's strings, each read with its field's name, and notes what it changed in masked.
func maskJSON(value []byte, masked map[string]string) []byte {
	return jsondoc.Rewrite(value, func(name, text string) string {
		safe := secrets.MaskValue(name, text)
		if safe != text {
			masked[text] = safe
		}
		return safe
	})
}

// deleteDocuments takes no notice of what the actor cannot see.
func deleteDocuments(ctx context.Context, a *ledger.Appender, actor access.Actor, req schemas.WriteDocumentsRequest) (int, error) {
	var locations []ledger.Location
	var named []*ledger.Document
	for _, address := range req.Delete {
		location := locationOf(req.Shelf, address)
		if location.Key != "" {
			locations = append(locations, location)
			continue
		}
		below, err := a.EntriesBelow(ctx, location.Folder)
		if err != nil {
			return 0, err
		}
		named = append(named, below...)
	}
	single, err := a.EntriesIn(ctx, locations)
	if err != nil {
		return 0, err
	}
	positions, err := forgettableDocuments(actor, append(named, single...))
	if err != nil {
		return 0, err
	}
	return len(positions), a.DeleteDocuments(ctx, positions)
}

// forgettableDocuments returns the positions of those that the actor sees, or an error if it may not erase one of them.
func forgettableDocuments(actor access.Actor, documents []*ledger.Document) (positions []int64, err error) {
	now, seen := time.Now(), map[int64]bool{}
	for _, d := range documents {
		switch {
		case seen[d.Pos] || !actor.Sees(d.Label):
		case actor.MayForget(d.Label):
			positions, seen[d.Pos] = append(positions, d.Pos), true
		case !d.Expired(now):
			return nil, actor.Need(schemas.Curator, "delete a document that another agent wrote")
		}
	}
	return positions, nil
}

// putDocuments stores each document as its put asks. Of several for one location, the last that may replace the others wins.
func putDocuments(ctx context.Context, a *ledger.Appender, actor access.Actor, puts []schemas.NewDocument, documents []*ledger.Document) (int, error) {
	standing, err := standingIn(ctx, a, documents)
	if err != nil {
		return 0, err
	}
	var stored []*ledger.Document
	places := map[ledger.Location]int{}
	for i, d := range documents {
		switch old := standing[d.Location]; {
		case old == nil:
		case !actor.Sees(old):
			return 0, schemas.Errorf(schemas.Conflict, "put[%d]: key %s is taken by a document outside this agent's audience", i, schemas.Quote(d.Key))
		case puts[i].IfAbsent:
			continue
		case !actor.MayForget(old):
			return 0, actor.Need(schemas.Curator, "replace a document that another agent wrote")
		}
		standing[d.Location] = d.Label
		if place, again := places[d.Location]; again {
			stored[place] = d
		} else {
			places[d.Location], stored = len(stored), append(stored, d)
		}
	}
	return len(stored), a.PutDocuments(ctx, stored)
}

// standingIn returns the labels of what is now at the documents' locations, once it has deleted what has expired there.
func standingIn(ctx context.Context, a *ledger.Appender, documents []*ledger.Document) (map[ledger.Location]*item.Label, error) {
	locations := make([]ledger.Location, len(documents))
	for i, d := range documents {
		locations[i] = d.Location
	}
	entries, err := a.EntriesIn(ctx, locations)
	if err != nil {
		return nil, err
	}
	standing := map[ledger.Location]*item.Label{}
	var expired []int64
	for _, entry := range entries {
		if entry.Expired(a.Now) {
			expired = append(expired, entry.Pos)
		} else {
			standing[entry.Location] = entry.Label
		}
	}
	return standing, a.DeleteDocuments(ctx, expired)
}
