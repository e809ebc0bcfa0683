//go:build linux

package soak

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lore/lore/schemas"
)

// auditIndexes relies on a consolidation, which compares each index with the ledger entry by entry.
func (s *server) auditIndexes(space string) {
	t, report := s.t, must[schemas.ConsolidateReport](s, post("/v1/consolidate", schemas.Caller{Space: space}))
	assert.Empty(t, report.Failures)
	assert.Positive(t, report.Counts[schemas.CountMemories])
	assert.Zero(t, report.Counts[schemas.CountStrays], "index entries that the ledger lacks")
	assert.Zero(t, report.Counts[schemas.CountMissing], "index entries that are missing")
}

// holding is what lore has of one claim.
type holding struct{ turns, facts, current int }

func (s *soak) auditLedger(t *testing.T) {
	for _, p := range s.places {
		held, begun := s.holdings(p), map[*claim]bool{} // by the first claim of each write
		for _, c := range s.record.claims {
			begun[c.first] = begun[c.first] || c.first != nil && held[c.word] != holding{}
		}
		for _, c := range s.record.claims {
			got, want := held[c.word], holding{facts: 1}
			if c.session != "" {
				want.turns = 1
			}
			if !c.replaced {
				want.current = 1
			}
			if c.doomed || !c.seenFrom(p) || !c.acknowledged && got == (holding{}) && !begun[c.first] {
				want = holding{}
			}
			assert.Equal(t, want, got, "%v, read from %v", c, p)
		}
	}
	for _, c := range s.record.claims {
		s.record.count("sentences sent", 1)
		if c.doomed {
			s.record.count("sentences forgotten", 1)
		}
	}
}

// holdings lists all that can be seen from a place, by word.
func (s *soak) holdings(p place) map[string]holding {
	turns, _ := everything(s.server, get("/v1/turns", "user", p.user).with(s.keyOf(p)))
	_, facts := everything(s.server, get("/v1/facts", "user", p.user, "status", "all").with(s.keyOf(p)))
	held := map[string]holding{}
	tally := func(text string, add func(*holding)) {
		for _, c := range s.record.in([]byte(text)) {
			h := held[c.word]
			add(&h)
			held[c.word] = h
		}
	}
	for _, turn := range turns {
		tally(turn.Text, func(h *holding) { h.turns++ })
	}
	for _, fact := range facts {
		tally(fact.Text, func(h *holding) {
			h.facts += max(1, len(fact.Sources)) // A statement made twice reads as one fact.
			if fact.Status == schemas.Current {
				h.current++
			}
		})
	}
	return held
}

// auditFiles kills the server first, so that no orderly stop can tidy up.
func (s *soak) auditFiles(t *testing.T) {
	s.server.stop(syscall.SIGKILL)
	for _, lore := range s.lores {
		assert.Empty(t, s.record.in([]byte(lore.output())), "words in the log of %s", lore.name)
	}
	assert.NoError(t, s.absentFromFiles(func(c *claim) bool { return c.doomed }))
}

// absentFromFiles fails if a file of the data folder holds the word of a forgotten claim. The server may be running.
func (s *soak) absentFromFiles(forgotten func(*claim) bool) error {
	return filepath.WalkDir(s.server.dir, func(path string, entry fs.DirEntry, err error) error {
		var data []byte
		if err == nil && !entry.IsDir() {
			data, err = os.ReadFile(path)
		}
		if errors.Is(err, fs.ErrNotExist) { // Files come and go.
			return nil
		}
		for _, c := range s.record.in(data) {
			if forgotten(c) {
				return fmt.Errorf("left behind: %s still holds %v", path, c)
			}
		}
		return err
	})
}
