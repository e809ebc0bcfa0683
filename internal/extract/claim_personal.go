package extract

import "slices"

const (
	attributeDiet    = "diet"
	attributePartner = "partner"
)

// A personalRule reads an attribute's value from what follows one of its verbs.
type personalRule struct {
	attribute string
	verbs     table
	// accepts tests the noun phrase after the verb.
	accepts func(phrase) bool
	keyed   bool
}

func isNamed(p phrase) bool { return p.last().is(name|code|number) && p.any(token.isName) }

func isSchool(p phrase) bool { return isNamed(p) && schools.occurs(p) && !lessons.occurs(p) }

func isAge(p phrase) bool {
	return p.first().is(number) && len(p.first().lemma) <= 2 && (len(p) == 1 || p.last().in("old"))
}

func isWeight(p phrase) bool { return len(p) == 2 && p[0].is(number) && units[p[1].lemma] == "weight" }

// isSalary recognises a round sum in thousands, alone or by the year.
func isSalary(p phrase) bool {
	return p.first().is(number) && hasSuffix(p[0].word, "k", "000", ",500") && (len(p) == 1 || p[1:].begins("a", "year"))
}

func isVehicle(p phrase) bool { return isNamed(p) || vehicles.occurs(p) }

// personalClaims reads the attributes of a person that the rules know by many wordings.
func personalClaims(c clause, who, speaker string) []claim {
	partTime := c.front.first().in("during") || c.object().until(token.isPunctuation).any(word("during")) && !c.happened()
	if c.negated || c.tense == future || c.tense == conditional || partTime {
		return nil
	}
	return slices.Concat(homeClaims(c, who, speaker), workClaims(c, who), ruledClaims(c, who), gadgetClaims(c, who),
		birthClaims(c, who), commuteClaims(c, who), coupleClaims(c, speaker), standingClaims(c, who))
}

func ruledClaims(c clause, who string) (claims []claim) {
	aboutPerson := c.tense == imperative || isPerson(c) && products[c.subject.sense()] == ""
	if !aboutPerson || c.happened() && !onsets.has(c.verb()) {
		return nil
	}
	for _, rule := range personalRules {
		if value := rule.valueIn(c); len(value) > 0 {
			claims = append(claims, claim{subject: who, attribute: rule.attribute, value: value, keyed: rule.keyed})
		}
	}
	return claims
}

// valueIn gives the rule's value, unless the clause holds it to some use or occasion: "I drive a van for deliveries".
func (rule personalRule) valueIn(c clause) phrase {
	n := rule.verbs.prefix(c.predicate)
	said := c.predicate[n:].nounPhrase()
	value := said.bare().until(word("today", "yesterday", "last", "this"))
	if n == 0 || !rule.accepts(value) {
		return nil
	}
	rest := withoutDates(c.predicate[n+len(said):].until(ofClass(punctuation | conjunction)))
	narrowed := rest.any(isQualifier) && rest.hasContent() && !weekdays.occurs(rest) || c.front.first().in("for")
	journey := rule.attribute == "car" && c.tense == progressive && !changes.occurs(c.words)
	if narrowed || journey || gadgets.has(token{word: rule.attribute}) && forWork.occurs(slices.Concat(c.front, rest)) {
		return nil
	}
	if !value.first().is(number) || value.any(token.isName) {
		return value
	}
	if c.subject.first().in("we") || rest.hasContent() { // "We are 5", "I'm 12 in the queue"
		return nil
	}
	if isWeight(value) {
		return value
	}
	return value[:1]
}

// birthClaims reads the year and the town of a birth.
func birthClaims(c clause, who string) (claims []claim) {
	said := headOf(c.object())
	if c.tense != past || !c.does("be") || !said.begins("born", "in") || !isPerson(c) {
		return nil
	}
	for _, v := range findValues(said) {
		value := said[v.from:v.to]
		switch {
		case v.kind == kindYear:
			claims = append(claims, claim{subject: who, attribute: "birth year", value: value, keyed: true})
		case v.kind == kindName && v.from == 2 && !regions.begins(value) && !organisationWords.has(value.last()):
			claims = append(claims, claim{subject: who, attribute: "birthplace", value: value, keyed: true})
		}
	}
	return claims
}

// commuteClaims reads how someone gets to work, which is said by a verb or by a noun.
func commuteClaims(c clause, who string) []claim {
	said := c.predicate.until(ofClass(punctuation | conjunction))
	i := said.index(func(t token) bool { return alternatives[optionOf(t)] == "transport" })
	if i < 0 || !c.holdsNow() || !isPerson(c) || !toWork.ends(said) || len(c.front) > 0 {
		return nil
	}
	return []claim{{subject: who, attribute: "commute", value: said[i : i+1], meaning: optionOf(said[i])}}
}

// gadgetClaims reads "I have a Kestrel bike", which may be one of several.
func gadgetClaims(c clause, who string) []claim {
	owned := c.object().nounPhrase()
	if !c.does("have") || !c.holdsNow() || !articles.has(owned.first()) || !gadgets.has(owned.last()) || !owned.any(token.isName) {
		return nil
	}
	return []claim{{subject: who, attribute: owned.last().lemma, value: owned[1 : len(owned)-1], kind: kindPresumed}}
}

// coupleClaims reads "Tom and Lena split up" or "got married", which is news of both.
func coupleClaims(c clause, speaker string) (claims []claim) {
	one := c.subject.until(word("and"))
	other := c.subject.from(len(one) + 1)
	wed := len(other) > 0 && weddings.begins(c.predicate) && c.words.any(word("got"))
	if !c.happened() || !partings.begins(c.predicate) && !wed || len(other) == 0 && !isPerson(c) {
		return nil
	}
	if rest := c.predicate[partings.prefix(c.predicate):]; rest.first().in("the", "a", "to", "into") {
		return nil // "I broke up the fight", "we split up to look"
	}
	for _, person := range []phrase{one, other} {
		if len(person) > 0 {
			claims = append(claims, claim{subject: nameOf(person, speaker), attribute: attributePartner, value: c.predicate[:1]})
		}
	}
	return claims
}

// standingClaims reads a word that rules out others of its kind: "vegan", "married".
func standingClaims(c clause, who string) []claim {
	said := c.predicate.until(token.isPunctuation)
	switch {
	case hasPurpose(c), said.any(word("at")):
		return nil
	case len(meatEaten(c)) > 0:
		return []claim{{subject: who, attribute: attributeDiet, value: meatEaten(c)}}
	case c.passive && (c.tense != past || c.words.any(word("got"))):
	case c.does("be") && c.holdsNow(), onsets.has(c.verb()):
		said = said.from(1).bare()
	default:
		return nil
	}
	attribute, next := standings[said.first().word], said.at(1)
	involved := next.in("in") || next.in("with") && said[0].in("engaged")
	modifies := next.isContent() && !timeWords.has(next) // "a vegan cook"
	if attribute == "" || involved || modifies {
		return nil
	}
	return []claim{{subject: who, attribute: attribute, value: said[:1]}}
}

// meatEaten gives the meat in "I eat fish" and "I've started eating meat", but none in "I eat meat substitutes".
func meatEaten(c clause) phrase {
	n := eating.prefix(c.predicate)
	food := withoutDates(c.predicate[n:].nounPhrase())
	if n == 0 || n == 1 && !c.holdsNow() || !meats.has(food.first()) || food.at(1).isContent() {
		return nil
	}
	return food[:1]
}
