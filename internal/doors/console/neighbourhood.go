package console

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lore/lore/internal/terms"
	"github.com/lore/lore/schemas"
)

// However large the memory, a drawing holds few enough entities to read.
const (
	mostOpen  = 5
	mostDrawn = 32
	// mostNeighbours bounds those drawn for one open entity.
	mostNeighbours = 12
	listedEntities = 30
)

type graph struct {
	// Open names the entities whose neighbours are drawn. The last is the one that the page describes.
	Open  []string
	Focus schemas.Entity
	// Neighbours counts the focus's, and Drawn those of them that were chosen for the drawing.
	Neighbours, Drawn int
	Facts             *schemas.FactsReply
	Drawings          []drawing
	// Listed are the first of the entities that match the search or, with none, of the focus's neighbours. Of counts them all.
	Listed []schemas.Entity
	Of     int
	schemas.Outage
}

// graphPage draws the neighbourhoods of the entities named by "open". With none it starts from the best match for "q",
// or from the entity that most facts name.
func graphPage(v *visit) (_ any, err error) {
	open := v.request.URL.Query()["open"]
	page := &graph{Open: open[max(0, len(open)-mostOpen):]}
	if len(open) == 0 {
		all, err := call(v, v.service.Entities, schemas.EntitiesRequest{Caller: v.Lens})
		if err != nil {
			return nil, err
		}
		if page.list(matching(all.Entities, v.Param("q"))); page.Of == 0 {
			return page, nil
		}
		page.Open = []string{page.Listed[0].Name}
	}
	var near network
	for _, name := range page.Open {
		reply, err := call(v, v.service.Entities, schemas.EntitiesRequest{Caller: v.Lens, Name: name})
		if err != nil {
			return nil, err
		}
		if len(reply.Entities) == 0 {
			return nil, schemas.Errorf(schemas.NotFound, "no fact names %s for this user", schemas.Quote(name))
		}
		page.Focus, page.Neighbours, page.Outage = reply.Entities[0], len(reply.Entities)-1, reply.Outage
		neighbours := matching(reply.Entities[1:], "")
		if len(open) > 0 {
			page.list(neighbours)
		}
		page.Drawn = min(len(neighbours), neighboursEach(len(page.Open)))
		near.open(page.Focus, neighbours[:page.Drawn], reply.Links)
	}
	page.Drawings = near.draw(page.Focus.ID)
	page.Facts, err = call(v, v.service.Facts, schemas.FactsRequest{PageRequest: schemas.PageRequest{Caller: v.Lens, Limit: listedEntities}, Entity: page.Focus.Name})
	return page, err
}

func neighboursEach(open int) int { return min(mostNeighbours, mostDrawn/open) }

func (g *graph) list(entities []schemas.Entity) {
	g.Listed, g.Of = entities[:min(len(entities), listedEntities)], len(entities)
}

// matching returns the entities whose names hold the words: an exact name first, then by how many facts name them.
func matching(entities []schemas.Entity, words string) []schemas.Entity {
	words = terms.Fold(strings.TrimSpace(words))
	var exact, partial []schemas.Entity
	for _, e := range entities {
		if name := terms.Fold(e.Name); name == words {
			exact = append(exact, e)
		} else if strings.Contains(name, words) {
			partial = append(partial, e)
		}
	}
	slices.SortFunc(partial, func(a, b schemas.Entity) int { return cmp.Or(b.Facts-a.Facts, cmp.Compare(a.Name, b.Name)) })
	return append(exact, partial...)
}

// Expand is the address of the graph with one more entity open, or with an open one brought into focus.
func (v *visit) Expand(open []string, name string) string {
	others := slices.DeleteFunc(slices.Clone(open), func(other string) bool { return other == name })
	query := map[string][]string{"open": append(others[max(0, len(others)-mostOpen+1):], name)}
	return address("graph", query, v.lensPairs())
}

// network is the part of the graph that is drawn.
type network struct {
	nodes []node
	links []schemas.Link
}

func (n *network) index(id string) int {
	return slices.IndexFunc(n.nodes, func(other node) bool { return other.ID == id })
}

// open adds an entity with some of its neighbours. Of the links, those between entities that are drawn will be.
func (n *network) open(entity schemas.Entity, neighbours []schemas.Entity, links []schemas.Link) {
	for _, e := range append([]schemas.Entity{entity}, neighbours...) {
		if n.index(e.ID) < 0 {
			n.nodes = append(n.nodes, newNode(e))
		}
	}
	n.nodes[n.index(entity.ID)].Open = true
	n.links = append(n.links, links...)
}
