package extract

import (
	"maps"
	"slices"
)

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
