package bert

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// freshCache moves the user's cache to an empty folder. It returns the real DefaultDir, filled, and the new one.
func freshCache(t *testing.T) (filled, empty string) {
	shared(t)
	filled, err := DefaultDir()
	require.NoError(t, err)
	lock, err := lockCache(t.Context(), filled, io.Discard)
	require.NoError(t, err)
	defer lock.Close()
	require.NoError(t, fetch(t.Context(), filled, io.Discard))
	setCache(t, t.TempDir())
	empty, err = DefaultDir()
	require.NoError(t, err)
	return filled, empty
}

func setCache(t *testing.T, dir string) {
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(variable, dir)
	}
}

func setHub(t *testing.T, handler http.HandlerFunc) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL)
}

func names(t *testing.T, dir string) (names []string) {
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func skipDeriving(t *testing.T) {
	if testing.Short() {
		t.Skip("deriving the weights takes minutes under emulation")
	}
}

func TestSimultaneousFirstOpensDownloadOnce(t *testing.T) {
	skipDeriving(t)
	filled, cache := freshCache(t)
	var requests atomic.Int32
	setHub(t, func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		assert.Contains(t, r.URL.Path, revision)
		http.ServeFile(w, r, filepath.Join(filled, path.Base(r.URL.Path)))
	})
	var progress [3]strings.Builder
	var group sync.WaitGroup
	for i := range progress {
		group.Go(func() {
			if m, err := Open(t.Context(), "", &progress[i]); assert.NoError(t, err) {
				assert.InDeltaSlice(t, shared(t).WordVector("tide"), m.WordVector("tide"), 0.03)
			}
		})
	}
	group.Wait()
	assert.EqualValues(t, len(publishedFiles), requests.Load())
	said := progress[0].String() + progress[1].String() + progress[2].String()
	assert.Contains(t, said, "100%")
	assert.Equal(t, 1, strings.Count(said, "Preparing"))
	assert.ElementsMatch(t, []string{"lock", derivedFile, weightsFile.name, vocabularyFile.name}, names(t, cache))
}

func TestADamagedDerivedFileIsRebuilt(t *testing.T) {
	skipDeriving(t)
	filled, cache := freshCache(t)
	data, err := os.ReadFile(filepath.Join(filled, derivedFile))
	require.NoError(t, err)
	data[len(data)/2] ^= 1
	require.NoError(t, os.MkdirAll(cache, 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(cache, derivedFile), data, 0o644))

	var first, second strings.Builder
	built, err := Open(t.Context(), filled, &first)
	require.NoError(t, err)
	loaded, err := Open(t.Context(), filled, &second)
	require.NoError(t, err)
	assert.Contains(t, first.String(), "Preparing")
	assert.Empty(t, second.String())
	assert.True(t, reflect.DeepEqual(built.weights, loaded.weights), "the file holds every weight")
}

func TestAGivenFolderNeedsNoCache(t *testing.T) {
	skipDeriving(t)
	filled, _ := freshCache(t)
	setCache(t, "")
	var progress strings.Builder
	m, err := Open(t.Context(), filled, &progress)
	require.NoError(t, err)
	assert.Len(t, m.WordVector("tide"), WordDimensions)
	assert.Contains(t, progress.String(), "could not be kept")

	_, err = Open(t.Context(), "", nil)
	assert.ErrorContains(t, err, "--model-dir")
}

func TestAGivenFolderIsCheckedAndOnlyRead(t *testing.T) {
	filled, _ := freshCache(t)
	setHub(t, func(http.ResponseWriter, *http.Request) { t.Error("nothing should be downloaded") })
	dir := t.TempDir()
	_, err := Open(t.Context(), dir, nil)
	require.ErrorIs(t, err, os.ErrNotExist)
	require.ErrorContains(t, err, vocabularyFile.url())
	assert.Empty(t, names(t, dir))

	vocabulary, err := os.ReadFile(filepath.Join(filled, vocabularyFile.name))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, vocabularyFile.name), vocabulary, 0o644))
	require.NoError(t, os.WriteFile(filepath.Join(dir, weightsFile.name), []byte("half"), 0o644))
	_, err = Open(t.Context(), dir, nil)
	assert.ErrorContains(t, err, "model.safetensors is damaged")
}

func TestAFailedDownloadSaysWhatToDoAndLeavesNothing(t *testing.T) {
	for cause, handler := range map[string]http.HandlerFunc{
		"404":     http.NotFound,
		"damaged": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<p>Sign in to this network</p>") },
		"unexpected EOF": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "1000")
			fmt.Fprint(w, "[PAD]")
		},
	} {
		t.Run(cause, func(t *testing.T) {
			_, cache := freshCache(t)
			setHub(t, handler)
			_, err := Open(t.Context(), "", nil)
			require.ErrorContains(t, err, cause)
			require.ErrorContains(t, err, "--model-dir")
			assert.Equal(t, []string{"lock"}, names(t, cache))
		})
	}
}

func TestAStalledDownloadGivesUp(t *testing.T) {
	setHub(t, func(w http.ResponseWriter, r *http.Request) {
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	dir := t.TempDir()
	require.ErrorContains(t, vocabularyFile.download(t.Context(), dir, io.Discard, 50*time.Millisecond), "nothing arrived")
	assert.Empty(t, names(t, dir))
}

func TestWaitingForTheLockCanBeCancelled(t *testing.T) {
	_, cache := freshCache(t)
	lock, err := lockCache(t.Context(), cache, io.Discard)
	require.NoError(t, err)
	defer lock.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err = Open(ctx, "", observer(func(int) { cancel() }))
	require.ErrorIs(t, err, context.Canceled)
}

func BenchmarkOpen(b *testing.B) {
	shared(b)
	b.ReportAllocs()
	for b.Loop() {
		_, err := Open(b.Context(), "", nil)
		require.NoError(b, err)
	}
}

func BenchmarkDerive(b *testing.B) {
	shared(b)
	dir, err := DefaultDir()
	require.NoError(b, err)
	for b.Loop() {
		_, err := derive(b.Context(), newWeights(), dir)
		require.NoError(b, err)
	}
}
