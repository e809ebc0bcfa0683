package memory

import (
	"cmp"
	"context"
	"slices"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/timeline"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// walkPerEntity bounds the statements that one hop takes from one entity.
const walkPerEntity = 10_000

// Entities returns the entities that current facts name, and the links between them.
func (s *Service) Entities(ctx context.Context, p access.Principal, req schemas.EntitiesRequest) (*schemas.EntitiesReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	if err != nil {
		return nil, err
	}
	return look(ctx, s, c.lens(), func(v *view.View) (*schemas.EntitiesReply, error) {
		d := drawing{service: s, view: v, drawn: map[string]bool{}, linked: map[*timeline.Fact]bool{}}
		d.Entities, d.Links = []schemas.Entity{}, []schemas.Link{}
		if req.Name == "" {
			for statement := range v.Statements(item.Ref{}) {
				if v.Holds(statement) {
					d.add(statement)
				}
			}
			return &d.EntitiesReply, nil
		}
		frontier := []string{v.Canonical(view.NameKey(req.Name))}
		d.entity(frontier[0])
		for hop := 0; hop < cmp.Or(req.Hops, 1) && len(frontier) > 0; hop++ {
			statements := s.touching(ctx, v, frontier, walkPerEntity, &d.Outage)
			frontier = nil
			for _, statement := range statements {
				frontier = append(frontier, d.add(statement)...)
			}
		}
		return &d.EntitiesReply, nil
	})
}

// drawing is a reply in the making.
type drawing struct {
	schemas.EntitiesReply
	service *Service
	view    *view.View
	drawn   map[string]bool
	linked  map[*timeline.Fact]bool
}

// add draws a statement's entities, with a link from the first to each other, and returns the keys of those that are new.
func (d *drawing) add(statement *item.Stated) (added []string) {
	keys, fact := entityKeys(d.view, statement), d.view.FactOf(statement)
	for i, key := range keys {
		if d.entity(key) {
			added = append(added, key)
		}
		if i > 0 && !d.linked[fact] {
			d.Links = append(d.Links, schemas.Link{
				From: d.service.entityID(keys[0]), To: d.service.entityID(key), Fact: fact.Head().ID, Attribute: statement.Attribute,
				ValidFrom: schemas.Time{Time: fact.From}, ValidTo: schemas.Time{Time: fact.To},
			})
		}
	}
	d.linked[fact] = d.linked[fact] || len(keys) > 1
	return added
}

// entity draws an entity, unless it is drawn already or the reader knows no such name.
func (d *drawing) entity(key string) bool {
	if d.drawn[key] {
		return false
	}
	named, ok := d.view.Named(key)
	if !ok {
		return false
	}
	entity, facts := schemas.Entity{ID: d.service.entityID(key), Name: named.Name, Kind: named.Kind}, map[*timeline.Fact]bool{}
	for _, alias := range slices.Delete(d.view.Aliases(key), 0, 1) {
		short, _ := d.view.Named(alias)
		entity.Aliases = append(entity.Aliases, short.Name)
	}
	for statement := range d.view.Naming(key, item.Ref{}) {
		if d.view.Holds(statement) {
			facts[d.view.FactOf(statement)] = true
		}
	}
	entity.Facts = len(facts)
	d.drawn[key], d.Entities = true, append(d.Entities, entity)
	return true
}
