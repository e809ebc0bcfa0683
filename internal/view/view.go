package view

import (
	"context"
	"time"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/timeline"
)

// skew is how far a writer's clock may run ahead before what it says counts as still to come.
const skew = time.Minute

// Lens says who looks, and at what time.
type Lens struct {
	access.Actor
	// Recalling applies Conditions and expiry, as recall, context and reread do. Lists do not.
	Recalling  bool
	Conditions map[string]string
	// AsOf is the time at which facts are judged, and KnownAt the last write that counts. Zero is the present.
	AsOf, KnownAt time.Time
}

// View is what one reader may see of the ledger at one moment. No method gives out anything else.
//
// It holds read locks: close it soon, do slow work inside Unlocked, and never open a second one meanwhile.
// It is for one goroutine. The items that it returns never change, and may be kept after Close.
type View struct {
	Lens
	// Place is the memory that the call names.
	Place ledger.Place

	ledger *ledger.Ledger
	// parts are the shared memory and then, if there is a user, the user's. That is also the order of locking.
	parts     []part
	when      time.Time
	timelines map[*item.Stated]*timeline.Timeline
}

// part is one memory under a lens.
type part struct {
	*memory
	ledger.Version
	place ledger.Place
	// counts and shows go by label number. What has expired is not shown, but counts: nothing that it replaced revives.
	counts, shows []bool
}

// Open returns a view of everything that the ledger had committed when it was called.
func (c *Cache) Open(ctx context.Context, lens Lens) (*View, error) {
	places := []ledger.Place{c.ledger.Place(lens.Space, "")}
	if lens.User != "" {
		places = append(places, c.ledger.Place(lens.Space, lens.User))
	}
	v := &View{Place: places[len(places)-1], ledger: c.ledger}
	versions, err := c.ledger.Versions(ctx, places[0].Memory, v.Place.Memory)
	if err != nil {
		return nil, err
	}
	for i, place := range places {
		m, err := c.at(ctx, place.Memory, versions[i])
		if err != nil {
			return nil, err
		}
		v.parts = append(v.parts, part{memory: m, Version: versions[i], place: place})
	}
	v.lock()
	return v.Through(lens), nil
}

// Through returns the same moment under another lens of the same space and user. It shares v's locks: close only one of them.
func (v *View) Through(lens Lens) *View {
	now := time.Now()
	w := &View{Lens: lens, Place: v.Place, ledger: v.ledger, when: lens.AsOf, timelines: map[*item.Stated]*timeline.Timeline{}}
	if lens.AsOf.IsZero() {
		w.when = now.Add(skew)
	}
	for _, p := range v.parts {
		p.counts, p.shows = make([]bool, len(p.labels)), make([]bool, len(p.labels))
		for n, label := range p.labels {
			p.counts[n] = lens.Sees(label) && (!lens.Recalling || access.Meets(lens.Conditions, label.Scope))
			p.shows[n] = p.counts[n] && (!lens.Recalling || !access.Expired(label.Scope, now))
		}
		w.parts = append(w.parts, p)
	}
	return w
}

func (v *View) lock() {
	for _, p := range v.parts {
		p.RLock()
	}
}

// Close releases the locks.
func (v *View) Close() {
	for _, p := range v.parts {
		p.RUnlock()
	}
}

// Unlocked runs slow work, which must not use the view, while other calls move on. The view stays at its moment.
func (v *View) Unlocked(work func()) {
	v.Close()
	defer func() {
		v.lock()
		for i := range v.parts { // Labels may have been added, all of items after this moment.
			p := &v.parts[i]
			added := make([]bool, len(p.labels)-len(p.shows))
			p.counts, p.shows = append(p.counts, added...), append(p.shows, added...)
		}
	}()
	work()
}

// Version is that of the memory which the call names.
func (v *View) Version() ledger.Version { return v.own().Version }

// When is the time at which facts are judged.
func (v *View) When() time.Time { return v.when }

func (v *View) own() *part { return &v.parts[len(v.parts)-1] }

func (v *View) part(memory int64) *part {
	for i := range v.parts {
		if v.parts[i].place.Memory == memory {
			return &v.parts[i]
		}
	}
	return nil
}

func (v *View) known(p *part, pos int64, recorded time.Time) bool {
	return pos <= p.Position && (v.KnownAt.IsZero() || !recorded.After(v.KnownAt))
}

// counts reports whether a record bears on what this reader takes to be current.
func (v *View) counts(r *item.Record) bool {
	p := v.part(r.Memory)
	return p != nil && v.known(p, r.Pos, r.Recorded) && p.counts[r.Number]
}

// shows reports whether this reader may be given a record.
func (v *View) shows(r *item.Record) bool {
	return v.counts(r) && v.part(r.Memory).shows[r.Number] && !r.Forgotten()
}
