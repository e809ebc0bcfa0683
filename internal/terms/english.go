package terms

import (
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// longestStemmed bounds the stemmer's work: anything longer is an identifier, not an English word.
const longestStemmed = 32

// stopWords carry grammar, not topic. The one- and two-letter entries include what is left of contractions.
var stopWords = firstOfGroup(`
	a an the this that these those some any each both few more most other such same own all no nor not only many much
	i me my myself we our ours you your yours yourself he him his himself she her hers herself it its itself
	they them their theirs themselves what when where which while who whom why how here there
	am is are was were be been being do does did doing have has had having can could should will would
	d ll m re s t ve don didn doesn isn wasn aren
	about above after at before below between by down during for from in into of off on out over through to under until up with
	and as because but if or so than then again also further just now once too very`)

// baseForms undoes the inflections that a suffix stemmer cannot. Forms that are common words in their own right,
// such as "left" and "rose", are absent.
var baseForms = firstOfGroup(`
	become/became begin/began/begun break/broke/broken bring/brought build/built buy/bought catch/caught choose/chose/chosen
	come/came dig/dug draw/drew/drawn drink/drank/drunk drive/drove/driven eat/ate/eaten fall/fell/fallen feed/fed feel/felt
	fight/fought find/found fly/flew/flown forget/forgot/forgotten freeze/froze/frozen get/got/gotten give/gave/given
	go/went/gone/goes grow/grew/grown hang/hung hear/heard hide/hid/hidden hold/held keep/kept know/knew/known lead/led
	learn/learnt lend/lent lose/lost make/made mean/meant meet/met pay/paid ride/rode/ridden run/ran say/said see/saw/seen
	seek/sought sell/sold send/sent shoot/shot show/shown sing/sang/sung sit/sat sleep/slept speak/spoke/spoken spend/spent
	stand/stood steal/stole/stolen swim/swam take/took/taken teach/taught tell/told think/thought throw/threw/thrown
	understand/understood wake/woke/woken wear/wore/worn win/won write/wrote/written
	child/children foot/feet man/men mouse/mice person/people tooth/teeth wife/wives woman/women`)

// firstOfGroup maps each word of a table to the first word of its slash-separated group.
func firstOfGroup(table string) map[string]string {
	first := map[string]string{}
	for group := range strings.FieldsSeq(table) {
		words := strings.Split(group, "/")
		for _, word := range words {
			first[word] = words[0]
		}
	}
	return first
}

// IsStop reports whether a folded word is English grammar that says nothing of a text's topic.
func IsStop(word string) bool {
	_, ok := stopWords[word]
	return ok
}

// Stem reduces a folded English word to the form that its inflections share. Other words come back unchanged.
func Stem(word string) string {
	if len(word) > longestStemmed || strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return word
	}
	if base, ok := baseForms[word]; ok {
		word = base
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}
