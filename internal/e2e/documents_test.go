package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/lore/lore/internal/client"
	"github.com/lore/lore/schemas"
)

const writeDocuments, readDocuments = "POST /v1/documents", "POST /v1/documents/read"

// address reads "a/b/key", or with no key "a/b/".
func address(text string) schemas.Address {
	labels := strings.Split(text, "/")
	return schemas.Address{Path: labels[:len(labels)-1], Key: labels[len(labels)-1]}
}

func storeItem(at, value string) schemas.NewDocument {
	return schemas.NewDocument{Content: schemas.Content{Address: address(at), Value: json.RawMessage(value)}}
}

func putting(documents ...schemas.NewDocument) schemas.WriteDocumentsRequest {
	return schemas.WriteDocumentsRequest{Shelf: schemas.StoreShelf, Put: documents}
}

func deleting(at string) schemas.WriteDocumentsRequest {
	return schemas.WriteDocumentsRequest{Shelf: schemas.StoreShelf, Delete: []schemas.Address{address(at)}}
}

func (c caller) changeDocuments(request schemas.WriteDocumentsRequest) schemas.WriteDocumentsReply {
	c.t.Helper()
	return must[schemas.WriteDocumentsReply](c, writeDocuments, request)
}

func (c caller) selectDocuments(request schemas.ReadDocumentsRequest) schemas.ReadDocumentsReply {
	c.t.Helper()
	request.Shelf = schemas.StoreShelf
	return must[schemas.ReadDocumentsReply](c, readDocuments, request)
}

func (c caller) allDocuments() []schemas.Document {
	c.t.Helper()
	return c.selectDocuments(schemas.ReadDocumentsRequest{Below: true}).Documents
}

func (c caller) documentPaths() [][]string {
	c.t.Helper()
	return must[schemas.PathsReply](c, "POST /v1/documents/paths", schemas.PathsRequest{Selection: schemas.Selection{Shelf: schemas.StoreShelf}}).Paths
}

func addresses(documents []schemas.Document) string {
	return strings.Join(each(documents, func(d schemas.Document) string { return strings.Join(append(d.Path, d.Key), "/") }), " ")
}

func TestDocuments(t *testing.T) {
	onEachBackend(t, func(t *testing.T, admin caller) {
		for name, test := range map[string]func(*testing.T, caller){
			"selection": documentsAreSelected, "access": documentsKeepToTheirAudience, "expiry": documentsExpire,
			"masking": documentsLoseCredentials, "forgetting": documentsAreForgotten, "export": documentsMove,
			"races": documentsHaveOneFirstWriter,
		} {
			t.Run(name, func(t *testing.T) { test(t, spaceOn(t, admin.lore)) })
		}
	})
}

func documentsAreSelected(t *testing.T, c caller) {
	linking := storeItem("a/B", `{"n":2}`)
	linking.Links, linking.Data = []schemas.Address{address("ab/"), address("a/b/c"), address("ab/x"), address("a/absent")}, []byte{0, 255}
	c.changeDocuments(putting(storeItem("ab/x", `{"n":1}`), storeItem("a/z", `{"n":0}`), storeItem("a/b/c", `{"n":3}`), linking, storeItem("a/a", `{"n":1}`)))
	late := storeItem("a/a", `{"n":9}`)
	late.IfAbsent = true
	assert.Equal(t, 1, c.changeDocuments(putting(storeItem("a/z", `{"n":5}`), storeItem("a/z", `{"n":1}`), late)).Stored)

	in, second := schemas.Selection{Path: []string{"a"}}, schemas.Selection{Offset: 1, Limit: 1}
	for want, request := range map[string]schemas.ReadDocumentsRequest{
		"a/z a/B a/a":       {Selection: in},
		"a/z a/B a/a a/b/c": {Selection: in, Below: true},
		"a/z a/a a/B":       {Selection: in, Descending: true},
		"a/a a/B":           {Selection: in, Descending: true, Before: "z"},
		"a/z":               {Selection: in, Keys: []string{"z", "x"}},
		"a/z a/a ab/x":      {Below: true, Filter: json.RawMessage(`{"n":1}`)},
		"a/b/c":             {Selection: second, Below: true, Filter: json.RawMessage(`{"n":{"$gt":1}}`)},
		"a/B":               {Selection: second, Below: true, Descending: true, Filter: json.RawMessage(`{"n":{"$gt":1}}`)},
	} {
		assert.Equal(t, want, addresses(c.selectDocuments(request).Documents))
	}
	reply := c.selectDocuments(schemas.ReadDocumentsRequest{Selection: in, Keys: []string{"B"}})
	assert.Equal(t, linking.Data, reply.Documents[0].Data)
	assert.Equal(t, "ab/x a/b/c", addresses(reply.Linked))
	receipt := must[schemas.Receipt](c, "GET /v1/receipts/"+reply.Receipt, schemas.Caller{})
	assert.Equal(t, []string{"a/B", "ab/x", "a/b/c"}, each(receipt.Shown, func(s schemas.Shown) string { return s.Text }))

	assert.Equal(t, [][]string{{"a"}, {"a", "b"}, {"ab"}}, c.documentPaths())
	assert.Equal(t, 4, c.changeDocuments(deleting("a/")).Deleted)
	assert.Equal(t, "ab/x", addresses(c.allDocuments()))
	assert.Contains(t, refused(c, schemas.Invalid, writeDocuments, putting(storeItem("a\x00b/c", "1"))), "NUL")
	refused(c, schemas.TooLarge, writeDocuments, putting(storeItem(strings.Repeat("x", schemas.MaxAddressBytes)+"/k", "1")))
}

