package secrets

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	ahocorasick "github.com/BobuSumisu/aho-corasick"
	"github.com/pelletier/go-toml/v2"
	"github.com/zricethezav/gitleaks/v8/config"
)

// rulebook holds the rules, most specific first, and finds all their keywords in one pass.
type rulebook struct {
	rules    []*rule
	keywords *ahocorasick.Trie
	rulesOf  [][]int // by the keyword's number in the trie
}

// loadRules reads gitleaks' default rules on first use. Each pattern is compiled when its keyword is first met.
var loadRules = sync.OnceValue(func() *rulebook {
	var gitleaks struct {
		Allowlist *allowlist
		Rules     []*rule
	}
	if err := toml.Unmarshal([]byte(config.DefaultConfig), &gitleaks); err != nil {
		panic("secrets: the rules built into gitleaks do not parse: " + err.Error())
	}
	// One of these allows any secret that holds "false", for want of brackets.
	gitleaks.Allowlist.Regexes = slices.DeleteFunc(gitleaks.Allowlist.Regexes, func(s string) bool { return strings.Contains(s, "|false|") })

	book := &rulebook{}
	var generic []*allowlist
	for _, r := range gitleaks.Rules {
		if r.ID == genericID {
			generic = r.Allowlists
		}
		if r.Path == "" && !leftOut.MatchString(r.ID) {
			book.rules = append(book.rules, adapt(r))
		}
	}
	book.rules = append(book.rules, ownRules(generic)...)

	builder, numbers := ahocorasick.NewTrieBuilder(), map[string]int{}
	for i, r := range book.rules {
		r.Allowlists = append(r.Allowlists, gitleaks.Allowlist)
		r.pattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(r.Regex) })
		for _, keyword := range r.Keywords {
			if _, known := numbers[keyword]; !known {
				numbers[keyword] = len(book.rulesOf)
				book.rulesOf = append(book.rulesOf, nil)
				builder.AddString(keyword)
			}
			book.rulesOf[numbers[keyword]] = append(book.rulesOf[numbers[keyword]], i)
		}
	}
	book.keywords = builder.Build()
	return book
})

const genericID = "generic-api-key"

// leftOut names the gitleaks rules that find public identifiers, and those that ownRules replaces.
var leftOut = regexp.MustCompile(`-(client|access)-id$|-pub(lic)?-(api-)?key$|^curl-|^` + genericID + `$`)

// Pieces from which gitleaks builds its patterns.
const (
	namePrefix = `[\w.-]{0,50}?`
	afterLabel = `(?:[ \t\w.-]{0,20})`
	endInCode  = `(?:[\x60'"\s;]|\\[nr]|$)`
)

// endInProse also lets a full stop, a comma or a bracket end a token, but not what continues base64.
const endInProse = `(?:[^\w+/=-]|$)`

// longestSecret bounds private keys and the tokens that carry a payload.
const longestSecret = 16 << 10

// amendments change single gitleaks rules.
var amendments = map[string]func(*rule){
	"private-key":                            func(r *rule) { r.reach = longestSecret },
	"jwt":                                    func(r *rule) { r.reach, r.Keywords = longestSecret, []string{"eyj"} },
	"jwt-base64":                             func(r *rule) { r.reach = longestSecret },
	"1password-service-account-token":        func(r *rule) { r.reach = longestSecret },
	"aws-amazon-bedrock-api-key-short-lived": func(r *rule) { r.reach, r.Regex = longestSecret, r.Regex+`[\w+/=]*` },
	// Their keywords are the vendors' names, which the tokens do not hold.
	"airtable-personnal-access-token": func(r *rule) { r.Keywords = []string{"pat"} },
	"facebook-access-token":           func(r *rule) { r.labelled = true },
	// Near the vendor's name, this rule takes any commit hash for a token.
	"sourcegraph-access-token": func(r *rule) { r.Keywords = []string{"sgp_"} },
}

// adapt fits a rule that was written for source code to conversation.
func adapt(r *rule) *rule {
	r.labelled = strings.Contains(r.Regex, afterLabel)
	r.needsDigit = r.labelled
	r.Regex = strings.ReplaceAll(r.Regex, namePrefix, "") // it changes no secret, and makes matching many times slower
	r.Regex = strings.ReplaceAll(r.Regex, endInCode, endInProse)
	if amend := amendments[r.ID]; amend != nil {
		amend(r)
	}
	return r
}
