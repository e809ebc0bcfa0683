package memory

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// BenchmarkScopesAndReceipts compares a whole recall by an agent, among 30 scopes, with the bare search of the same facts
// with no key, no scopes and no receipt. Receipts cannot be turned off, so it calls the search directly.
func BenchmarkScopesAndReceipts(b *testing.B) {
	ctx, s := b.Context(), embeddedService(b)
	made, err := s.PutAgent(ctx, access.Admin, schemas.AgentRequest{Caller: schemas.Caller{Space: "scoped"}, ID: "reader", Teams: []string{"ours"}})
	require.NoError(b, err)
	for batch := range 30 {
		plain := schemas.StateRequest{Caller: schemas.Caller{Space: "plain"}}
		for n := batch * 20; n < (batch+1)*20; n++ {
			plain.Facts = append(plain.Facts, schemas.NewFact{Text: fmt.Sprintf("Crate %d of the spring order went to dock %d.", n, n%37)})
		}
		scoped := plain
		scoped.Space, scoped.Scope.Audience = "scoped", []string{"team:ours", fmt.Sprint("agent:", batch)}
		for _, request := range []schemas.StateRequest{plain, scoped} {
			_, err := s.State(ctx, access.Admin, request)
			require.NoError(b, err)
		}
	}
	var bare, full []time.Duration
	for n := 0; b.Loop(); n++ {
		text, began := fmt.Sprintf("Which dock did crate %d go to?", n%600), time.Now()
		_, err := look(ctx, s, whole(s.Ledger.Place("plain", "")), func(v *view.View) (hits []schemas.Hit, _ error) {
			for _, one := range s.search(ctx, v, query{text: text, now: began, limit: schemas.DefaultHits}).hits[:schemas.DefaultHits] {
				hits = append(hits, hitsOf(v, []ledger.Shown{one.shown(v)})...)
			}
			return hits, nil
		})
		require.NoError(b, err)
		bare, began = append(bare, time.Since(began)), time.Now()

		reader, err := s.Authenticate(ctx, made.Key)
		require.NoError(b, err)
		_, err = s.Recall(ctx, reader, schemas.RecallRequest{Query: text})
		require.NoError(b, err)
		full = append(full, time.Since(began))
	}
	median := func(all []time.Duration) float64 {
		return slices.Sorted(slices.Values(all))[len(all)/2].Seconds() * 1000
	}
	b.ReportMetric(median(bare), "bare-p50-ms")
	b.ReportMetric(median(full)-median(bare), "added-p50-ms")
}
