package extract

import "strings"

// A table is vocabulary. Entries are separated by spaces, and "_" joins the words of one entry.
// An entry matches tokens by their word or by their lemma, so "give_up" also matches "gave up".
type table map[string][][]string

func newTable(entries ...string) table {
	t := table{}
	for entry := range strings.FieldsSeq(strings.Join(entries, " ")) {
		words := strings.Split(entry, "_")
		t[words[0]] = append(t[words[0]], words[1:])
	}
	return t
}

// has reports whether the token is an entry by itself.
func (t table) has(tok token) bool {
	return t.prefix(phrase{tok}) == 1
}

// prefix is the length of the longest entry that begins p, or 0.
func (t table) prefix(p phrase) int {
	if len(p) == 0 {
		return 0
	}
	longest := 0
	match := func(first string) {
		for _, rest := range t[first] {
			if len(rest) >= longest && p[1:].begins(rest...) {
				longest = len(rest) + 1
			}
		}
	}
	if match(p[0].word); p[0].lemma != p[0].word {
		match(p[0].lemma)
	}
	return longest
}

// find gives the bounds of the first entry in p, or -1 twice.
func (t table) find(p phrase) (from, to int) {
	for i := range p {
		if n := t.prefix(p[i:]); n > 0 {
			return i, i + n
		}
	}
	return -1, -1
}

func (t table) begins(p phrase) bool { return t.prefix(p) > 0 }

// ends reports whether an entry closes p.
func (t table) ends(p phrase) bool {
	for i := max(0, len(p)-3); i < len(p); i++ {
		if t.prefix(p[i:]) == len(p)-i {
			return true
		}
	}
	return false
}

func (t table) occurs(p phrase) bool {
	from, _ := t.find(p)
	return from >= 0
}

// strip removes entries from the start of p for as long as it finds them.
func (t table) strip(p phrase) phrase {
	for n := t.prefix(p); n > 0; n = t.prefix(p) {
		p = p[n:]
	}
	return p
}

// without copies p, leaving out every entry.
func (t table) without(p phrase) phrase {
	kept := make(phrase, 0, len(p))
	for p = t.strip(p); len(p) > 0; p = t.strip(p[1:]) {
		kept = append(kept, p[0])
	}
	return kept
}

// newGroups maps each word of a line to the line's first word, with "_" read as a space.
func newGroups(lines string) map[string]string {
	groups := map[string]string{}
	for line := range strings.Lines(lines) {
		words := strings.Fields(line)
		for _, word := range words {
			groups[strings.ReplaceAll(word, "_", " ")] = strings.ReplaceAll(words[0], "_", " ")
		}
	}
	return groups
}
