package digest

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// render writes what the first steps of choosing kept.
func render(passages []Passage, lines []*node, steps int) Digest {
	var (
		out  strings.Builder
		kept []Line
		day  string
	)
	for i, l := range lines {
		parts := chosen(l, steps)
		if len(parts) == 0 {
			continue
		}
		if said := passages[i].At.Format(time.DateOnly); said != day {
			day = said
			out.WriteString(day + "\n")
		}
		if l.key != "" {
			out.WriteString(l.key + ": ")
		}
		for j, part := range parts {
			if j > 0 {
				out.WriteString(separatorAfter(parts[j-1]))
			}
			writePart(&out, part, steps)
		}
		kept = append(kept, Line{Passage: i})
		out.WriteString("\n")
	}
	return Digest{Text: out.String(), Lines: kept}
}

func writePart(out *strings.Builder, part *node, steps int) {
	if part.shape == group {
		writeGroup(out, part, steps)
		return
	}
	const worthSaying = 2
	if part.repeats >= worthSaying {
		fmt.Fprintf(out, "(%d times) ", part.repeats+1)
	}
	out.WriteString(part.text)
}

// separatorAfter ends a line of a list or a log, which has no full stop of its own, so that it still reads apart.
func separatorAfter(part *node) string {
	if part.shape == group || strings.TrimRight(part.text, ".!?:。！？") != part.text {
		return " "
	}
	return ". "
}

// spans returns where the kept leaves of a line stand in its passage, with neighbours joined.
func spans(l *node, steps int) (joined []Span) {
	var all []Span
	for leaf := range l.leaves() {
		if leaf.keptBy(steps) {
			all = append(all, leaf.span)
		}
	}
	slices.SortFunc(all, func(a, b Span) int { return a.Start - b.Start })
	for _, span := range all {
		const gap = len(", ")
		if last := len(joined) - 1; last >= 0 && span.Start <= joined[last].End+gap {
			joined[last].End = max(joined[last].End, span.End)
		} else {
			joined = append(joined, span)
		}
	}
	return joined
}

func (n *node) keptBy(steps int) bool {
	return n.step > 0 && n.step <= steps
}

func chosen(parent *node, steps int) []*node {
	var kept []*node
	for _, child := range parent.children {
		if child.keptBy(steps) {
			kept = append(kept, child)
		}
	}
	return kept
}
