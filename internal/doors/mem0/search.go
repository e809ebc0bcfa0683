package mem0

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/lore/lore/internal/jsondoc"
	"github.com/lore/lore/schemas"
)

// defaultThreshold is mem0's.
const defaultThreshold = 0.1

type searchRequest struct {
	selection
	Query         string          `json:"query"`
	Metadata      json.RawMessage `json:"metadata"`
	TopK          int             `json:"top_k"`
	Threshold     float64         `json:"threshold"`
	ReferenceDate moment          `json:"reference_date"`
	Rerank        bool            `json:"rerank"`
	KeywordSearch bool            `json:"keyword_search"`
}

func (r *searchRequest) check() error {
	switch {
	case !r.Rerank:
		return refuse("rerank=false: every search ranks its candidates a second time, so leave it out")
	case !r.KeywordSearch:
		return refuse("keyword_search=false: every search also matches words, so leave it out")
	}
	return schemas.CheckRange("top_k", r.TopK, 1, schemas.MaxLimit)
}

func (c *call) search() (any, error) {
	req := searchRequest{TopK: schemas.DefaultHits, Threshold: defaultThreshold, Rerank: true, KeywordSearch: true}
	if err := cmp.Or(c.decode(&req), req.check()); err != nil {
		return nil, err
	}
	more := map[string]any{}
	if metadata := jsondoc.Decode(req.Metadata); metadata != nil {
		more["metadata"] = metadata
	}
	f, err := req.compile(more)
	if err != nil {
		return nil, err
	}
	owners, err := c.owners(f)
	if err != nil {
		return nil, err
	}
	var found []subject
	for _, owner := range owners {
		some, err := c.searchOwner(owner, req, f)
		if err != nil {
			return nil, err
		}
		found = append(found, some...)
	}
	slices.SortStableFunc(found, func(a, b subject) int { return cmp.Compare(*b.score, *a.score) })
	return map[string]any{"results": renderAll(found[:min(len(found), req.TopK)])}, nil
}

// searchOwner recalls for one user, and asks for more while the filter leaves too few.
func (c *call) searchOwner(owner string, req searchRequest, f filter) ([]subject, error) {
	if f.users == nil { // A recall leaves the query in a receipt, which must not be that of a user who has nothing to do with it.
		if candidates, err := c.memories(owner, schemas.Current, f); len(candidates) == 0 {
			return nil, err
		}
	}
	recall := schemas.RecallRequest{Reading: reading(owner), Query: req.Query, Kinds: []schemas.Kind{schemas.FactKind}, Now: req.ReferenceDate.Time}
	for recall.Limit = req.TopK; ; recall.Limit = min(10*recall.Limit, schemas.MaxLimit) {
		reply, err := c.lore.Recall(c.ctx, c.key, recall)
		if err != nil {
			return nil, err
		}
		var facts []schemas.Fact
		scores := map[string]*float64{}
		for _, hit := range reply.Hits {
			if hit.Score >= req.Threshold {
				facts, scores[hit.ID] = append(facts, schemas.Fact{Memory: hit.Memory, FactDetail: *hit.FactDetail}), &hit.Score
			}
		}
		records, err := c.records(owner, facts)
		var passed []subject
		for _, r := range records {
			r.score = scores[r.fact.ID]
			if s, ok := f.first(r); ok {
				passed = append(passed, s)
			}
		}
		if err != nil || len(passed) >= req.TopK || len(facts) < recall.Limit || recall.Limit == schemas.MaxLimit {
			return passed, err
		}
	}
}
