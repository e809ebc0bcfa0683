package e2e

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/schemas"
)

// browser is enough of one to check rights and sign-in. The console's own check drives its pages in Chromium.
type browser struct {
	caller
	http   *http.Client
	header http.Header
}

type webPage struct {
	status int
	url    *url.URL
	html   string
}

func (c caller) browser() browser {
	jar, err := cookiejar.New(nil)
	require.NoError(c.t, err)
	return browser{caller: c, http: &http.Client{Jar: jar}, header: http.Header{}}
}

func (c caller) signIn() browser {
	b := c.browser()
	require.Equal(c.t, "/console/", b.submit("sign-in", "key", c.key).url.Path)
	return b
}

func (b browser) send(method, address, body string) webPage {
	request, err := http.NewRequestWithContext(b.t.Context(), method, address, strings.NewReader(body))
	require.NoError(b.t, err)
	request.Header = b.header.Clone()
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := b.http.Do(request)
	require.NoError(b.t, err)
	defer response.Body.Close()
	html, err := io.ReadAll(response.Body)
	require.NoError(b.t, err)
	return webPage{response.StatusCode, response.Request.URL, string(html)}
}

func (b browser) fields(pairs []string) string {
	values := url.Values{"space": {b.Space}, "user": {b.User}}
	for i := 0; i < len(pairs); i += 2 {
		values.Set(pairs[i], pairs[i+1])
	}
	return values.Encode()
}

func (b browser) open(page string, pairs ...string) webPage {
	return b.send(http.MethodGet, b.lore.URL+"/console/"+page+"?"+b.fields(pairs), "")
}

func (b browser) submit(action string, pairs ...string) webPage {
	return b.send(http.MethodPost, b.lore.URL+"/console/"+action, b.fields(pairs))
}

func TestTheSignInLinkWorksOnce(t *testing.T) {
	space, link := newSpace(t), shared.SignInLink()
	assert.Contains(t, space.browser().send(http.MethodGet, link, "").html, "Signed in as <bdi>admin")
	second := space.browser()
	assert.Equal(t, http.StatusUnauthorized, second.send(http.MethodGet, link, "").status)
	assert.Equal(t, "/console/sign-in", second.open("facts").url.Path)
	assert.Equal(t, http.StatusUnauthorized, second.submit("sign-in", "key", "lore_wrong").status)
}

func TestTheConsoleHasItsKeysRights(t *testing.T) {
	space := newSpace(t)
	hidden := space.state(keyed("vault", "code", "4711", ""), schemas.Scope{Audience: []string{"team:ops"}})
	open := space.set("office", "city", "Riga", "")
	space.recall("vault code")
	reader := space.agent("clerk", schemas.Reader, "desk").signIn()

	for _, page := range []string{"", "facts", "graph", "sessions", "receipts", "disputes", "teams", "health"} {
		shown := reader.open(page)
		assert.Equal(t, http.StatusOK, shown.status, page)
		assert.NotContains(t, shown.html, "vault", page)
		assert.Equal(t, http.StatusForbidden, reader.open(page, "space", "another").status, page)
		assert.Equal(t, http.StatusForbidden, reader.open(page, "agent", "another").status, page)
	}
	assert.NotContains(t, reader.open("", "q", "the code").html, "vault")
	assert.Equal(t, http.StatusNotFound, reader.open("fact", "id", hidden.ID).status)
	for _, action := range []string{"correct", "accept", "retire", "forget", "retry"} {
		assert.Equal(t, http.StatusForbidden, reader.submit(action, "id", open.ID, "text", "It is Oslo.").status, action)
	}
	assert.Equal(t, []string{"4711", "Riga"}, space.values())

	must[schemas.Done](space, "DELETE /v1/agents/clerk", schemas.Caller{})
	assert.Equal(t, "/console/sign-in", reader.open("facts").url.Path)
}

