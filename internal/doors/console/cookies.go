package console

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"net/http"
	"time"
)

const (
	signedInFor = 12 * time.Hour
	expiryBytes = 8
)

// cookies seals a key, with an expiry, into a cookie. The server keeps nothing, so any replica can open it, and since
// every request checks the key afresh, revoking a key signs it out.
type cookies struct {
	// name differs between ledgers, so that servers on one host do not sign each other out.
	name string
	seal cipher.AEAD
}

func newCookies(adminKey, salt, ledger string) cookies {
	block := must(aes.NewCipher(must(hkdf.Key(sha256.New, []byte(adminKey), []byte(salt), "lore console cookie", 32))))
	return cookies{name: "lore-" + ledger, seal: must(cipher.NewGCMWithRandomNonce(block))}
}

// must is for calls that fail only on arguments which are fixed in this package.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (c cookies) set(w http.ResponseWriter, r *http.Request, key string, until time.Time) {
	plain := append(binary.BigEndian.AppendUint64(nil, uint64(until.Unix())), key...)
	http.SetCookie(w, &http.Cookie{
		Name: c.name, Value: base64.RawURLEncoding.EncodeToString(c.seal.Seal(nil, nil, plain, nil)), Path: root, Expires: until,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https",
	})
}

// key returns the key in a request's cookie, or "" if that is absent, forged or expired.
func (c cookies) key(r *http.Request) string {
	cookie, err := r.Cookie(c.name)
	if err != nil {
		return ""
	}
	sealed, _ := base64.RawURLEncoding.DecodeString(cookie.Value) // What does not decode does not open.
	plain, err := c.seal.Open(nil, nil, sealed, nil)
	if err != nil || time.Now().Unix() > int64(binary.BigEndian.Uint64(plain)) {
		return ""
	}
	return string(plain[expiryBytes:])
}
