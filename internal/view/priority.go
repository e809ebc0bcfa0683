package view

import "slices"

// Priorities returns the distinct priorities of what the reader may be given, highest first.
func (v *View) Priorities() (levels []int) {
	for _, p := range v.parts {
		for n, shows := range p.shows {
			if shows {
				levels = include(levels, p.labels[n].Scope.Importance())
			}
		}
	}
	slices.SortFunc(levels, func(a, b int) int { return b - a })
	return levels
}

// AtLeast returns the same view, showing only what has that priority or more. It shares v's locks: close only one of them.
func (v *View) AtLeast(priority int) *View {
	w := *v
	w.parts = slices.Clone(v.parts)
	for i, p := range v.parts {
		w.parts[i].shows = make([]bool, len(p.shows))
		for n, shows := range p.shows {
			w.parts[i].shows[n] = shows && p.labels[n].Scope.Importance() >= priority
		}
	}
	return &w
}
