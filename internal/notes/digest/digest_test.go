package digest_test

import (
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/lore/lore/internal/notes/digest"
	"github.com/lore/lore/internal/tokens"
)

var monday = time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)

func tool(text string) digest.Passage {
	return digest.Passage{At: monday, Speaker: "tool", Role: digest.Tool, Text: text, Weight: 1}
}

func user(text string) digest.Passage {
	return digest.Passage{At: monday, Speaker: "user", Text: text, Weight: 1}
}

func condense(budget int, passages ...digest.Passage) digest.Digest {
	return digest.Condense(digest.Request{Passages: passages, Budget: budget, Count: tokens.Count})
}

func TestDataKeepsItsKeysOnce(t *testing.T) {
	for output, want := range map[string]string{
		`[{"bin": "KX20", "left": 4, "site": "north"}, {"bin": "KX21", "left": 9, "site": "north"}, {"bin": "KX22", "left": 1, "site": "north"}]`: `{each{site=north}; bin=KX20, left=4; KX21, 9; KX22, 1}`,

		`{"vans": {"VN-41": {"id": "VN-41", "seats": 3}, "VN-42": {"id": "VN-42", "seats": 2}}}`: `{vans{id=VN-41, seats=3; VN-42, 2}}`,
		`{"total": 1200.50, "serial": 90071992547409931, "to": "Ghent, dock 2"}`:                 `{serial=90071992547409931, total=1200.50, to="Ghent, dock 2"}`,
		`find_van({"depot": "Ghent", "tags": ["tall", "cold"]})`:                                 `find_van{depot=Ghent, tags{tall, cold}}`,
		`{"order_id": "W-5521", "lines": [{"sku": "KX20", "count": 2}, {"sku": "KX21", "cou`:     `{order_id=W-5521, lines{sku=KX20, count=2; KX21}} "cou`,
		`See [1] and {braces}.`: `See [1] and {braces}.`,
	} {
		got := condense(200, tool(output))
		assert.Equal(t, "2026-03-02\ntool: "+want+"\n", got.Text)
		assert.Equal(t, got.Text, condense(200, tool(want)).Text, "a digest reads back as it was written")
	}
}

func TestTheRecordUnderDiscussionSurvives(t *testing.T) {
	var glazes []string
	for n := range 40 {
		glazes = append(glazes, fmt.Sprintf(`"%d": {"finish": "matt", "price": %d.%d}`, 7100300+n*37, 20+n, 11+n))
	}
	got := condense(50, tool(`{"glazes": {`+strings.Join(glazes, ", ")+`}}`), user("The one at 37.28, please."))
	assert.Contains(t, got.Text, "7100929")
}

func TestAnAmountKeepsTheIdentifierItBelongsTo(t *testing.T) {
	invoices := tool(`[{"amount": 310, "invoice_id": "INV-1"}, {"amount": 745, "invoice_id": "INV-2"}]`)
	for budget := range 50 {
		if text := condense(budget, invoices, user("Why 745?")).Text; strings.Contains(text, "amount=745") {
			assert.Contains(t, text, "INV-2, amount=745")
		}
	}
	assert.Contains(t, condense(50, invoices).Text, "INV-2, 745")
}

func TestALogFoldsAndKeepsItsError(t *testing.T) {
	log := strings.Repeat("polling the queue\n", 300) + "error: disk full on vol-7\n" + strings.Repeat("polling the queue\n", 200)
	assert.Equal(t, "2026-03-02\ntool: (500 times) polling the queue. error: disk full on vol-7\n", condense(40, tool(log)).Text)
}

func TestTheQueryFindsAnOldSentence(t *testing.T) {
	passages := []digest.Passage{user("The spare key hangs behind the boiler.")}
	for n := range 60 {
		passages = append(passages, user(fmt.Sprintf("Crate C-%d weighs %d kilos.", n, 100+n)))
	}
	req := digest.Request{Passages: passages, Budget: 60, Count: tokens.Count}
	assert.NotContains(t, digest.Condense(req).Text, "boiler")
	req.Query = "Where is the spare key?"
	assert.Contains(t, digest.Condense(req).Text, "The spare key hangs behind the boiler.")
}

func TestWhatIsShownIsNotRepeated(t *testing.T) {
	got := digest.Condense(digest.Request{
		Passages: []digest.Passage{user("The van is VN-41. The kiln is K-9.")},
		Shown:    []digest.Passage{user("The van is VN-41.")},
		Budget:   100, Count: tokens.Count,
	})
	assert.Equal(t, "2026-03-02\nuser: The kiln is K-9.\n", got.Text)
}

func TestAnyTextFitsAndGivesTheSameDigest(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"{", "}", "[", "]", `"id"`, `"KX20"`, `""`, ":", ", ", "; ", "=", "f(", ")", "12", "null", ". ", "\n", "kiln ", "窑"})
	rapid.Check(t, func(t *rapid.T) {
		passage := tool(strings.Join(rapid.SliceOfN(pieces, 0, 80).Draw(t, "pieces"), ""))
		budget := rapid.IntRange(0, 80).Draw(t, "budget")
		got := condense(budget, passage)
		require.LessOrEqual(t, tokens.Count(got.Text), budget)
		require.True(t, utf8.ValidString(got.Text))
		require.Equal(t, got, condense(budget, passage))
	})
}

func TestSpansSayWhatWasKept(t *testing.T) {
	const text = `Fine. Found it: {"note": "ok", "id": "KX20"}`
	var kept []string
	for _, span := range condense(16, tool(text)).Lines[0].Spans {
		kept = append(kept, strings.Trim(text[span.Start:span.End], ", "))
	}
	assert.Equal(t, []string{`"id": "KX20"`}, kept)
}

func TestSentences(t *testing.T) {
	const text = "Dr. Okafor paid 3.50 euros, e.g. for tea.  Really?\n1. First step\n窑修好了。明天来"
	var got []string
	for span := range digest.Sentences(text) {
		got = append(got, text[span.Start:span.End])
	}
	assert.Equal(t, []string{"Dr. Okafor paid 3.50 euros, e.g. for tea.", "Really?", "1. First step", "窑修好了。", "明天来"}, got)
}

func BenchmarkCondenseAMebibyte(b *testing.B) {
	numbered := func(format string) string {
		var text strings.Builder
		for n := 0; text.Len() < 1<<20; n++ {
			fmt.Fprintf(&text, format, n)
		}
		return text.String()
	}
	for name, text := range map[string]string{
		"records":  "[" + numbered(`{"id": "R-%d", "state": "open", "size": 3},`) + "{}]",
		"keys":     "{" + numbered(`"k%d": 1,`) + `"end": 1}`,
		"prose":    numbered("Crate %d went to Ghent. "),
		"unbroken": numbered("x%d"),
		"brackets": strings.Repeat("[{", 1<<19),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				condense(1000, tool(text))
			}
		})
	}
}
