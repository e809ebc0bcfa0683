package view

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/rank"
	"github.com/lore/lore/schemas"
)

// loadStep bounds how many items are added under one hold of the lock.
const loadStep = 1024

// What items cost beyond their text, for the cache's budget.
const (
	memoryBytes    = 2048
	turnBytes      = 256
	statementBytes = 768
	eventBytes     = 192
)

// memory is a copy of one memory of the ledger. It only grows: after an erasure, a new copy takes its place.
type memory struct {
	id, epoch int64
	position  atomic.Int64
	charged   int // guarded by the Cache

	loading  sync.Mutex
	interned ledger.Labels
	bytes    int

	sync.RWMutex
	labels []*item.Label
	// An item's place in turns or statements is its document number in the index beside it.
	turns          []*item.Said
	turnIndex      *rank.Index
	statements     []*item.Stated
	statementIndex *rank.Index
	rules          []*item.Stated
	byID           map[string]*item.Stated
	bySlot         map[int64][]*item.Stated
	byTurn         map[int64][]*item.Stated
	events         map[item.Ref][]*item.Event // under both their statements
	changes        []change                   // by position
	sessions       map[int64]*session
	sessionOrder   []*session
	introductions  map[speaker]*item.Said // the first user's turn under each name and label
	names
}

type speaker struct {
	name  string
	label int32
}

type session struct {
	turns []*item.Said
	notes []*item.Note
}

func newMemory(id, epoch int64, ranker *rank.Ranker) *memory {
	return &memory{
		id: id, epoch: epoch, bytes: memoryBytes,
		turnIndex: ranker.NewIndex(item.Turn), statementIndex: ranker.NewIndex(item.Statement),
		byID: map[string]*item.Stated{}, bySlot: map[int64][]*item.Stated{}, byTurn: map[int64][]*item.Stated{},
		events: map[item.Ref][]*item.Event{}, sessions: map[int64]*session{}, introductions: map[speaker]*item.Said{},
		names: names{naming: map[string][]*item.Stated{}, longer: map[string][]string{}, areas: map[string][]*item.Stated{}},
	}
}

// catchUp reads the ledger up to a position, and returns the size of the copy.
func (m *memory) catchUp(ctx context.Context, l *ledger.Ledger, position int64) (bytes int, err error) {
	m.loading.Lock()
	defer m.loading.Unlock()
	for at := m.position.Load(); at < position; at = m.position.Load() {
		upTo := min(at+loadStep, position)
		items, err := l.Load(ctx, m.id, at, upTo, &m.interned)
		if err != nil {
			return 0, err
		}
		m.add(items)
		m.position.Store(upTo)
	}
	return m.bytes + m.turnIndex.Bytes() + m.statementIndex.Bytes(), nil
}

func (m *memory) add(items ledger.Items) {
	m.Lock()
	defer m.Unlock()
	m.labels = m.interned.All
	known := len(m.changes)
	for _, t := range items.Turns {
		s := m.session(t.Session)
		if len(s.turns) > 0 {
			t.SessionID = s.turns[0].SessionID // One copy of the string.
		}
		s.turns, m.turns = append(s.turns, t), append(m.turns, t)
		m.turnIndex.Add(TurnDoc(t))
		if who := (speaker{t.Name, t.Number}); t.Role == schemas.UserRole && t.Name != "" && !t.Forgotten() && m.introductions[who] == nil {
			m.introductions[who] = t
		}
		m.bytes += turnBytes + len(t.Text)
	}
	for _, s := range items.Statements {
		m.addStatement(s)
	}
	for _, n := range items.Notes {
		s := m.session(n.Session)
		s.notes = append(s.notes, n)
		m.bytes += turnBytes + len(n.Text)
	}
	for i := range items.Events {
		e := &items.Events[i]
		m.events[e.Target] = append(m.events[e.Target], e)
		if e.Other != (item.Ref{}) {
			m.events[e.Other] = append(m.events[e.Other], e)
		}
		m.changes = append(m.changes, change{e.Pos, e.Target})
		m.bytes += eventBytes
	}
	slices.SortFunc(m.changes[known:], func(a, b change) int { return cmp.Compare(a.pos, b.pos) })
}

func (m *memory) addStatement(s *item.Stated) {
	if s.Keyed {
		m.changes = append(m.changes, change{s.Pos, s.Ref})
	}
	m.statements, m.bySlot[s.Slot] = append(m.statements, s), append(m.bySlot[s.Slot], s)
	m.statementIndex.Add(m.statementDoc(s))
	m.bytes += statementBytes + 2*len(s.Text)
	if s.Forgotten() {
		return
	}
	m.byID[s.ID] = s
	if s.Turn != 0 {
		m.byTurn[s.Turn] = append(m.byTurn[s.Turn], s)
	}
	if s.Kind == schemas.RuleKind {
		m.rules = append(m.rules, s)
	}
	m.names.add(s)
}

func (m *memory) session(id int64) *session {
	s := m.sessions[id]
	if s == nil {
		s = &session{}
		m.sessions[id], m.sessionOrder = s, append(m.sessionOrder, s)
	}
	return s
}

// turnAt returns the number of the first turn at or after a position, and whether it is at it.
func (m *memory) turnAt(pos int64) (int, bool) {
	return slices.BinarySearchFunc(m.turns, pos, func(t *item.Said, pos int64) int { return cmp.Compare(t.Pos, pos) })
}

// statementAt is turnAt for statements.
func (m *memory) statementAt(pos int64) (int, bool) {
	return slices.BinarySearchFunc(m.statements, pos, byPosition)
}

func byPosition(s *item.Stated, pos int64) int { return cmp.Compare(s.Pos, pos) }
