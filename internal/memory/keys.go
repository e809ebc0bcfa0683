package memory

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base64"
	"encoding/hex"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/schemas"
)

// KeyPrefix starts every key that lore makes, so that scanners and people know one.
const KeyPrefix = "lore_"

// Authenticate returns the holder of a key.
func (s *Service) Authenticate(ctx context.Context, key string) (access.Principal, error) {
	if key == "" {
		return access.Principal{}, schemas.Errorf(schemas.Unauthenticated, "no key was given: send Authorization: Bearer KEY")
	}
	hash := hashKey(key)
	if subtle.ConstantTimeCompare([]byte(hash), []byte(hashKey(s.AdminKey))) == 1 {
		return access.Admin, nil
	}
	agent, err := s.Ledger.AgentByKey(ctx, hash)
	if err != nil {
		return access.Principal{}, err
	}
	if agent == nil {
		return access.Principal{}, schemas.Errorf(schemas.Unauthenticated, "the key is not known: it may have been rotated or revoked")
	}
	return access.Principal{Space: agent.Space, Agent: agent.Agent}, nil
}

// hashKey needs no salt or stretching, since agents' keys are random and long.
func hashKey(key string) string {
	sum := sha256.Sum256([]byte(key))
	return hex.EncodeToString(sum[:])
}

// keyFrom lets a repeated request get the same key. The ledger keeps the seed, which is useless without the admin key.
func (s *Service) keyFrom(seed string) string {
	mac := hmac.New(sha256.New, []byte(s.AdminKey))
	mac.Write([]byte(seed))
	return KeyPrefix + base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

// Identify says who a call would act as.
func (s *Service) Identify(ctx context.Context, p access.Principal, req schemas.Caller) (*schemas.Identity, error) {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	if err != nil {
		return nil, err
	}
	who := &schemas.Identity{Space: c.Space, Agent: schemas.Agent{ID: c.Agent, Teams: append([]string{}, c.Teams...), Role: c.Role}}
	if c.Bound {
		who.User = c.User
	}
	return who, nil
}
