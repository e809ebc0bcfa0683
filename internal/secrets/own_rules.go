package secrets

import (
	"regexp"
	"slices"
	"strings"
)

// Pieces of the patterns below.
const (
	// keyLabel names a key that is a credential, as a cache's or a table's is not.
	keyLabel      = `(?:api|access|secret|private|auth|signing|encryption|admin|account)[ _.-]?key`
	passwordLabel = `(?:passw(?:or)?[dt]|passphrase|\bpwd?|(?-i:_PWD|_PASS))`
	// assigned stands between a label and its value in code, a setting or a note.
	assigned = `\\?["'*\x60]{0,2}[ \t]*(?:=>|:=|[:=：])`
	// said stands between them in a sentence.
	said = purpose + `(?:` + verb + `)?` + opening
	// stated is said for a short value. A purpose needs its verb, or "the password to my iPhone15" would give one.
	stated  = `(?:` + purpose + verb + `| to)?` + opening
	purpose = `(?: (?:for|of|to)(?: [\w.-]+){1,3})?`
	verb    = `(?: (?:is|was)(?: now)?:?|:)`
	opening = `\s+["'“\x60]?`
	// unspaced holds the scripts that part no words, so that a value in them would run to the end of the line.
	unspaced = `\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\x{2E80}-\x{FFEF}`
	// barePassword ends before what is more likely the punctuation around it.
	barePassword = `([^\s"'\x60\\;,<` + unspaced + `]{5,}[^\s"'\x60\\;,<.)\]}”` + unspaced + `])`
)

var (
	keyLabels      = []string{"api", "access", "private", "auth", "signing", "encryption", "admin", "account", "secret", "token"}
	spokenLabels   = []string{"my key", "our key", "my token", "our token", "the token", "this token", "new token", "access token", "api token"}
	passwordLabels = []string{"pass", "pw"}
	// keyPrefixes begin vendors' keys that gitleaks does not know, or knows in one length only.
	keyPrefixes = []string{"sk-", "dckr_pat_", "gocspx-", "gsk_", "hf_", "lsv2_", "pcsk_", "r8_", "sbp_", "tvly-", "whsec_", "xai-", "ya29."}
)

