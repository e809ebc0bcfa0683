//go:build unix

package memory

import (
	"fmt"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/schemas"
)

// BenchmarkFactSteps gives the CPU that extracting, linking and reconciling spend on a turn, with the ledger's share.
// Each session has 20 turns that state one thing each, and each memory grows to 1,000 facts.
func BenchmarkFactSteps(b *testing.B) {
	ctx, s := b.Context(), embeddedService(b)
	cpu := func() time.Duration {
		var usage syscall.Rusage
		require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	sayings := []string{
		"Thanks, that helps! My colleague Vera%d moved to Porto last week. What should I send her?",
		"By the way, the rent for unit %d is 980 a month, so can you redo the budget?",
		"Good idea. I've been reading volume %d of that history of Lisbon on the train.",
		"Ticket OPS-%d is assigned to Noor Haddad. Could you draft a reminder?",
	}
	const perSession = 20
	var spent time.Duration
	for n := 0; b.Loop(); n++ {
		key := schemas.SessionKey{Space: "bench", User: fmt.Sprint(n / 50), Session: fmt.Sprint(n)}
		request := schemas.RememberRequest{Caller: schemas.Caller{Space: key.Space, User: key.User}, Session: key.Session}
		for i := range perSession {
			text := fmt.Sprintf(sayings[i%len(sayings)], n*perSession+i)
			request.Turns = append(request.Turns, schemas.NewTurn{Role: schemas.UserRole, Text: text})
		}
		_, err := s.Remember(ctx, access.Admin, request)
		require.NoError(b, err)
		before := cpu()
		for _, step := range []schemas.Step{schemas.ExtractStep, schemas.LinkStep, schemas.ReconcileStep} {
			report, err := s.Work(ctx, key, step)
			require.NoError(b, err)
			require.NotEmpty(b, report.Counts)
		}
		spent += cpu() - before
	}
	b.ReportMetric(spent.Seconds()*1000/float64(b.N*perSession), "cpu-ms/turn")
}
