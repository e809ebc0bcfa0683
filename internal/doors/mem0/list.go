package mem0

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/lore/lore/internal/jsondoc"
	"github.com/lore/lore/schemas"
)

// selection is what a search and a list have in common.
type selection struct {
	Filters     json.RawMessage `json:"filters"`
	ShowExpired bool            `json:"show_expired"`
	LatestOnly  *bool           `json:"latest_only"`
}

// compile joins the filters with other entries of the same form.
func (s selection) compile(more map[string]any) (filter, error) {
	if s.LatestOnly != nil && !*s.LatestOnly {
		return filter{}, refuse("latest_only=false: a memory's history has its replaced values")
	}
	all := []any{jsondoc.Decode(s.Filters)}
	if len(more) > 0 {
		all = append(all, more)
	}
	f, err := compileEntry("AND", all)
	return allOf(f, filter{passes: func(one subject) bool { return s.ShowExpired || !one.expired() }}), err
}

// eachPage calls fetch for each page of one of lore's lists.
func eachPage(owner string, fetch func(schemas.PageRequest) (schemas.Paged, error)) error {
	for request := (schemas.PageRequest{Caller: schemas.Caller{User: owner}, Limit: schemas.MaxLimit}); ; {
		page, err := fetch(request)
		if err != nil || page.Next == nil {
			return err
		}
		request.Cursor = *page.Next
	}
}

// owners returns the users whose memories may pass a filter.
func (c *call) owners(f filter) (users []string, err error) {
	if f.users != nil {
		return slices.Compact(slices.Sorted(slices.Values(f.users))), nil
	}
	err = eachPage("", func(request schemas.PageRequest) (schemas.Paged, error) {
		page, err := c.lore.Users(c.ctx, c.key, request)
		if err != nil {
			return schemas.Paged{}, err
		}
		for _, user := range page.Users {
			users = append(users, user.ID)
		}
		return page.Paged, nil
	})
	return users, err
}

// memories returns those of a user that have a status and pass a filter.
func (c *call) memories(owner string, status schemas.Status, f filter) (passed []subject, err error) {
	err = eachPage(owner, func(request schemas.PageRequest) (schemas.Paged, error) {
		page, err := c.lore.Facts(c.ctx, c.key, schemas.FactsRequest{PageRequest: request, Status: status, Kind: schemas.FactKind})
		if err != nil {
			return schemas.Paged{}, err
		}
		records, err := c.records(owner, page.Facts)
		for _, r := range records {
			if s, ok := f.first(r); ok {
				passed = append(passed, s)
			}
		}
		return page.Paged, err
	})
	return passed, err
}

func renderAll(subjects []subject) []rendered {
	all := make([]rendered, len(subjects))
	for i, s := range subjects {
		all[i] = s.render()
	}
	return all
}

type listRequest struct {
	selection
	Page      int    `json:"page"`
	PageSize  int    `json:"page_size"`
	StartDate string `json:"start_date"`
	EndDate   string `json:"end_date"`
}

func (c *call) decodeList() (req listRequest, f filter, err error) {
	req = listRequest{Page: 1, PageSize: schemas.DefaultPage}
	if err := c.decode(&req); err != nil {
		return req, f, err
	}
	for name, into := range map[string]*int{"page": &req.Page, "page_size": &req.PageSize} {
		if text := c.query.Get(name); text != "" {
			if *into, err = strconv.Atoi(text); err != nil {
				return req, f, schemas.Errorf(schemas.Invalid, "%s must be a whole number, not %s", name, schemas.Quote(text))
			}
		}
	}
	period := map[string]any{}
	for operator, date := range map[string]string{"gte": req.StartDate, "lte": req.EndDate} {
		if date != "" {
			period[operator] = date
		}
	}
	f, err = req.compile(map[string]any{"created_at": period})
	return req, f, cmp.Or(err, schemas.CheckRange("page", req.Page, 1, 1<<20), schemas.CheckRange("page_size", req.PageSize, 1, schemas.MaxLimit))
}

// list returns a page of the current memories, newest first.
func (c *call) list() (any, error) {
	req, f, err := c.decodeList()
	if err != nil {
		return nil, err
	}
	owners, err := c.owners(f)
	if err != nil {
		return nil, err
	}
	var all []subject
	for _, owner := range owners {
		some, err := c.memories(owner, schemas.Current, f)
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	slices.SortStableFunc(all, func(a, b subject) int { return b.created().Compare(a.created()) })
	link := func(page int) any {
		if page < 1 || (page-1)*req.PageSize >= len(all) {
			return nil
		}
		return fmt.Sprintf("%s?page=%d&page_size=%d", c.request.URL.Path, page, req.PageSize)
	}
	page := all[min((req.Page-1)*req.PageSize, len(all)):min(req.Page*req.PageSize, len(all))]
	return map[string]any{"count": len(all), "next": link(req.Page + 1), "previous": link(req.Page - 1), "results": renderAll(page)}, nil
}
