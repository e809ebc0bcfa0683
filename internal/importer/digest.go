package importer

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
)

// digest is 24 hex digits that differ if any part does.
func digest(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(hash, "%d:%s", len(part), part)
	}
	return hex.EncodeToString(hash.Sum(nil)[:12])
}

// shorten makes an id of at most limit bytes from a name. Different names give different ids.
func shorten(name string, limit int) string {
	if len(name) <= limit && !strings.ContainsRune(name, '\uFFFD') {
		return name
	}
	suffix := "~" + digest(name)[:8]
	kept := strings.ToValidUTF8(name[:min(len(name), limit-len(suffix))], "")
	return strings.ReplaceAll(kept, "\uFFFD", "") + suffix
}

// occurrences numbers the repeats of a digest. It counts by the first 20 bits alone, which bounds its memory: the
// numbers of one digest may skip, but they always rise, and are the same whenever the same text is read.
type occurrences map[[5]byte]uint32

func (o occurrences) next(digest string) uint32 {
	bucket := [5]byte([]byte(digest))
	o[bucket]++
	return o[bucket]
}