// ownRules covers what gitleaks leaves out or, for conversation, draws too widely: its generic rule
// would mask the id in "cache key: …" and "the key commit, …". generic is that rule's allowlists.
func ownRules(generic []*allowlist) []*rule {
	placeholders := &allowlist{Regexes: []string{
		`(?i)^(?:your|my|db|the)?[_-]?(?:pass(?:word|wd)?|pwd?|secret|token|api[_-]?key)(?:[_-]here)?$`,
		`^[<{*]|^\$[({]|^\$[A-Z_]+$|^\[\pL+(?:\]|$)`,
		`^\d+[?#,;]`, // a port, then a query or a list that holds an address
	}}
	code := &allowlist{Regexes: []string{
		`^\$?[A-Za-z_][\w.]*(?:[(\[]|->)|^[A-Za-z_]+(?:\??\.\w+)+$|^[A-Z]+(?:_[A-Z0-9]+)+$`, // a call, a field or a constant
		`^(?:[a-z_]*(?:password|pw)|[a-z]+Password)\d$|^password\.|^%\(\w+\)s$`,             // a variable
		`^=|^(?:true|false|null)?[&|]\w+=`,                                                  // a comparison, or the next setting
		`^[a-z_]+(?::\d+)?(?:\|[a-z_]+(?::\d+)?)+$`,                                         // a form's rules
		`^(?:[~.]|[A-Z]:)?/|^\w+://|^[\w.-]+(?:/[\w-]+)+\.[a-z]{1,4}$`,                      // a path
		`^[\w.+-]{2,}@(?:[a-z\d-]+\.)+[a-z]{2,}$`,                                           // an address
		`^\d{4}-\d\d-\d\d|^\d+(?:[/:.]\d+)+%?$|^\d+[+-]\p{Ll}+$`,                            // a date, a ratio or a measure
	}}
	words := &allowlist{Regexes: []string{`^[&!@]?[\p{L}_.:/=-]+[!?]?\**$`}}
	// Tickets and standards are spoken of beside passwords: "SEC-1042", "WPA2-Personal".
	designations := &allowlist{Regexes: []string{`^(?:[A-Z]+\d?|\d[A-Z]+)(?:-(?:[A-Z]*\d*|[A-Z]?[a-z]+))+$`}}
	// People ask to be reminded of a word and a number, as on a guest network.
	memorable := &allowlist{Regexes: []string{`^\p{L}?[\p{Ll}\d_.-]+[!?]?$`}}
	identifiers := &allowlist{RegexTarget: "match", Regexes: []string{
		`(?i)^[\w-]*(?:cache|idempotency|partition|sort|object|routing|page|next|continuation|request)[_-]?(?:key|token)`,
	}}
	walletAddresses := &allowlist{Regexes: []string{`^0x[[:xdigit:]]{40}$`}}
	generic = append(generic, identifiers, walletAddresses)
	imageDigests := &allowlist{RegexTarget: "match", Regexes: []string{`@sha256$`}}
	// Further along the line, -u gives docker a user and a group, and date a format.
	otherCommands := &allowlist{RegexTarget: "match", Regexes: []string{`[ ="'](?:\d+:\d+|\+%\S+)$`}}
	prefixes := strings.ReplaceAll(regexp.QuoteMeta(strings.Join(keyPrefixes, " ")), " ", "|")
	return []*rule{
		{
			ID: "private-key", Keywords: []string{"-----begin"}, reach: longestSecret, // one pasted without its last line
			Regex: `-----BEGIN[ A-Z0-9]{0,40} PRIVATE KEY-----(?:(?:\s|\\n)+[A-Za-z0-9+/=]{40,})+`,
		},
		{
			ID: "url-password", Keywords: []string{"://"}, SecretGroup: 1, Allowlists: []*allowlist{placeholders, imageDigests},
			Regex: `://[^\s:/?#\[\]"'<>]*:([^\s/\[\]"'\x60]+)@[\w\[]+`,
		},
		{
			ID: "url-signature", Keywords: []string{"sig=", "signature=", "/webhooks/"}, SecretGroup: 1, needsDigit: true, Entropy: 3,
			Regex: `(?i)(?:sig=|signature=|/webhooks/\d+/)([\w%+-]{32,})`,
		},
		{
			ID: "curl-password", Keywords: []string{"curl"}, labelled: true, reach: tokenAfter, Allowlists: []*allowlist{placeholders, otherCommands},
			Regex: `\bcurl\b(?:[^\n]|\\\n)*?\s(?:-u|--user)[ =]?["']?[^\s:"'\[]*:([^\s"'\x60]{3,})`,
		},
		{
			ID: "authorization", Keywords: []string{"bearer", "authorization"}, labelled: true, needsDigit: true, Entropy: 3,
			Regex:      `(?i)(?:\bbearer|authorization["']?:\s*["']?(?:basic|token))[ \t]+([\w.~+/-]{16,}=*)`,
			Allowlists: []*allowlist{{Stopwords: []string{"token", "your", "example"}}},
		},
		{
			ID: "cookie", Keywords: []string{"cookie"}, labelled: true, reach: tokenAfter, needsDigit: true, Entropy: 3,
			Regex: `(?i)cookie["']?:[^\n]*?(?:sess|sid|auth)[\w.-]*=([\w%.+/-]{20,}=*)`,
		},
		{
			ID: "aws-secret-key", Keywords: []string{"akia"}, labelled: true, Entropy: 4, // beside its id, as in the file that AWS hands out
			Regex: `\bAKIA[A-Z2-7]{16}[\s,:]+([A-Za-z0-9+/]{40})` + endInProse,
		},
		{ID: "telegram-bot-token", Keywords: []string{":aa"}, Regex: `\d{8,10}:AA[\w-]{33}`},
		{
			ID: "lore-key", Keywords: []string{"lore_"}, Allowlists: []*allowlist{{Regexes: []string{`^[a-z_]+$`}}},
			Regex: `\b(lore_(?:[\w-]{43}|[A-Z2-7]{26}))` + endInProse,
		},
		{
			ID: "api-key", Keywords: keyPrefixes, needsDigit: true, Entropy: 3.3,
			Regex: `(?:^|[^\w/-])((?i:` + prefixes + `)[\w-]{0,100}[A-Za-z0-9]{24}[\w-]*)`,
		},
		{
			ID: genericID, Keywords: append(keyLabels, "_key", "credential"), labelled: true, needsDigit: true, Entropy: 3.5, Allowlists: generic,
			Regex: `(?i)(?:` + keyLabel + `|(?-i:_KEY)|secret|token|credentials?|"auth")(?:` + assigned + `|[ \t]is:?[ \t])` +
				`[ \t*\\"'“\x60]{0,5}([\w+/][\w.+/=~-]{9,})(?:[^\w.+/=~(\[-]|$)`,
		},
		{
			ID: genericID, Keywords: slices.Concat(keyLabels, spokenLabels), labelled: true, needsDigit: true, Entropy: 3.4, Allowlists: generic,
			Regex: `(?i)\b(?:` + keyLabel + `|` + strings.Join(spokenLabels, "|") + `)(?: -)?` + said + `([\w+/-]*[A-Za-z0-9]{24}[\w+/=-]*)`,
		},
		{
			ID: "password", Keywords: append(passwordLabels, "secret"), labelled: true, reach: labelReach, Allowlists: []*allowlist{placeholders, code, words},
			Regex: `(?i)(?:` + passwordLabel + `|secret_key)` + assigned + `[ \t]*\\?["'\x60]([^\s"'\x60\\]{6,})\\?["'\x60]`,
		},
		{
			ID: "password", Keywords: append(passwordLabels, "mysql"), labelled: true, Allowlists: []*allowlist{placeholders, code, words},
			Regex: `(?i)(?:` + passwordLabel + assigned + `[ \t*“]*|--password[ \t]+|<password>|\bmysql\w*\b[^\n]{0,60}? (?-i:-p))` + barePassword,
		},
		{
			ID: "password", Keywords: passwordLabels, labelled: true, needsDigit: true,
			Allowlists: []*allowlist{placeholders, code, memorable, designations},
			Regex:      `(?i)\b` + passwordLabel + stated + `\b` + barePassword,
		},
	}
}
