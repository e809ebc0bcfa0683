package quote_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/model"
	"github.com/lore/lore/internal/notes/quote"
	"github.com/lore/lore/internal/tokens"
)

func aboutKilns(sentence string) float64 {
	return float64(min(strings.Count(sentence, "kiln"), 1))
}

// session returns one hit for each text, best first and oldest first.
func session(texts ...string) []quote.Hit {
	turns, hits := make([]*item.Said, len(texts)), make([]quote.Hit, len(texts))
	for i, text := range texts {
		turns[i] = &item.Said{Record: item.Record{Ref: item.Ref{Pos: int64(i + 1)}, Text: text}, Role: "user", At: time.Unix(int64(i), 0)}
		hits[i] = quote.Hit{Turn: turns[i], Stretch: turns, Score: 0.9 - float64(i)/100}
	}
	return hits
}

func reread(t *testing.T, chat model.Chat, budget int, hits []quote.Hit) (texts []string) {
	passages, err := quote.Reread(t.Context(), chat, quote.Request{Query: "Where is the kiln?", Relevance: aboutKilns, Hits: hits, Budget: budget,
		Wait: func(work func()) { work() }})
	require.NoError(t, err)
	for _, p := range passages {
		texts = append(texts, p.Text())
	}
	return texts
}

func TestALongTurnIsCutToItsRelevantPart(t *testing.T) {
	filler := strings.Repeat("Nothing happened. ", 5000)
	got := reread(t, nil, 100, session(filler+"The kiln moved. It is in shed 7. "+filler))
	assert.Equal(t, []string{"The kiln moved. It is in shed 7. Nothing happened."}, got)
}

func TestPassagesKeepToTheBudget(t *testing.T) {
	hits := session("The kiln is hot. Stay away from it today.", "A kiln needs a flue.", strings.Repeat("kiln", 100_000))
	for budget := range 40 {
		total := 0
		for _, text := range reread(t, nil, budget, hits) {
			total += tokens.Count(text)
		}
		assert.LessOrEqual(t, total, budget)
	}
}

func TestTheLaterOfTwoAnswersComesFirst(t *testing.T) {
	got := reread(t, nil, 100, session("The kiln is in shed 7.", "Clay for the kiln arrives on Friday by van.", "The kiln is in shed 2."))
	assert.Equal(t, []string{"The kiln is in shed 2.", "The kiln is in shed 7.", "Clay for the kiln arrives on Friday by van."}, got)
}

// answer is a model that always gives this reply.
type answer string

func (a answer) Ask(_ context.Context, _ model.Question, reply any) (model.Usage, error) {
	return model.Usage{}, json.Unmarshal([]byte(a), reply)
}

func TestAQuotationThatIsNotInTheTextIsDropped(t *testing.T) {
	hits := session("Where did the kiln go?", "Let me look. It is in shed 7, I think.")[:1]
	got := reread(t, answer(`{"quotations": ["It is in shed 9", "", "It is in shed 7", "in shed 7"]}`), 100, hits)
	assert.Equal(t, []string{"It is in shed 7"}, got)
}

func TestTextWithNoSentencesIsCutAroundItsAnswer(t *testing.T) {
	for _, separator := range []string{",", ", "} {
		for before := range 20 {
			var rows []string
			for n := range 60 {
				rows = append(rows, fmt.Sprintf(`{"item":"crate %d"%s"place":"bin %d"}`, n, separator, n))
			}
			rows[20+before] = `{"item":"kiln"` + separator + `"place":"shed 7"}`
			text := "[" + strings.Join(rows, separator) + "]"
			span := quote.Excerpt(text, aboutKilns, 70)
			assert.Contains(t, text[span.Start:span.End], rows[20+before])
			assert.LessOrEqual(t, tokens.Count(text[span.Start:span.End]), 70)
		}
	}
}
