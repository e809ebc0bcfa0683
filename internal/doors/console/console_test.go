package console

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/schemas"
)

func TestACookieOpensOnlyOnItsServerAndInItsTime(t *testing.T) {
	ours, theirs := newCookies("admin key", "salt", "ledger"), newCookies("another key", "salt", "ledger")
	sentBack := func(until time.Time) *http.Request {
		reply, request := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, root, nil)
		ours.set(reply, request, "lore_secret", until)
		request.AddCookie(reply.Result().Cookies()[0])
		return request
	}
	fresh := sentBack(time.Now().Add(time.Hour))
	assert.Equal(t, "lore_secret", ours.key(fresh))
	assert.NotContains(t, fresh.Header.Get("Cookie"), "lore_secret")
	assert.Empty(t, theirs.key(fresh))
	assert.Empty(t, ours.key(sentBack(time.Now().Add(-time.Hour))))
}

func TestSigningInLeadsOnlyToTheConsole(t *testing.T) {
	for next, want := range map[string]string{
		"/console/fact?id=1&user=a+b":        "/console/fact?id=1&user=a+b",
		"https://site.invalid/console/facts": "/console/facts",
		"//site.invalid":                     root,
		`/console/../\site.invalid`:          root,
		"/console/..":                        root,
		"/console/sign-in?token=x":           root,
		"":                                   root,
	} {
		assert.Equal(t, want, ownPage(next), next)
	}
}

func TestBarsFollowEachOtherAndStayOnTheAxis(t *testing.T) {
	year := func(n int) schemas.Time { return schemas.Time{Time: time.Date(n, 1, 1, 0, 0, 0, 0, time.UTC)} }
	var history []schemas.Fact
	for n := 1000; n < 2000; n += 20 {
		history = append(history, schemas.Fact{Memory: schemas.Memory{ID: fmt.Sprint(n)}, FactDetail: schemas.FactDetail{ValidFrom: year(n), ValidTo: year(n + 20)}})
	}
	history[len(history)-1].ValidTo = schemas.Time{}
	line := drawTimeline(history, "1980")
	require.Len(t, line.Bars, mostBars)
	assert.Equal(t, len(history)-mostBars, line.Omitted)
	end := 0.0
	for _, one := range line.Bars {
		assert.InDelta(t, end, one.Start, 1e-6)
		end = one.Start + one.Width
	}
	assert.InDelta(t, 100, end, 1e-6)
	assert.True(t, drawTimeline(history, "1000").Bars[0].Chosen)
}

// crowd opens hubs in a chain, each with as many neighbours as the page would give it.
func crowd(hubs int) *network {
	var n network
	entity := func(hub, leaf int) schemas.Entity {
		id := fmt.Sprint(hub, "-", leaf)
		return schemas.Entity{ID: id, Name: id + strings.Repeat("n", (hub*5+leaf*3)%14)}
	}
	for hub := range hubs {
		var neighbours []schemas.Entity
		var links []schemas.Link
		for leaf := range neighboursEach(hubs) {
			other := entity(hub, leaf+1)
			if leaf == 0 {
				other = entity(hub+1, 0)
			}
			neighbours, links = append(neighbours, other), append(links, schemas.Link{From: entity(hub, 0).ID, To: other.ID})
		}
		n.open(entity(hub, 0), neighbours, links)
	}
	return &n
}

func TestNamesInADrawingNeverCoverEachOther(t *testing.T) {
	for hubs := 1; hubs <= mostOpen; hubs++ {
		drawings := crowd(hubs).draw("0-0")
		assert.Equal(t, drawings, crowd(hubs).draw("0-0"))
		for _, d := range drawings {
			for i, a := range d.Nodes {
				assert.True(t, a.At.X >= a.Width/2 && a.At.X <= d.Size.X-a.Width/2 && a.At.Y > 0 && a.At.Y < d.Size.Y, "%s is off the sheet", a.Name)
				assert.True(t, a.clearOf(d.Nodes[:i], 0), "%d open, %s: %s is covered", hubs, d.Shape, a.Name)
			}
		}
	}
}
