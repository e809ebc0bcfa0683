package extract

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A class is a set of roles that a token can play.
type class uint32

const (
	punctuation class = 1 << iota
	determiner
	possessive // my, her, 's
	preposition
	conjunction
	pronoun   // one that can be a subject
	auxiliary // forms of be, have and do, and the modals
	adverb
	grammar // any other word that says nothing of the topic
	baseForm
	thirdPerson
	pastForm
	participle
	gerund
	plural
	number
	name   // capitalised as a name is
	code   // an identifier such as db-01, MAX_RETRIES or #ops
	speech // a quotation, kept as one token

	function = punctuation | determiner | possessive | preposition | conjunction | pronoun | auxiliary | adverb | grammar
)

// A token is a word, a part of a contraction, or a punctuation mark.
type token struct {
	text       string // as written
	word       string // in lower case, with contractions spelled out
	lemma      string // the base form of a verb, the singular of a noun, the digits of a number
	start, end int
	class      class
	spaced     bool // a space precedes it
}

func (t token) is(c class) bool { return t.class&c != 0 }

// in reports whether the token is one of those words.
func (t token) in(words ...string) bool { return slices.Contains(words, t.word) }

// word and ofClass make tests for the methods of a phrase.
func word(words ...string) func(token) bool { return func(t token) bool { return t.in(words...) } }

func ofClass(c class) func(token) bool { return func(t token) bool { return t.is(c) } }

func (t token) isShouted() bool { return t.text == strings.ToUpper(t.text) }

func (t token) isContent() bool { return t.word != "" && !t.is(function) }

func (t token) isName() bool { return t.is(name | code) }

func (t token) isNumber() bool { return t.is(number) }

func (t token) isPunctuation() bool { return t.is(punctuation) }

func (t token) isFirstPerson() bool { return firstPerson.has(t) && !t.is(name) }

// tokenise reads one line of text that starts at the given offset of its turn.
func tokenise(line string, offset int) phrase {
	tokens := make(phrase, 0, len(line)/4+1)
	spaced := true
	for i := 0; i < len(line); {
		r, size := utf8.DecodeRuneInString(line[i:])
		t := token{start: offset + i, spaced: spaced}
		spaced = false
		switch quoted := quotationLength(line[i:], t.spaced); {
		case unicode.IsSpace(r) || r == '*' || r == '`' || unicode.In(r, unicode.So, unicode.Cf, unicode.Cc, unicode.Mn, unicode.Sk):
			spaced = t.spaced || r != '*' && r != '`'
		case quoted > 0:
			size = quoted
			tokens = append(tokens, quotation(t.with(line[i:i+size])))
		case startsWord(line[i:]):
			size = wordLength(line[i:])
			tokens = appendWord(tokens, t.with(line[i:i+size]))
		default:
			t = t.with(line[i : i+size])
			t.class = punctuation
			tokens = append(tokens, t)
		}
		i += size
	}
	disambiguate(tokens)
	return tokens
}

func (t token) with(text string) token {
	t.text, t.end = text, t.start+len(text)
	t.word = strings.ToLower(strings.ReplaceAll(text, "’", "'"))
	t.lemma = t.word
	return t
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func startsWord(s string) bool {
	r, size := utf8.DecodeRuneInString(s)
	next, _ := utf8.DecodeRuneInString(s[size:])
	sign := unicode.Is(unicode.Sc, r) || r == '-' || r == '+'
	return isAlphanumeric(r) || sign && unicode.IsDigit(next) || strings.ContainsRune("#@/", r) && isAlphanumeric(next)
}

// wordLength keeps together what is written as one: db-01, 9:15, 1,290, 4.1%, C++, ana@example.org.
func wordLength(s string) int {
	previous, i := utf8.DecodeRuneInString(s)
	for i < len(s) {
		r, size := utf8.DecodeRuneInString(s[i:])
		next, _ := utf8.DecodeRuneInString(s[i+size:])
		var joins bool
		switch r {
		case '-', '_', '\'', '’', '@', '&', '/', '=':
			joins = isAlphanumeric(next) || r == '/'
		case '.':
			joins = isAlphanumeric(next) && (!unicode.IsLower(previous) || !unicode.IsUpper(next))
		case ',', ':':
			joins = unicode.IsDigit(previous) && unicode.IsDigit(next) || r == ':' && next == '/'
		default:
			joins = isAlphanumeric(r) || unicode.IsMark(r) || strings.ContainsRune("%+#°€£", r)
		}
		if !joins {
			break
		}
		previous, i = r, i+size
	}
	return i
}

const longestQuotation = 600

var closingQuotes = map[rune]string{'"': `"`, '“': "”", '«': "»", '„': "“", '「': "」", '\'': "'", '‘': "’"}

// quotationLength is the length of the quotation that begins s, or 0. An apostrophe inside a word closes none.
func quotationLength(s string, spaced bool) int {
	r, opening := utf8.DecodeRuneInString(s)
	if isAlphanumeric(r) || r == ' ' {
		return 0
	}
	closing, ok := closingQuotes[r]
	if !ok || !spaced && r < utf8.RuneSelf {
		return 0
	}
	s = s[:min(len(s), longestQuotation)]
	for i := opening; ; {
		n := strings.Index(s[i:], closing)
		if n < 0 {
			return 0
		}
		i += n + len(closing)
		if next, _ := utf8.DecodeRuneInString(s[i:]); !unicode.Is(unicode.Latin, next) {
			return i
		}
	}
}

// quotation tells a title, which is a name, from someone's words.
func quotation(t token) token {
	t.word = strings.TrimFunc(t.word, func(r rune) bool { return !isAlphanumeric(r) })
	t.lemma, t.class = t.word, name
	words := strings.Fields(t.text)
	lower := 0
	for _, w := range words {
		if strings.ToLower(w) == w {
			lower++
		}
	}
	opening, _, _ := strings.Cut(strings.ReplaceAll(t.word, "'", " "), " ")
	if lower > 3 || lower > 1 && (firstPerson[opening] != nil || len(words) > 2 && strings.ContainsAny(t.text, "0123456789.!?")) {
		t.class = speech
	}
	return t
}

// appendWord splits a contraction in two, and classifies the parts.
func appendWord(tokens phrase, t token) phrase {
	spelling := t.word
	if full, ok := hastySpellings[spelling]; ok && (len(spelling) < 2 || t.text != strings.ToUpper(t.text)) {
		spelling = full
	}
	for _, c := range contractions {
		stem, ok := strings.CutSuffix(spelling, c.ending)
		if !ok || stem == "" {
			continue
		}
		cut := len(t.text) - len(t.word) + len(stem)
		if i := strings.LastIndexAny(t.text, "'’"); i >= 0 {
			cut = i - strings.Index(c.ending, "'")
		}
		head, tail := t.with(t.text[:cut]), token{start: t.start + cut}.with(t.text[cut:])
		head.word, tail.word = stem, c.word
		if full, ok := shortenedModals[stem]; ok && c.word == "not" {
			head.word = full
		}
		return append(tokens, classify(head), classify(tail))
	}
	t.word = spelling
	return append(tokens, classify(t))
}

var apostrophe = token{text: "'s", word: "'s", lemma: "'s", class: possessive}
