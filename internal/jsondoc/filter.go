package jsondoc

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lore/lore/schemas"
)

// Decode reads valid JSON, keeping numbers as they are written. Nothing at all reads as null.
func Decode(raw []byte) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	_ = decoder.Decode(&value)
	return value
}

// Test says whether a decoded value passes.
type Test = func(value any) bool

// Comparisons make a Test of an operand, by the operator's name.
var Comparisons = map[string]func(operand any) Test{
	"eq":  func(operand any) Test { return func(value any) bool { return Equal(value, operand) } },
	"ne":  func(operand any) Test { return func(value any) bool { return !Equal(value, operand) } },
	"gt":  ordered(1),
	"gte": ordered(0, 1),
	"lt":  ordered(-1),
	"lte": ordered(-1, 0),
}

// ordered compares numbers, also those written as strings, by size, and other strings by their bytes. All else fails.
func ordered(passing ...int) func(any) Test {
	return func(operand any) Test {
		bound, numeric := number(operand)
		word, textual := operand.(string)
		return func(value any) bool {
			if n, ok := number(value); ok && numeric {
				return slices.Contains(passing, cmp.Compare(n, bound))
			}
			text, ok := value.(string)
			return ok && textual && slices.Contains(passing, cmp.Compare(text, word))
		}
	}
}

func number(value any) (float64, bool) {
	text, _ := value.(string)
	if literal, ok := value.(json.Number); ok {
		text = string(literal)
	}
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil && !math.IsNaN(n) && !math.IsInf(n, 0) // "Nan" and "Infinity" are words.
}

// Equal compares decoded values. 1 equals 1.0, and whole numbers of any size compare exactly.
func Equal(a, b any) bool {
	switch a := a.(type) {
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, b, Equal)
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, Equal)
	case json.Number:
		b, ok := b.(json.Number)
		x, _ := number(a)
		y, _ := number(b)
		return ok && (a == b || x == y && strings.ContainsAny(string(a+b), ".eE"))
	}
	return a == b
}

// All passes what every test passes.
func All[T any](tests []func(T) bool) func(T) bool {
	return func(value T) bool {
		return !slices.ContainsFunc(tests, func(test func(T) bool) bool { return !test(value) })
	}
}

// Compile makes a Test of a decoded filter. An object's fields must each match, and a field that is absent counts as null.
// A list matches item by item. A name that begins with $ is one of the Comparisons.
func Compile(filter any) (Test, error) {
	var tests []Test
	switch filter := filter.(type) {
	case map[string]any:
		if len(filter) == 0 {
			return func(value any) bool { _, ok := value.(map[string]any); return ok }, nil
		}
		for name, operand := range filter {
			test, err := compileField(name, operand)
			if err != nil {
				return nil, err
			}
			tests = append(tests, test)
		}
	case []any:
		tests = append(tests, func(value any) bool { list, ok := value.([]any); return ok && len(list) == len(filter) })
		for i, one := range filter {
			test, err := Compile(one)
			if err != nil {
				return nil, err
			}
			tests = append(tests, func(value any) bool { return test(value.([]any)[i]) })
		}
	default:
		return Comparisons["eq"](filter), nil
	}
	return All(tests), nil
}

func compileField(name string, operand any) (Test, error) {
	if operator, ok := strings.CutPrefix(name, "$"); ok {
		if comparison := Comparisons[operator]; comparison != nil {
			return comparison(operand), nil
		}
		return nil, schemas.Errorf(schemas.Invalid, "the filter has the unknown operator %s: use $eq, $ne, $gt, $gte, $lt or $lte", schemas.Quote(name))
	}
	test, err := Compile(operand)
	return func(value any) bool { fields, ok := value.(map[string]any); return ok && test(fields[name]) }, err
}
