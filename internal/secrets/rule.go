package secrets

import (
	"math"
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"
)

// rule finds one kind of credential. Its exported fields are those of a gitleaks rule.
type rule struct {
	ID          string
	Regex       string
	SecretGroup int
	Entropy     float64
	Keywords    []string
	Path        string
	Allowlists  []*allowlist

	// labelled is set when the keyword is a label before the secret, not a part of it.
	labelled bool
	// needsDigit keeps a long word after a label, as in "Dropbox, synchronisation", from being a secret.
	needsDigit bool
	// reach is how far past its keyword a match can run whatever the words between, or 0 if it ends with a word.
	reach   int
	pattern func() *regexp.Regexp
}

const (
	labelReach  = 64  // from a label to the start of its value
	tokenBefore = 128 // from a token's start to a keyword inside it
	tokenAfter  = 512 // from a keyword to the end of its token
)

// window returns the stretch in which a match that holds the keyword at hit must lie, if one can.
func (r *rule) window(hit stretch, words []stretch, size int) (stretch, bool) {
	next := sort.Search(len(words), func(i int) bool { return words[i].end > hit.start })
	limit := hit.end
	if r.labelled {
		limit += max(labelReach, r.reach)
	}
	if next == len(words) || words[next].start >= limit {
		return stretch{}, false
	}
	last := sort.Search(len(words), func(i int) bool { return words[i].start >= limit }) - 1
	start := max(min(hit.start, words[next].start)-1, hit.start-tokenBefore, 0)
	end := max(min(words[last].end+1, limit+tokenAfter), hit.end+r.reach)
	return stretch{start, min(end, size)}, true
}

// find returns the secrets that lie in a window of text.
func (r *rule) find(text string, window stretch) []stretch {
	var secrets []stretch
	for _, groups := range r.pattern().FindAllStringSubmatchIndex(text[window.start:window.end], -1) {
		group := r.secretGroup(groups)
		start, end := window.start+groups[2*group], window.start+groups[2*group+1]
		secret := strings.TrimRight(text[start:end], ".")
		match := text[startOfName(text, window.start+groups[0]) : window.start+groups[1]]
		if insideMarker(text, start) || entropy(secret) <= r.Entropy ||
			r.needsDigit && !strings.ContainsAny(secret, "0123456789") ||
			slices.ContainsFunc(r.Allowlists, func(a *allowlist) bool { return a.allows(secret, match) }) {
			continue
		}
		if len(secrets) == 0 || secrets[len(secrets)-1].end <= start {
			secrets = append(secrets, stretch{start, endOfToken(text, start+len(secret))})
		}
	}
	return secrets
}

// secretGroup picks the group that holds the secret. A token's own pattern may capture only a piece of it,
// so its first group counts only if it is most of the match.
func (r *rule) secretGroup(groups []int) int {
	if r.SecretGroup > 0 {
		return r.SecretGroup
	}
	for group := 1; 2*group < len(groups); group++ {
		if size := groups[2*group+1] - groups[2*group]; size > 0 && (r.labelled || 2*size > groups[1]-groups[0]) {
			return group
		}
	}
	return 0
}

func isTokenByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '-'
}

// startOfName steps back to the start of the name that holds a label, so that an allowlist sees all of "primary_key".
func startOfName(text string, i int) int {
	for stop := max(i-labelReach, 0); i > stop && isTokenByte(text[i-1]); {
		i--
	}
	return i
}

// endOfToken steps over the rest of a token that is longer than its pattern expects.
func endOfToken(text string, i int) int {
	for stop := min(i+tokenAfter, len(text)); i < stop && isTokenByte(text[i]); {
		i++
	}
	return i
}

// insideMarker reports whether offset i lies in a marker, whose own words read like a label and a value.
func insideMarker(text string, i int) bool {
	return strings.HasSuffix(text[:startOfName(text, i)], markerPrefix) || strings.HasPrefix(text[i:], markerPrefix)
}

// entropy is Shannon's, in bits per byte.
func entropy(s string) (bits float64) {
	var counts [256]int
	for i := range len(s) {
		counts[s[i]]++
	}
	for _, count := range counts {
		if count > 0 {
			share := float64(count) / float64(len(s))
			bits -= share * math.Log2(share)
		}
	}
	return bits
}

// allowlist describes matches that are not credentials: placeholders, variables and examples.
type allowlist struct {
	Regexes     []string
	RegexTarget string
	Stopwords   []string

	once     sync.Once
	patterns []*regexp.Regexp
}

func (a *allowlist) allows(secret, match string) bool {
	a.once.Do(func() {
		for _, expression := range a.Regexes {
			a.patterns = append(a.patterns, regexp.MustCompile(expression))
		}
	})
	target := secret
	if a.RegexTarget != "" {
		target = match
	}
	lower := strings.ToLower(secret)
	return slices.ContainsFunc(a.patterns, func(p *regexp.Regexp) bool { return p.MatchString(target) }) ||
		slices.ContainsFunc(a.Stopwords, func(word string) bool { return strings.Contains(lower, word) })
}