func documentsHaveOneFirstWriter(t *testing.T, c caller) {
	c.changeDocuments(putting(storeItem("a/first", "0")))
	twice := c.changeDocuments(putting(storeItem("a/twice", "1"), storeItem("a/twice", "2")))
	assert.Equal(t, 1, twice.Stored)

	var writers errgroup.Group
	var stored atomic.Int64
	for n := range 8 {
		writers.Go(func() error {
			contested := storeItem("a/contested", "3")
			contested.IfAbsent = true
			reply, err := try[schemas.WriteDocumentsReply](c, writeDocuments, putting(contested, storeItem(fmt.Sprint("a/", n), "4")))
			stored.Add(int64(reply.Stored))
			return err
		})
	}
	require.NoError(t, writers.Wait())
	assert.EqualValues(t, 1+8, stored.Load())
	assert.Equal(t, "0 2 3"+strings.Repeat(" 4", 8), strings.Join(each(c.allDocuments(), func(d schemas.Document) string { return string(d.Value) }), " "))
}

func documentsKeepToTheirAudience(t *testing.T, admin caller) {
	author, mate, lead := admin.agent("author", schemas.Writer, "red"), admin.agent("mate", schemas.Writer, "red"), admin.agent("lead", schemas.Curator, "red")
	outsider := admin.agent("outsider", schemas.Curator, "blue")
	plan, pointer := storeItem("plans/k", "1"), storeItem("mine/k", "1")
	plan.Session, pointer.Links = "thread", []schemas.Address{address("plans/"), address("plans/k")}
	author.changeDocuments(putting(plan))
	forgetThread := schemas.ForgetRequest{What: schemas.ForgetSession, Session: "thread"}

	outsider.changeDocuments(putting(pointer))
	seen := outsider.selectDocuments(schemas.ReadDocumentsRequest{Below: true})
	assert.Equal(t, "mine/k", addresses(append(seen.Documents, seen.Linked...)))
	assert.Equal(t, [][]string{{"mine"}}, outsider.documentPaths())
	refused(outsider, schemas.Conflict, writeDocuments, putting(plan))
	assert.Zero(t, outsider.changeDocuments(deleting("plans/")).Deleted)
	must[schemas.ForgetReply](outsider, "POST /v1/forget", forgetThread)

	refused(mate, schemas.Forbidden, writeDocuments, putting(storeItem("plans/new", "1"), plan))
	refused(mate, schemas.Forbidden, writeDocuments, deleting("plans/k"))
	refused(mate, schemas.Forbidden, "POST /v1/forget", forgetThread)
	assert.Equal(t, "plans/k", addresses(mate.allDocuments()))
	assert.Empty(t, mate.of("ana").allDocuments())
	assert.Empty(t, spaceOn(t, admin.lore).allDocuments())

	must[schemas.ForgetReply](lead, "POST /v1/forget", forgetThread)
	assert.Equal(t, "mine/k", addresses(admin.allDocuments()))
}

func documentsExpire(t *testing.T, c caller) {
	brief, lasting := storeItem("brief/k", "1"), storeItem("lasting/k", "1")
	brief.TTL, lasting.TTL = 0.001, 3600
	c.changeDocuments(putting(brief, lasting))
	require.Eventually(t, func() bool { return len(c.allDocuments()) == 1 }, time.Minute, time.Millisecond)
	assert.Equal(t, [][]string{{"lasting"}}, c.documentPaths())

	before := c.allDocuments()[0].ExpiresAt
	c.selectDocuments(schemas.ReadDocumentsRequest{Below: true, Refresh: true})
	assert.True(t, c.allDocuments()[0].ExpiresAt.After(before.Time))
}

