package console

import (
	"cmp"
	"strings"
	"time"

	"github.com/lore/lore/schemas"
)

const (
	searchHits  = 20
	recentReads = 8
	// ownSession marks the receipts of searches that were made here.
	ownSession = "console"
)

type search struct {
	// Asked is false until a search has been run. The page then shows the latest reads instead.
	Asked bool
	Reads []schemas.Receipt

	Receipt string
	Hits    []hit
	schemas.Outage
}

type hit struct {
	schemas.Hit
	// Source is the latest turn that stated a fact, if a turn did.
	Source *schemas.Turn
}

// Weak reports whether the hit is probably irrelevant.
func (h hit) Weak() bool { return h.Score < 0.3 }

func searchPage(v *visit) (any, error) {
	// A search leaves a receipt, so a link from another site only fills in the form.
	site := v.request.Header.Get("Sec-Fetch-Site")
	if strings.TrimSpace(v.Param("q")) == "" || site == "cross-site" || site == "same-site" {
		reads, err := call(v, v.service.Receipts, schemas.ReceiptsRequest{PageRequest: schemas.PageRequest{Caller: v.Lens, Limit: recentReads}})
		if err != nil {
			return nil, err
		}
		return search{Reads: reads.Receipts}, nil
	}
	request, err := v.recallRequest()
	if err != nil {
		return nil, err
	}
	reply, err := call(v, v.service.Recall, request)
	if err != nil {
		return nil, err
	}
	page := search{Asked: true, Receipt: reply.Receipt, Outage: reply.Outage}
	for _, found := range reply.Hits {
		one := hit{Hit: found}
		if found.FactDetail != nil {
			sources, err := v.sources(found.Sources, 1)
			if err != nil {
				return nil, err
			}
			if len(sources) > 0 {
				one.Source = &sources[0]
			}
		}
		page.Hits = append(page.Hits, one)
	}
	return page, nil
}

// recallRequest always gives known_at. That makes the read one of history, which does not count as shown to the agent:
// looking through its eyes neither earns it corrections nor uses them up.
func (v *visit) recallRequest() (request schemas.RecallRequest, err error) {
	request = schemas.RecallRequest{Reading: schemas.Reading{Caller: v.Lens, Session: ownSession}, Query: v.Param("q"), Limit: searchHits}
	if request.Conditions, err = conditions(v.Param("when")); err != nil {
		return request, err
	}
	if request.AsOf, err = endOfDay(v.Param("as_of")); err != nil {
		return request, err
	}
	request.KnownAt, err = endOfDay(v.Param("known_at"))
	request.KnownAt = cmp.Or(request.KnownAt, schemas.Time{Time: time.Now().Add(time.Minute)})
	request.Now = request.AsOf
	return request, err
}

// endOfDay reads a time. A bare date includes its whole day, as a person who picks one expects.
func endOfDay(text string) (schemas.Time, error) {
	if text == "" {
		return schemas.Time{}, nil
	}
	t, err := schemas.ParseTime(text)
	if len(text) == len(time.DateOnly) {
		t.Time = t.AddDate(0, 0, 1).Add(-time.Microsecond)
	}
	return t, err
}

// conditions reads pairs such as "region=eu, plan=pro".
func conditions(text string) (map[string]string, error) {
	pairs := map[string]string{}
	for pair := range strings.SplitSeq(text, ",") {
		name, value, ok := strings.Cut(pair, "=")
		if ok {
			pairs[strings.TrimSpace(name)] = strings.TrimSpace(value)
		} else if strings.TrimSpace(pair) != "" {
			return nil, schemas.Errorf(schemas.Invalid, "a condition looks like region=eu, not %s", schemas.Quote(pair))
		}
	}
	return pairs, nil
}
