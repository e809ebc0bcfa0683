package extract

import (
	"maps"
	"slices"
	"strings"
)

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

// isPersonal reports whether an attribute is one that only the person concerned should be believed about.
func isPersonal(attribute string) bool {
	ruled := slices.ContainsFunc(personalRules, func(r personalRule) bool { return r.attribute == attribute })
	return ruled || Area(attribute) != "" || strings.HasPrefix(attribute, attributeFeeling)
}

// NamesOf returns an attribute with the other names that it goes by, such as "boss" for "manager".
func NamesOf(attribute string) []string {
	return append([]string{attribute}, otherNames[attribute]...)
}

var otherNames = func() map[string][]string {
	others := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(attributeNames)) {
		if usual := attributeNames[name]; usual != name {
			others[usual] = append(others[usual], name)
		}
	}
	return others
}()
