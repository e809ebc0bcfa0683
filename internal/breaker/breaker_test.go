package breaker

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

func TestOnlyATimeoutMakesItRest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var b Breaker
		hang := func(ctx context.Context) error {
			<-ctx.Done()
			return ctx.Err()
		}
		require.Error(t, b.Call(t.Context(), time.Second, func(context.Context) error { return errors.New("refused") }))
		impatient, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		require.Error(t, b.Call(impatient, time.Second, hang))
		require.False(t, b.Silent())

		require.Error(t, b.Call(t.Context(), time.Second, hang))
		require.Error(t, b.Resting())
		time.Sleep(rest)
		require.NoError(t, b.Resting())
		require.True(t, b.Silent())

		require.Error(t, b.Call(t.Context(), time.Second, hang))
		require.NoError(t, b.Call(t.Context(), time.Second, func(context.Context) error { return nil }))
		require.NoError(t, b.Resting())
		require.False(t, b.Silent())
	})
}
