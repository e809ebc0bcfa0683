package terms

import (
	"maps"
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// longestStemmed bounds the stemmer's work: anything longer is an identifier, not an English word.
const longestStemmed = 32

// stopWords carry grammar, not topic. The one- and two-letter entries include what is left of contractions.
var stopWords = setOf(`
	a an the this that these those some any each both few more most other such same own all no nor not only many much
	i me my myself we our ours you your yours yourself he him his himself she her hers herself it its itself
	they them their theirs themselves what when where which while who whom why how here there
	am is are was were be been being do does did doing have has had having can could should will would
	d ll m re s t ve don didn doesn isn wasn aren
	about above after at before below between by down during for from in into of off on out over through to under until up with
	and as because but if or so than then again also further just now once too very`)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// IrregularVerbs lists verbs as base/past/participle. The participle is left out where it equals the past.
const IrregularVerbs = `beat/beat/beaten become/became/become begin/began/begun bite/bit/bitten blow/blew/blown break/broke/broken
	bring/brought build/built burn/burnt buy/bought catch/caught choose/chose/chosen come/came/come cost/cost cut/cut deal/dealt
	dig/dug do/did/done draw/drew/drawn drink/drank/drunk drive/drove/driven eat/ate/eaten fall/fell/fallen feed/fed feel/felt
	fight/fought find/found fit/fit fly/flew/flown forget/forgot/forgotten freeze/froze/frozen get/got get/got/gotten
	give/gave/given go/went/gone grow/grew/grown hang/hung have/had hear/heard hide/hid/hidden hit/hit hold/held hurt/hurt
	keep/kept know/knew/known lay/laid lead/led learn/learnt leave/left lend/lent let/let lose/lost make/made mean/meant meet/met
	misread/misread misspeak/misspoke oversee/oversaw/overseen pay/paid put/put quit/quit read/read rewrite/rewrote/rewritten
	ride/rode/ridden ring/rang/rung rise/rose/risen run/ran/run say/said see/saw/seen seek/sought sell/sold send/sent set/set
	shoot/shot show/showed/shown shrink/shrank/shrunk shut/shut sing/sang/sung sit/sat sleep/slept speak/spoke/spoken spend/spent
	split/split stand/stood steal/stole/stolen stick/stuck swear/swore/sworn swim/swam/swum take/took/taken teach/taught
	tear/tore/torn tell/told think/thought throw/threw/thrown understand/understood wake/woke/woken wear/wore/worn win/won
	wind/wound withdraw/withdrew/withdrawn write/wrote/written`

// Singulars maps each irregular plural to its singular.
var Singulars = map[string]string{
	"children": "child", "feet": "foot", "men": "man", "mice": "mouse", "people": "person", "teeth": "tooth", "wives": "wife", "women": "woman",
}

// baseForms undoes the inflections that a suffix stemmer cannot.
var baseForms = func() map[string]string {
	bases := map[string]string{"goes": "go"}
	maps.Copy(bases, Singulars)
	for verb := range strings.FieldsSeq(IrregularVerbs) {
		forms := strings.Split(verb, "/")
		for _, form := range forms[1:] {
			if !wordsInTheirOwnRight[form] {
				bases[form] = forms[0]
			}
		}
	}
	return bases
}()

var wordsInTheirOwnRight = setOf("bit done left rose rung stuck wound")

// IsStop reports whether a folded word is English grammar that says nothing of a text's topic.
func IsStop(word string) bool { return stopWords[word] }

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
