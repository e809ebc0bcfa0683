package extract

import "slices"

// areas maps an attribute to the part of life that it belongs to. Statements of one area can replace each other
// without sharing a word: "I work at Corvane", then "I'm retired".
var areas = newGroups(`home residence country address
	job employer occupation
	car
	school
	diet
	partner`)

// Area returns the part of life that a statement's attribute belongs to, or "".
func Area(attribute string) string { return areas[attribute] }

// Affects returns the areas of its subject's life that a statement may bring to an end.
func Affects(s Statement) []string {
	r, ok := read(s.Text)
	if !ok {
		return nil
	}
	var affected []string
	add := func(attribute string) {
		if area := Area(attribute); area != "" && !slices.Contains(affected, area) {
			affected = append(affected, area)
		}
	}
	for _, k := range r.claims {
		add(k.attribute)
	}
	for _, t := range r.ending.words {
		add(t.lemma)
	}
	return affected
}