func TestAnotherSiteCannotMakeTheConsoleAct(t *testing.T) {
	space := newSpace(t)
	fact, admin := space.set("office", "city", "Riga", ""), space.signIn()
	for _, site := range []string{"cross-site", "same-site"} {
		admin.header.Set("Sec-Fetch-Site", site)
		assert.Equal(t, http.StatusForbidden, admin.submit("forget", "id", fact.ID).status)
		assert.NotContains(t, admin.open("", "q", "office").html, "Riga")
	}
	assert.Equal(t, []string{"Riga"}, space.values())
	assert.Empty(t, must[schemas.ReceiptsReply](space, "GET /v1/receipts", schemas.Caller{}).Receipts)
}

func TestSearchingAsAnAgentDoesNotCountAsShowingIt(t *testing.T) {
	space := newSpace(t)
	fact := space.set("office", "city", "Riga", "")
	assert.Contains(t, space.signIn().open("", "q", "office city", "agent", "clerk").html, "Riga")
	assert.Empty(t, must[schemas.ReadersReply](space, "GET /v1/facts/"+fact.ID+"/readers", schemas.Caller{}).Readers)
}

func TestAnExcerptSkipsTurnsThatTheReaderMayNotSee(t *testing.T) {
	space := newSpace(t).of("ana")
	for _, turn := range [][3]string{{"1", "Hello.", "space"}, {"2", "Hush.", "team:ops"}, {"3", "I live in Riga.", "space"}, {"4", "Well.", "space"}, {"5", "Bye.", "space"}} {
		space.remember(schemas.RememberRequest{
			Session: "s", Turns: []schemas.NewTurn{{ID: turn[0], Role: schemas.UserRole, Text: turn[1]}},
			Scope: schemas.Scope{Audience: []string{turn[2]}}, Wait: schemas.WaitFacts,
		})
	}
	clerk := space.agent("clerk", schemas.Reader)
	excerpt := must[schemas.ExcerptReply](clerk, "GET /v1/excerpt", schemas.ExcerptRequest{Session: "s", Turn: "3", Around: 1})
	require.Equal(t, []string{"1", "3", "4"}, each(excerpt.Turns, func(t schemas.StatingTurn) string { return t.ID }))
	assert.Equal(t, []string{"Riga"}, each(excerpt.Turns[1].Facts, func(f schemas.Fact) string { return f.Value }))
	assert.Equal(t, [2]string{"", "5"}, [2]string{excerpt.Earlier, excerpt.Later})
	refused(clerk, schemas.NotFound, "GET /v1/excerpt", schemas.ExcerptRequest{Session: "s", Turn: "2"})
}

func TestAnOverviewShowsWhoIsStaleAndLeavesThemSo(t *testing.T) {
	onEachBackend(t, func(t *testing.T, space caller) {
		clerk, peer := space.agent("clerk", schemas.Writer, "desk"), space.agent("peer", schemas.Writer, "desk")
		space.set("office", "city", "Riga", "")
		clerk.recall("office city")
		space.set("office", "city", "Oslo", "")
		desk := schemas.BoardRequest{Team: "desk"}

		for _, viewer := range []caller{space, clerk} {
			members := must[schemas.TeamOverview](viewer, "GET /v1/team", desk).Members
			require.Len(t, members, 1)
			require.Len(t, members[0].Stale, 1)
			assert.Equal(t, "Oslo", members[0].Stale[0].Corrections[0].Now.Value)
		}
		assert.Empty(t, must[schemas.TeamOverview](peer, "GET /v1/team", desk).Members)
		outsider := space.agent("outsider", schemas.Curator)
		refused(outsider, schemas.Forbidden, "GET /v1/team", desk)
		refused(outsider, schemas.Forbidden, "GET /v1/disputes", desk)

		assert.Len(t, must[schemas.SyncReply](clerk, "POST /v1/sync", schemas.SyncRequest{}).Corrections, 1)
		assert.Empty(t, must[schemas.TeamOverview](space, "GET /v1/team", desk).Members[0].Stale)
	})
}
