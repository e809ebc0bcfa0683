package view

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/lore/lore/internal/extract"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/terms"
	"github.com/lore/lore/schemas"
)

// names indexes one memory's statements by the entities that they name, under each NameKey.
type names struct {
	naming map[string][]*item.Stated
	// longer maps a short name, such as "vera", to the full names that it may stand for.
	longer map[string][]string
	// areas maps a subject and an area of life, as a key, to the statements about it.
	areas map[string][]*item.Stated
}

// NameKey is the normal form of an entity's name.
func NameKey(name string) string {
	return strings.TrimPrefix(strings.Join(strings.Fields(terms.Fold(name)), " "), "the ")
}

func (n *names) add(s *item.Stated) {
	if area := extract.Area(s.Attribute); area != "" {
		key := extract.Key(s.Subject, area)
		n.areas[key] = append(n.areas[key], s)
	}
	for _, entity := range s.Entities {
		key := NameKey(entity.Name)
		known := n.naming[key]
		if len(known) > 0 && known[len(known)-1] == s {
			continue
		}
		n.naming[key] = append(known, s)
		if len(known) == 0 {
			for _, short := range shortForms(entity, key) {
				n.longer[short] = append(n.longer[short], key)
			}
		}
	}
}

// shortForms returns the single words that may stand for a full name: a person's first or last name, or the first word
// of an organisation's. Places have none, since York is not New York, nor have names with digits.
func shortForms(entity schemas.NamedEntity, key string) []string {
	words := strings.Fields(key)
	if len(words) < 2 || len(words) > 3 || strings.ContainsFunc(key, unicode.IsDigit) {
		return nil
	}
	switch entity.Kind {
	case "person":
		return slices.Compact([]string{words[0], words[len(words)-1]})
	case "organisation":
		return words[:1]
	}
	return nil
}

func (v *View) namingExactly(key string) iter.Seq[*item.Stated] {
	return v.statementsIn(item.Ref{}, func(p *part) []*item.Stated { return p.naming[key] })
}

// LatestIn returns the last n statements about one area of a subject's life, such as their home or job.
func (v *View) LatestIn(subject, area string, n int) []*item.Stated {
	all := slices.Collect(v.statementsIn(item.Ref{}, func(p *part) []*item.Stated { return p.areas[extract.Key(subject, area)] }))
	return all[max(0, len(all)-n):]
}

// Named returns an entity as the first statement that this reader may see names it, or false if none does.
func (v *View) Named(key string) (schemas.NamedEntity, bool) {
	for s := range v.namingExactly(key) {
		return s.Entities[slices.IndexFunc(s.Entities, func(e schemas.NamedEntity) bool { return NameKey(e.Name) == key })], true
	}
	return schemas.NamedEntity{}, false
}

// fullNames returns up to two full names that a key may be short for.
func (v *View) fullNames(key string) (full []string) {
	for _, p := range v.parts {
		for _, candidate := range p.longer[key] {
			long, ok := v.Named(candidate)
			if short, _ := v.Named(key); ok && cmp.Or(short.Kind, long.Kind) == long.Kind {
				if full = include(full, candidate); len(full) == 2 {
					return full
				}
			}
		}
	}
	return full
}

// Ambiguous reports whether a key may be short for several names that this reader knows.
func (v *View) Ambiguous(key string) bool { return len(v.fullNames(key)) > 1 }

// Canonical returns the full name that a key is short for, if this reader knows exactly one. Otherwise it returns the key.
func (v *View) Canonical(key string) string {
	if full := v.fullNames(key); len(full) == 1 {
		return full[0]
	}
	return key
}

// Aliases returns all the keys of one entity, the canonical one first.
func (v *View) Aliases(key string) []string {
	keys := []string{v.Canonical(key)}
	if words := strings.Fields(keys[0]); len(words) > 1 {
		for _, word := range words {
			if _, used := v.Named(word); used && v.Canonical(word) == keys[0] {
				keys = include(keys, word)
			}
		}
	}
	return keys
}

// Naming yields the statements after a Ref that name an entity by any of its aliases, in the order of writing.
func (v *View) Naming(key string, after item.Ref) iter.Seq[*item.Stated] {
	keys := v.Aliases(key)
	return v.statementsIn(after, func(p *part) []*item.Stated {
		if len(keys) == 1 {
			return p.naming[keys[0]]
		}
		var all []*item.Stated
		for _, key := range keys {
			all = append(all, p.naming[key]...)
		}
		slices.SortFunc(all, func(a, b *item.Stated) int { return byPosition(a, b.Pos) })
		return slices.Compact(all)
	})
}
