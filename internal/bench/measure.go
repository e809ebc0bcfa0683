package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// timings are sorted.
type timings []time.Duration

// measure times n calls, shared among some clients.
func (r *run) measure(clients, n int, call func(i int) error) timings {
	all := make(timings, n)
	var group sync.WaitGroup
	for first := range clients {
		group.Go(func() {
			for i := first; i < n; i += clients {
				began := time.Now()
				r.check(call(i))
				all[i] = time.Since(began)
			}
		})
	}
	group.Wait()
	slices.Sort(all)
	return all
}

// at is a percentile, in milliseconds.
func (t timings) at(percent int) float64 { return t[(len(t)-1)*percent/100].Seconds() * 1000 }

func (t timings) String() string { return fmt.Sprintf("p50 %.2f ms, p95 %.2f ms", t.at(50), t.at(95)) }

var peakLine = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// peak is the most memory that the server has had resident. Only Linux tells.
func (r *run) peak() string {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", r.lore.Process.Pid))
	if match := peakLine.FindSubmatch(status); match != nil {
		kib, _ := strconv.Atoi(string(match[1]))
		return fmt.Sprintf("%d MiB", kib>>10)
	}
	return "unknown"
}

// secondsIn is how long the server has spent in one kind of call to an index or a model, by its own metrics.
func (r *run) secondsIn(call string) (seconds float64) {
	request, err := http.NewRequestWithContext(r.ctx, http.MethodGet, r.lore.URL()+"/metrics", nil)
	r.check(err)
	request.Header.Set("Authorization", "Bearer "+r.lore.Key)
	response, err := http.DefaultClient.Do(request)
	r.check(err)
	defer response.Body.Close()
	metrics, err := io.ReadAll(response.Body)
	r.check(err)
	if _, value, found := strings.Cut(string(metrics), fmt.Sprintf("lore_calls_duration_seconds_sum{call=%q}", call)); found {
		_, err = fmt.Sscan(value, &seconds)
		r.check(err)
	}
	return seconds
}