func documentsLoseCredentials(t *testing.T, c caller) {
	const password = "x9Kq2" + "Lm7Zp4Rw8Tv3Bn"
	login := storeItem("logins/k", fmt.Sprintf(`{"password":%q,"note":"say \"hi\""}`, password))
	login.Index = []string{password}
	c.changeDocuments(putting(login))
	found := c.selectDocuments(schemas.ReadDocumentsRequest{Below: true, Filter: login.Value}).Documents
	require.Len(t, found, 1)
	assert.Regexp(t, `^{"password":"\[secret:[a-z-]+\]","note":"say \\"hi\\""}$`, string(found[0].Value))
	assert.NotContains(t, string(c.exportedDocuments()[0].Annex.Data), password)
}

func documentsAreForgotten(t *testing.T, admin caller) {
	const words = "Ana keeps a key under the geranium"
	ana, other := admin.agent("scribe", schemas.Writer).of("ana"), admin.agent("other", schemas.Writer).of("ana")
	copied := storeItem("notes/copy", `{"text":"Note: `+words+`!","flower":"geranium"}`)
	copied.Index = []string{words}
	ana.changeDocuments(putting(copied))
	other.changeDocuments(putting(storeItem("notes/theirs", `"`+words+`"`)))
	fact := ana.state(schemas.NewFact{Text: words + "."}, schemas.Scope{})
	must[schemas.ForgetReply](ana, "POST /v1/forget", schemas.ForgetRequest{What: schemas.ForgetFacts, Facts: []string{fact.ID}})

	left := ana.selectDocuments(schemas.ReadDocumentsRequest{Below: true, Query: "flowers"}).Documents
	assert.Regexp(t, `^{"text":"Note: \[…\] +!","flower":"geranium"}$`, string(left[0].Value))
	assert.NotNil(t, left[0].Score, "what is left is embedded again")
	assert.Contains(t, string(left[1].Value), words, "a writer cannot change another's document")

	admin.of("ben").changeDocuments(putting(copied))
	assert.Equal(t, []schemas.User{{ID: "ana"}, {ID: "ben"}}, must[schemas.UsersReply](admin, "GET /v1/users", wholePage).Users)
	must[schemas.ForgetReply](admin.of("ana"), "POST /v1/forget", schemas.ForgetRequest{What: schemas.ForgetUser})
	assert.Empty(t, admin.of("ana").allDocuments())
	assert.Len(t, admin.of("ben").allDocuments(), 1)
	must[schemas.ForgetReply](admin, "POST /v1/forget", schemas.ForgetRequest{What: schemas.ForgetSpace})
	assert.Empty(t, admin.of("ben").allDocuments())
}

func (c caller) exportedDocuments() (records []schemas.Record) {
	c.t.Helper()
	lore, err := client.New(c.lore.URL, c.key, nil)
	require.NoError(c.t, err)
	var lines bytes.Buffer
	_, err = lore.Export(c.t.Context(), c.Caller, &lines)
	require.NoError(c.t, err)
	for line := range bytes.Lines(lines.Bytes()) {
		var record schemas.Record
		require.NoError(c.t, json.Unmarshal(line, &record))
		if record.Annex != nil {
			records = append(records, record)
		}
	}
	return records
}

func documentsMove(t *testing.T, admin caller) {
	ana := admin.agent("scribe", schemas.Writer, "red").of("ana")
	full := storeItem("a/z", `{"n":1}`)
	full.Data, full.Index, full.Session, full.TTL, full.Links = []byte{1}, []string{"apples"}, "s", 3600, []schemas.Address{address("a/b")}
	ana.changeDocuments(putting(storeItem("a/b", "2")))
	ana.changeDocuments(putting(full))

	elsewhere, request := spaceOn(t, admin.lore), schemas.ImportRequest{Records: admin.exportedDocuments()}
	assert.Equal(t, 2, must[schemas.ImportReply](elsewhere, "POST /v1/import", request).Stored)
	assert.Equal(t, 2, must[schemas.ImportReply](elsewhere, "POST /v1/import", request).Duplicates)
	search := schemas.ReadDocumentsRequest{Below: true, Query: "fruit"}
	assert.Equal(t, ana.selectDocuments(search).Documents, elsewhere.of("ana").selectDocuments(search).Documents)
}
