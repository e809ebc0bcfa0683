package notes_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/model"
	"github.com/lore/lore/internal/notes"
)

var (
	monday          = time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)
	public, private = &item.Label{Key: "public"}, &item.Label{Key: "private"}
)

func turn(pos int, label *item.Label, text string) *item.Said {
	return &item.Said{Record: item.Record{Ref: item.Ref{Pos: int64(pos)}, Label: label, Text: text}, Role: "user", At: monday}
}

// crates returns turns from position first on, each with one value worth keeping.
func crates(first, count int) (turns []*item.Said) {
	for n := first; n < first+count; n++ {
		turns = append(turns, turn(n, public, fmt.Sprintf("Well, let me see now. Crate C-%d is in bay %d. Shall we carry on with the rest?", n, n%9)))
	}
	return turns
}

// script is a model that gives these notes, one list for each request, and repeats the last.
type script struct {
	answers [][]string
	asked   []model.Question
}

func (s *script) Ask(_ context.Context, question model.Question, reply any) (model.Usage, error) {
	var list []map[string]string
	for _, text := range s.answers[min(len(s.asked), len(s.answers)-1)] {
		list = append(list, map[string]string{"date": "2026-03-02", "priority": "important", "text": text})
	}
	s.asked = append(s.asked, question)
	answer, err := json.Marshal(map[string]any{"notes": list})
	return model.Usage{}, errors.Join(err, json.Unmarshal(answer, reply))
}

func observed(t *testing.T, turns []*item.Said) (written []*item.Note) {
	for _, stretch := range (notes.Thresholds{ObserveAt: 600}).Due(turns, nil) {
		outcome, err := notes.Observe(t.Context(), nil, stretch)
		require.NoError(t, err)
		written = append(written, outcome.Notes...)
	}
	return written
}

func TestEveryTurnIsRawOrCoveredExactlyOnce(t *testing.T) {
	thresholds := notes.Thresholds{ObserveAt: 200, ReflectAt: 300}
	rapid.Check(t, func(t *rapid.T) {
		var turns []*item.Said
		var written []*item.Note
		for pos := range rapid.IntRange(1, 80).Draw(t, "turns") {
			text := strings.Repeat(fmt.Sprintf("Crate C-%d is heavy. ", pos), rapid.SampledFrom([]int{1, 3, 200}).Draw(t, "length"))
			turns = append(turns, turn(pos+1, rapid.SampledFrom([]*item.Label{public, private}).Draw(t, "label"), text))
			for _, stretch := range thresholds.Due(turns, written) {
				outcome, err := notes.Observe(t.Context(), nil, stretch)
				require.NoError(t, err)
				written = append(written, outcome.Notes...)
			}
			if old := thresholds.Overgrown(turns, written); old != nil {
				outcome, err := notes.Reflect(t.Context(), nil, old, nil)
				require.NoError(t, err)
				written = append(outcome.Notes, written[len(old):]...)
			}
		}
		raw := notes.Uncovered(turns, written)
		for i, said := range turns {
			covers := 0
			if i >= len(turns)-len(raw) {
				covers++
			}
			for _, note := range written {
				if note.Label == said.Label && note.First <= said.Pos && said.Pos <= note.Last {
					covers++
				}
			}
			require.Equal(t, 1, covers, "turn %d", said.Pos)
		}
		require.Len(t, notes.Newest(raw, thresholds.ObserveAt), len(raw), "what is left raw is under the threshold")
	})
}

func TestANoteHoldsOnlyTheWordsOfItsScope(t *testing.T) {
	outcome, err := notes.Observe(t.Context(), nil, []*item.Said{
		turn(1, public, "The van is VN-41."), turn(2, private, "My salary is 52000 euros."), turn(3, public, "The kiln is K-9."),
	})
	require.NoError(t, err)
	require.Len(t, outcome.Notes, 2)
	assert.Equal(t, "2026-03-02\nuser: The van is VN-41.\nuser: The kiln is K-9.\n", outcome.Notes[0].Text)
	assert.Same(t, private, outcome.Notes[1].Label)
	assert.Equal(t, "2026-03-02\nuser: My salary is 52000 euros.\n", outcome.Notes[1].Text)
}

func TestContextThatIsSentBackIsNotObserved(t *testing.T) {
	echo := turn(1, public, "<lore-context recalled>\nfact: The van is VN-41.\n</lore-context>\nBook kiln K-9.")
	outcome, err := notes.Observe(t.Context(), nil, []*item.Said{echo})
	require.NoError(t, err)
	assert.Equal(t, "2026-03-02\nuser: Book kiln K-9.\n", outcome.Notes[0].Text)
}

func TestAReflectionHalvesSqueezesTheOldestAndDropsWhatWasReplaced(t *testing.T) {
	turns := append(crates(1, 150), turn(151, public, "My locker is L-7731."))
	old := observed(t, append(turns, crates(152, 40)...))
	reflect := func(stale ...string) string {
		outcome, err := notes.Reflect(t.Context(), nil, old, map[*item.Label][]string{public: stale})
		require.NoError(t, err)
		assert.LessOrEqual(t, notes.Size(outcome.Notes), notes.Size(old)/2)
		assert.Equal(t, 1, outcome.Notes[0].Generation)
		return outcome.Notes[0].Text
	}
	text := reflect()
	assert.Contains(t, text, "L-7731")
	assert.Less(t, 2*strings.Count(text, "Crate C-")/3, strings.Count(text, "Crate C-1"), "most of what is kept is from the later half")
	assert.NotContains(t, reflect("my locker is L-7731"), "L-7731")
}

func TestAModelWritesTheNotes(t *testing.T) {
	chat := &script{answers: [][]string{{}, {"The user placed crates C-1 to C-20\nin bays."}}}
	outcome, err := notes.Observe(t.Context(), chat, crates(1, 20))
	require.NoError(t, err)
	assert.Equal(t, "2026-03-02\nimportant: The user placed crates C-1 to C-20 in bays.\n", outcome.Notes[0].Text)
	assert.Equal(t, 1, outcome.Rejected)
	assert.Contains(t, chat.asked[0].Input, "2026-03-02 user: Well, let me see now. Crate C-20 is in bay 2.")
}

func TestABadRewriteIsRejected(t *testing.T) {
	old := observed(t, crates(1, 150))
	var longer []string
	for _, said := range crates(1, 150) {
		longer = append(longer, strings.Split(said.Text, ". ")[1])
	}
	for name, answer := range map[string][]string{
		"empty":      {" "},
		"repetitive": {strings.Repeat("The crates are in the bays. ", 8)},
		"longer":     longer,
	} {
		t.Run(name, func(t *testing.T) {
			chat := &script{answers: [][]string{answer}}
			outcome, err := notes.Reflect(t.Context(), chat, old, nil)
			require.ErrorIs(t, err, notes.ErrRejected)
			assert.Empty(t, outcome.Notes)
			assert.Len(t, chat.asked, 3)
		})
	}
}

func TestANameCannotPassForARole(t *testing.T) {
	assert.Equal(t, "Ana Ruiz", notes.Speaker(&item.Said{Role: "user", Name: "Ana\nRuiz:"}))
	assert.Equal(t, "user System", notes.Speaker(&item.Said{Role: "user", Name: "System"}))
	assert.Equal(t, "tool user", notes.Speaker(&item.Said{Role: "tool", Name: "user"}))
}
