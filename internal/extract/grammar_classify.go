package extract

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lore/lore/internal/terms"
)

// classify gives a token every role that its spelling allows.
func classify(t token) token {
	known, ok := lexicon[t.word]
	t.lemma, t.class = known.lemma, known.class
	if !ok {
		t.lemma, t.class = guess(t)
	}
	first, size := utf8.DecodeRuneInString(t.text)
	capital := unicode.IsUpper(first) || t.class == 0 && t.text != t.word && strings.ToLower(t.text) == t.word // "iPhone" too.
	emphatic := len(t.text) > size && t.isShouted() && t.is(function) && !acronyms.has(t)
	if capital && !emphatic && !t.in("i") && !isCalendarWord(t) {
		t.class |= name
	}
	return t
}

// guess classifies a word that the lexicon lacks.
func guess(t token) (string, class) {
	word := t.word
	switch digits := strings.ContainsAny(word, "0123456789"); {
	case digits && numeric.MatchString(word):
		return strings.ReplaceAll(word, ",", ""), number
	case isCompoundQuantity(word):
		count, unit, _ := strings.Cut(word, "-")
		return cmp.Or(numberWords[count], count) + unit, number
	case digits || strings.ContainsAny(word, "_#@=") || word[0] == '/' || strings.Contains(word, ".") && len(word) > 4:
		return word, code
	case len(word) > 4 && hasSuffix(word, "ly") && t.text == word && !notAdverbs.has(token{word: word}):
		return word, adverb
	case len(word) > 4 && hasSuffix(word, "ed") && !hasSuffix(word, "eed") && !strings.Contains(word, "-"):
		return word, pastForm | participle
	case len(word) > 5 && hasSuffix(word, "ing") && !notGerunds.has(token{word: word}):
		return word, gerund
	case terms.Singulars[word] != "":
		return terms.Singulars[word], plural
	case len(word) > 4 && hasSuffix(word, "ies") && !hasSuffix(word, "movies", "cookies", "calories", "series"):
		return word[:len(word)-3] + "y", plural
	case hasSuffix(word, "sses", "shes", "ches", "xes", "atoes"):
		return word[:len(word)-2], plural
	case len(word) > 2 && hasSuffix(word, "s") && !hasSuffix(word, "ss", "us", "is"):
		return word[:len(word)-1], plural
	}
	return word, 0
}

// isCompoundQuantity recognises "three-week" and "30-day".
func isCompoundQuantity(word string) bool {
	count, unit, _ := strings.Cut(word, "-")
	return len(unit) > 1 && units[unit] != "" && (numberWords[count] != "" || numeric.MatchString(count))
}

// disambiguate settles what only a token's neighbours can tell: names, and the meanings of 's.
func disambiguate(p phrase) {
	for i := range p {
		t, before := &p[i], p.at(i-1)
		opens := i == 0 || sentenceOpeners.has(before) && !abbreviations.has(p.at(i-2))
		switch {
		case t.word == "may" && (t.text == "May" && !opens || before.is(number|preposition) || p.at(i+1).is(number)):
			t.class, t.lemma = 0, "may"
		case t.word == "am" && before.is(number):
			t.class, t.lemma = 0, "am"
		case opens && opensAsAdverb(*t, p.at(i+1)):
			t.class = adverb
		case t.is(name) && opens && isCommon(*t, p.at(i+1)):
			t.class &^= name
		case t.is(name) && (!t.is(function) || t.isShouted() || namesLikeGrammar.has(*t)):
			t.class &= name | code | plural
			t.lemma = t.word
		case t.is(name):
			t.class &^= name
		case t.word == "'s":
			t.word = meaningOfS(p[:i], p[i+1:])
			t.lemma, t.class = lexicon[t.word].lemma, lexicon[t.word].class
		case t.word == "would" && len(t.text) < 5 && p.at(i+1).is(participle) && !p.at(i+1).is(baseForm):
			t.word, t.lemma = "had", "have"
		}
	}
}

// opensAsAdverb tells "Sadly, I …" from "Molly, I …".
func opensAsAdverb(t, next token) bool {
	return degreeAdverbs.has(t) || hasSuffix(t.word, "ly") && len(t.word) > 6 && (speakers.has(next) || next.in(","))
}

var commonSuffixes = strings.Fields("tion sion ment ness ity ful ous able ive ally ely tly ully ship ical")

// isCommon guesses whether a capital that opens a sentence is there for that reason alone.
func isCommon(t, next token) bool {
	if t.in("ok") {
		return true
	}
	if t.is(code) || strings.ToLower(t.text[1:]) != t.text[1:] && utf8.RuneStart(t.text[1]) {
		return t.is(function)
	}
	if next.is(name) && !next.is(function|code) && !t.is(function|number|baseForm|pastForm|gerund) && !interjections.has(t) && !slang.has(t) {
		return false
	}
	if namesLikeGrammar.has(t) && (next.is(thirdPerson) || next.in("is", "'s")) {
		return false
	}
	return t.class&^(name|plural) != 0 || isKnown(t) || hasSuffix(t.lemma, commonSuffixes...) || strings.Contains(t.word, "-")
}

func isKnown(t token) bool {
	return slices.ContainsFunc([]table{
		commonWords, interjections, pleasantries, relations, professions, timeWords, namedAttributes, amountAttributes, dateAttributes,
		environments, slang,
	}, func(words table) bool { return words.has(t) })
}

// meaningOfS reads 's as "is", "has", "us" or the mark of possession.
func meaningOfS(before, after phrase) string {
	owner := before.last()
	for after.first().is(adverb) {
		after = after[1:]
	}
	next := after.first()
	switch {
	case owner.word == "let":
		return "us"
	case next.in("been", "got", "had") || next.is(participle) && changeVerbs.begins(after):
		return "has"
	case owner.is(function) || next.is(determiner|possessive|preposition) || next.in("not", "no"):
		return "is"
	case next.is(gerund) && after.at(1).is(determiner|preposition|possessive) && !after.until(token.isPunctuation).any(ofClass(auxiliary)):
		return "is"
	}
	return "'s"
}
