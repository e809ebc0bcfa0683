package mem0

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/lore/lore/internal/jsondoc"
	"github.com/lore/lore/schemas"
)

const wildcard = "*"

// subject is what a filter tests: a memory, with the ids of one add that stated it.
type subject struct {
	*record
	ids ids
}

// filter is one of mem0's filters, compiled.
type filter struct {
	passes func(subject) bool
	// users are the only ones whose memories can pass. Nil means that anyone's can.
	users []string
}

// first returns the first mention of a memory that passes.
func (f filter) first(r *record) (subject, bool) {
	for _, s := range r.mentions() {
		if f.passes(s) {
			return s, true
		}
	}
	return subject{}, false
}

func allOf(filters ...filter) filter {
	var all filter
	var tests []func(subject) bool
	for _, f := range filters {
		if tests = append(tests, f.passes); f.users != nil {
			all.users = f.users
		}
	}
	all.passes = jsondoc.All(tests)
	return all
}

func anyOf(filters ...filter) filter {
	some := filter{users: []string{}, passes: func(s subject) bool {
		return slices.ContainsFunc(filters, func(f filter) bool { return f.passes(s) })
	}}
	for _, f := range filters {
		if f.users == nil {
			return filter{passes: some.passes}
		}
		some.users = append(some.users, f.users...)
	}
	return some
}

func noneOf(filters ...filter) filter {
	some := anyOf(filters...)
	return filter{passes: func(s subject) bool { return !some.passes(s) }}
}

var connectives = map[string]func(...filter) filter{"AND": allOf, "OR": anyOf, "NOT": noneOf}

// compile reads a decoded filter: an object, all of whose entries must hold.
func compile(decoded any) (filter, error) {
	entries, ok := decoded.(map[string]any)
	if !ok || len(entries) == 0 {
		return filter{}, schemas.Errorf(schemas.Invalid, `filters must be an object with at least one entry, such as {"user_id": "ana"}`)
	}
	var parts []filter
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		part, err := compileEntry(name, entries[name])
		if err != nil {
			return filter{}, err
		}
		parts = append(parts, part)
	}
	return allOf(parts...), nil
}

func compileEntry(name string, operand any) (filter, error) {
	if connect := connectives[name]; connect != nil {
		var parts []filter
		for _, one := range asList(operand) {
			part, err := compile(one)
			if err != nil {
				return filter{}, err
			}
			parts = append(parts, part)
		}
		return connect(parts...), nil
	}
	switch name {
	case userField, agentField, appField, runField:
		f, err := onField(operand, func(s subject) any { return orNull(*s.ids.field(name)) })
		if name == userField {
			f.users = named(operand)
		}
		return f, err
	case "memory_ids":
		return onField(operand, func(s subject) any { return s.id() })
	case "keywords":
		if text, ok := operand.(string); ok {
			operand = map[string]any{"icontains": text}
		}
		return onField(operand, func(s subject) any { return s.fact.Text })
	case "created_at":
		return onTime(name, operand, (*record).created)
	case "updated_at":
		return onTime(name, operand, (*record).updated)
	case "metadata":
		return onMetadata(operand)
	}
	return filter{}, refuse("filter " + schemas.Quote(name))
}

func asList(operand any) []any {
	if list, ok := operand.([]any); ok {
		return list
	}
	return []any{operand}
}

func orNull(id string) any {
	if id == "" {
		return nil
	}
	return id
}

// operatorsOf spells out a condition's short forms: a bare list means "in", and any other bare value "eq".
func operatorsOf(condition any) map[string]any {
	switch condition := condition.(type) {
	case map[string]any:
		return condition
	case []any:
		return map[string]any{"in": condition}
	}
	return map[string]any{"eq": condition}
}

// named returns the only strings that can meet a condition, or nil if it does not list them.
func named(condition any) []string {
	for _, operator := range []string{"eq", "in"} {
		if operand := operatorsOf(condition)[operator]; operand != nil && operand != wildcard {
			names := []string{}
			for _, one := range asList(operand) {
				if name, _ := one.(string); name != "" {
					names = append(names, name)
				}
			}
			return names
		}
	}
	return nil
}

func onField(condition any, field func(subject) any) (filter, error) {
	var tests []jsondoc.Test
	for operator, operand := range operatorsOf(condition) {
		test := comparison(operator, operand)
		if test == nil {
			return filter{}, refuse("filter operator " + schemas.Quote(operator))
		}
		tests = append(tests, test)
	}
	if len(tests) == 0 {
		return filter{}, schemas.Errorf(schemas.Invalid, "a condition in filters is an empty object")
	}
	all := jsondoc.All(tests)
	return filter{passes: func(s subject) bool { return all(field(s)) }}, nil
}

// comparison returns nil for an operator that it does not know.
func comparison(operator string, operand any) jsondoc.Test {
	word, _ := operand.(string)
	switch {
	case operator == "eq" && word == wildcard:
		return func(value any) bool { return value != nil }
	case operator == "in", operator == "nin":
		return func(value any) bool { return holds(asList(operand), value) == (operator == "in") }
	case operator == "contains":
		return func(value any) bool {
			if text, ok := value.(string); ok && word != "" {
				return strings.Contains(text, word)
			}
			return holds(asList(value), operand)
		}
	case operator == "icontains":
		return func(value any) bool {
			text, ok := value.(string)
			return ok && strings.Contains(strings.ToLower(text), strings.ToLower(word))
		}
	case jsondoc.Comparisons[operator] != nil:
		return jsondoc.Comparisons[operator](operand)
	}
	return nil
}

func holds(list []any, value any) bool {
	return slices.ContainsFunc(list, func(one any) bool { return jsondoc.Equal(one, value) })
}

func onMetadata(conditions any) (filter, error) {
	entries, ok := conditions.(map[string]any)
	if !ok {
		return filter{}, schemas.Errorf(schemas.Invalid, "the filter metadata must be an object")
	}
	var parts []filter
	for name, condition := range entries {
		part, err := onField(condition, func(s subject) any { return jsondoc.Decode(s.note.Metadata[name]) })
		if err != nil {
			return filter{}, err
		}
		parts = append(parts, part)
	}
	return allOf(parts...), nil
}

// orders gives the results of moment.compare that pass each operator.
var orders = map[string][]int{"eq": {0}, "ne": {-1, 1}, "gt": {1}, "gte": {0, 1}, "lt": {-1}, "lte": {-1, 0}}

func onTime(name string, condition any, field func(*record) time.Time) (filter, error) {
	var parts []filter
	for operator, operand := range operatorsOf(condition) {
		if orders[operator] == nil {
			return filter{}, refuse("filter operator " + schemas.Quote(operator) + " on " + name)
		}
		text, _ := operand.(string)
		if number, ok := operand.(json.Number); ok {
			text = number.String()
		}
		bound, err := parseMoment(text)
		if err != nil {
			return filter{}, schemas.Errorf(schemas.Invalid, "the filter %s: %w", name, err)
		}
		parts = append(parts, filter{passes: func(s subject) bool { return slices.Contains(orders[operator], bound.compare(field(s.record))) }})
	}
	return allOf(parts...), nil
}
