package extract

import (
	"strings"

	"github.com/lore/lore/internal/terms"
)

type entry struct {
	lemma string
	class class
}

// lexicon holds the grammar words and every form of the listed verbs.
var lexicon = buildLexicon()

func buildLexicon() map[string]entry {
	words := make(map[string]entry, 6000)
	add := func(word, lemma string, c class) {
		if known, ok := words[word]; ok && c != baseForm {
			lemma = known.lemma
		}
		words[word] = entry{lemma, words[word].class | c}
	}
	inflect := func(verb string) {
		add(verb, verb, baseForm)
		add(withS(verb), verb, thirdPerson|plural)
		for _, stem := range suffixStems(verb) {
			add(stem+"ing", verb, gerund)
		}
	}
	for verb := range strings.FieldsSeq(regularVerbs) {
		inflect(verb)
		for _, stem := range suffixStems(verb) {
			if endsInConsonantY(stem) {
				stem = stem[:len(stem)-1] + "i"
			}
			add(strings.Replace(stem+"ed", "eeed", "eed", 1), verb, pastForm|participle)
		}
	}
	for forms := range strings.FieldsSeq(terms.IrregularVerbs) {
		parts := strings.Split(forms, "/")
		inflect(parts[0])
		add(parts[1], parts[0], pastForm)
		add(parts[len(parts)-1], parts[0], participle)
	}
	for c, list := range closedClasses {
		for word := range strings.FieldsSeq(list) {
			add(word, word, c)
		}
	}
	for word, lemma := range auxiliaries {
		words[word] = entry{lemma, auxiliary | words[word].class&(baseForm|thirdPerson|pastForm|participle)}
	}
	for word, digits := range numberWords {
		words[word] = entry{digits, number}
	}
	return words
}

func endsInConsonantY(word string) bool {
	n := len(word)
	return n > 1 && word[n-1] == 'y' && !isVowel(word[n-2])
}

func isVowel(b byte) bool { return strings.IndexByte("aeiou", b) >= 0 }

func hasSuffix(word string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(word, suffix) {
			return true
		}
	}
	return false
}

func withS(verb string) string {
	switch {
	case endsInConsonantY(verb):
		return verb[:len(verb)-1] + "ies"
	case hasSuffix(verb, "s", "sh", "ch", "x", "z", "o"):
		return verb + "es"
	}
	return verb + "s"
}

// suffixStems gives the spellings that a verb may take before -ing and -ed.
func suffixStems(verb string) []string {
	n := len(verb)
	switch {
	case hasSuffix(verb, "e") && !hasSuffix(verb, "ee"):
		return []string{verb[:n-1]}
	case n < 3 || isVowel(verb[n-1]) || hasSuffix(verb, "w", "x", "y") || !isVowel(verb[n-2]) || isVowel(verb[n-3]) && verb != "quit":
		return []string{verb}
	case !strings.ContainsAny(verb[:n-2], "aeio"):
		return []string{verb + verb[n-1:]}
	}
	return []string{verb, verb + verb[n-1:]}
}
