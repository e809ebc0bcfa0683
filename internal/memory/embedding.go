package memory

import (
	"context"
	"crypto/sha256"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"

	"github.com/lore/lore/internal/model"
)

const (
	// recentVectors is how many texts' vectors are kept, since greetings, prompts and tool output repeat.
	recentVectors = 4096
	// textsAtATime is how many texts the local model embeds before it offers its core to others.
	textsAtATime = 2
	// longestGiveWay keeps embedding going under a stream of writes that never lets up.
	longestGiveWay = 40 * time.Millisecond
	// callsLinger is how long after a call another is expected.
	callsLinger = 25 * time.Millisecond
)

// embedding does the background embedding. The local model would fill every core, and Go has no priorities, so it leaves
// one core free while calls are coming in.
type embedding struct {
	local    string
	recent   *lru.Cache[[sha256.Size]byte, []float32]
	cores    *semaphore.Weighted
	count    int64
	lastCall atomic.Int64
	// writes counts those in progress whose callers do not wait for this work.
	writes atomic.Int64
	// batches counts those that the local model has in hand.
	batches atomic.Int64
}

func newEmbedding(local string) *embedding {
	e := &embedding{local: local, count: int64(runtime.GOMAXPROCS(0))}
	e.cores = semaphore.NewWeighted(e.count * max(1, e.count-1))
	e.recent, _ = lru.New[[sha256.Size]byte, []float32](recentVectors) // Only a size below 1 fails.
	return e
}

func (e *embedding) noteCall() { e.lastCall.Store(time.Now().UnixNano()) }

// noteWrite counts a write until a moment after done is called, by when its client may have sent the next.
func (e *embedding) noteWrite() (done func()) {
	e.writes.Add(1)
	return func() { time.AfterFunc(2*time.Millisecond, func() { e.writes.Add(-1) }) }
}

// giveWay waits a little while writes need every core: each keeps about two busy, with Temporal's share.
func (e *embedding) giveWay() {
	for waited := time.Duration(0); 2*e.writes.Load() >= e.count && waited < longestGiveWay; waited += longestGiveWay / 10 {
		time.Sleep(longestGiveWay / 10)
	}
}

// behind reports whether every core has a batch to embed.
func (e *embedding) behind() bool { return e.batches.Load() >= e.count }

// share is the part of cores that one embedding takes: count of them fit at once, or one fewer while calls are coming in.
func (e *embedding) share() int64 {
	if time.Since(time.Unix(0, e.lastCall.Load())) < callsLinger {
		return e.count
	}
	return max(1, e.count-1)
}

// embed returns a vector for each text. They are shared, and must not be changed.
func (e *embedding) embed(ctx context.Context, embedder model.Embedder, texts []string) ([][]float32, error) {
	keys, vectors := make([][sha256.Size]byte, len(texts)), make([][]float32, len(texts))
	var missing []int
	for i, text := range texts {
		keys[i] = sha256.Sum256([]byte(embedder.Name() + "\x00" + text))
		if vectors[i], _ = e.recent.Get(keys[i]); vectors[i] == nil {
			missing = append(missing, i)
		}
	}
	size := max(1, len(missing))
	if embedder.Name() == e.local {
		size = textsAtATime
		e.batches.Add(1)
		defer e.batches.Add(-1)
	}
	for chunk := range slices.Chunk(missing, size) {
		var some []string
		for _, i := range chunk {
			some = append(some, texts[i])
		}
		embedded, err := e.run(ctx, embedder, some)
		if err != nil {
			return nil, err
		}
		for n, i := range chunk {
			vectors[i] = embedded[n]
			e.recent.Add(keys[i], embedded[n])
		}
	}
	return vectors, nil
}

func (e *embedding) run(ctx context.Context, embedder model.Embedder, texts []string) ([][]float32, error) {
	if embedder.Name() == e.local {
		e.giveWay()
		share := e.share()
		if err := e.cores.Acquire(ctx, share); err != nil {
			return nil, err
		}
		defer runtime.Gosched()
		defer e.cores.Release(share)
	}
	return embedder.Embed(ctx, texts)
}
