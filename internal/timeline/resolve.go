package timeline

import (
	"cmp"
	"slices"
	"time"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/schemas"
)

// step is a statement taking effect, or a decision about it.
type step struct {
	at       time.Time
	subject  *item.Stated
	decision *Decision
	// recorded and place order the writes. A statement comes after the decisions that it makes room with.
	recorded time.Time
	place    [2]int64
}

func byWrite(a, b step) int {
	return cmp.Or(a.recorded.Compare(b.recorded), slices.Compare(a.place[:], b.place[:]))
}

func byTime(a, b step) int { return cmp.Or(a.at.Compare(b.at), byWrite(a, b)) }

type resolver struct {
	Timeline
	merged   map[int64]int64 // a value to another that repeats it
	held     map[*item.Stated]bool
	void     map[*item.Stated]*Decision
	standing *Fact
	disputes map[int64]*Fact // by value
}

// Resolve lays out the statements about one thing, given the decisions that target them. The latest ValidFrom wins, and a
// tie goes to the later write. The order of the arguments does not matter.
func Resolve(statements []*item.Stated, decisions []Decision) *Timeline {
	r := &resolver{Timeline: Timeline{of: make(map[*item.Stated]*Fact, len(statements))}}
	steps := make([]step, 0, len(statements)+len(decisions))
	for i := range decisions {
		steps = r.plan(steps, &decisions[i])
	}
	for _, s := range statements {
		steps = append(steps, stepOf(s))
	}
	if slices.ContainsFunc(statements, func(s *item.Stated) bool { return s.Review }) {
		slices.SortStableFunc(steps, byWrite)
		r.holdForReview(steps)
	}
	slices.SortStableFunc(steps, byTime)
	for _, step := range steps {
		if step.decision == nil {
			r.state(step.subject)
		} else {
			r.decide(step)
		}
	}
	for _, fact := range r.Facts {
		if next := r.of[fact.By]; next != nil && !fact.Hidden() {
			next.Replaces = append(next.Replaces, fact)
		}
	}
	return &r.Timeline
}

func stepOf(s *item.Stated) step {
	return step{at: s.ValidFrom, subject: s, recorded: s.Recorded, place: [2]int64{s.Turn, s.Pos}}
}

// plan adds a decision's step, or notes what it means for the statements' own.
func (r *resolver) plan(steps []step, d *Decision) []step {
	switch d.Kind {
	case item.Join:
	case item.Repeat:
		if a, b := r.value(d.Target), r.value(d.Other); a != b {
			r.merged = put(r.merged, a, b)
		}
	case item.Replace:
		if d.Target.Kind == schemas.RuleKind && d.Other.Kind != schemas.RuleKind {
			break
		}
		when := stepOf(d.Other)
		if byTime(when, stepOf(d.Target)) < 0 { // A correction that reaches back: the target never held.
			r.void = put(r.void, d.Target, d)
			break
		}
		when.subject, when.decision = d.Target, d
		return append(steps, when)
	case item.Retire, item.Accept, item.Apart:
		return append(steps, step{at: latest(d.Recorded, d.Target.ValidFrom), subject: d.Target, decision: d, recorded: d.Recorded})
	}
	return steps
}

func put[K comparable, V any](m map[K]V, key K, value V) map[K]V {
	if m == nil {
		m = map[K]V{}
	}
	m[key] = value
	return m
}

func (r *resolver) value(s *item.Stated) int64 {
	value := s.Same
	for next, ok := r.merged[value]; ok; next, ok = r.merged[value] {
		value = next
	}
	return value
}

// holdForReview finds the statements that met a different value when they were written. It goes by the order of writing,
// so that backdating a statement does not get it past a review.
func (r *resolver) holdForReview(steps []step) {
	var approved *item.Stated
	for _, step := range steps {
		s := step.subject
		differs := approved != nil && r.value(approved) != r.value(s)
		switch {
		case step.decision == nil && s.Review && differs && !approved.Forgotten():
			r.held = put(r.held, s, true)
		case step.decision == nil || step.decision.Kind == item.Accept:
			approved = s
		case step.decision.Kind != item.Apart && !differs:
			approved = nil
		}
	}
}

func (r *resolver) state(s *item.Stated) {
	standing, rule := r.standing, s.Kind == schemas.RuleKind
	switch {
	case r.void[s] != nil:
		r.begin(s).end(s.ValidFrom, r.void[s].Other, r.void[s].Reason)
	case standing != nil && standing.value == r.value(s) && (standing.binds(s) || !rule && !standing.rule):
		r.join(standing, s)
	case standing != nil && standing.binds(s) && !rule:
		r.dispute(s, underRule)
	case r.held[s]:
		r.dispute(s, underReview)
	default:
		if standing != nil {
			standing.end(s.ValidFrom, s, newerValue)
		}
		r.standing = r.begin(s)
	}
}

func (r *resolver) begin(s *item.Stated) *Fact {
	fact := &Fact{From: s.ValidFrom, value: r.value(s), rule: s.Kind == schemas.RuleKind && !s.Forgotten()}
	r.Facts = append(r.Facts, fact)
	r.join(fact, s)
	return fact
}

func (r *resolver) join(fact *Fact, s *item.Stated) {
	r.of[s] = fact
	if s.Forgotten() {
		return
	}
	if fact.Hidden() {
		fact.From = s.ValidFrom
	}
	fact.Statements = append(fact.Statements, s)
}

func (r *resolver) dispute(s *item.Stated, reason string) {
	if open := r.disputes[r.value(s)]; open != nil && open.Disputed && open.To.IsZero() {
		r.join(open, s)
		return
	}
	fact := r.begin(s)
	fact.Disputed, fact.Reason = true, reason
	r.disputes = put(r.disputes, fact.value, fact)
}

func (r *resolver) decide(step step) {
	fact, d := r.of[step.subject], step.decision
	switch {
	case fact == nil:
	case fact.rule && d.Target.Kind != schemas.RuleKind: // A mere repeat of a rule gives no hold on it.
	case d.Kind == item.Accept:
		r.accept(fact, d.Target)
	case d.Kind == item.Apart:
		fact.Disputed, fact.Reason = false, ""
	case fact.To.IsZero():
		fact.end(step.at, d.Other, d.Reason)
		if fact == r.standing {
			r.standing = nil
		}
	}
}

// accept makes a fact hold from its own start, so whatever stood in its way since then never held.
func (r *resolver) accept(fact *Fact, by *item.Stated) {
	if standing := r.standing; standing != nil && standing.binds(by) && !fact.rule {
		return
	}
	for _, other := range r.Facts {
		if other != fact && !other.Disputed && (other == r.standing || other.To.After(fact.From)) {
			other.end(fact.From, by, overruled)
		}
	}
	fact.To, fact.By, fact.Reason, fact.Disputed = time.Time{}, nil, "", false
	r.standing = fact
}
