package rank

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/item"
)

func TestAnIdentifierFindsItsOwnTurn(t *testing.T) {
	m := newMemory(t, item.Turn)
	for n := range 8 {
		m.add(Doc{Text: fmt.Sprintf("Order KV-%d is the broken hinge.", 51700+n), Role: "user", At: today})
		for asked := range n + 1 {
			id := fmt.Sprintf("KV-%d", 51700+asked)
			m.assertFirst(id, id)
		}
	}
}

func TestMeaningFindsWhatWordsDoNot(t *testing.T) {
	m := newMemory(t, item.Turn, "Payroll closes on the 9th.", "My terrier hides from fireworks.", "We buy timber in Oulu.")
	m.assertFirst("Is his dog scared of loud noises?", "terrier")
}

func TestOtherScriptsAndAccentsAreFound(t *testing.T) {
	m := newMemory(t, item.Turn, "我的狗叫年糕", "我喜欢喝绿茶", "회의는 금요일에 부산에서 열립니다", "東京タワーへ行きました", "Vivo en Málaga.", "Я живу в Казани")
	for n := range 30 {
		m.add(Doc{Text: fmt.Sprintf("Entry %d is about knitting.", n), Session: 99, At: today})
	}
	for query, want := range map[string]string{"年糕": "年糕", "狗": "狗", "부산 회의": "부산", "タワー": "タワー", "MALAGA": "Málaga", "казани": "Казани"} {
		m.assertFirst(query, want)
	}
}

func TestScoresSayWhenNothingIsRelevant(t *testing.T) {
	for _, kind := range []item.Kind{item.Turn, item.Statement} {
		m := newMemory(t, kind, "I swim laps on Tuesdays.", "My goggles leak.", "I buy towels at the outlet.", "我的狗叫年糕")
		for _, query := range []string{"When is the tax return due?", "Who is my landlord?", "What did I say about the mortgage?", "护照什么时候过期"} {
			for _, hits := range m.recalls(query) {
				assert.Less(t, hits[0].Score, 0.3, query)
			}
		}
		for _, query := range []string{"When do I swim?", "goggles", "Where do I shop for towels?", "年糕"} {
			for _, hits := range m.recalls(query) {
				assert.Greater(t, hits[0].Score, 0.5, query)
				assert.Less(t, hits[len(hits)-1].Score, 0.3, query)
			}
		}
	}
}

func TestAWordThatIsOnlyNearTheSubjectDoesNotStandForIt(t *testing.T) {
	m := newMemory(t, item.Statement, "My father works at a mill.")
	m.add(Doc{Text: "I live in Ghent.", Topics: []string{"home", "residence"}})
	missing := func(question string) []string {
		return m.search(question).MissingSubject(m.recalls(question)[1])
	}
	assert.Contains(t, missing("Where does my landlord live?"), "the landlord")
	assert.Empty(t, missing("Where does my dad work?"))
	assert.Empty(t, missing("Where is my home?"))
}

func TestSpeakersAndDatesChooseBetweenLikeTurns(t *testing.T) {
	m := newMemory(t, item.Turn)
	m.add(
		Doc{Text: "I cooked risotto.", Speaker: "Imke Roos", Session: 1, At: today.AddDate(0, -3, 0)},
		Doc{Text: "I cooked ramen.", Speaker: "Tariq", Session: 2, At: today.AddDate(0, -2, 0)},
		Doc{Text: "I cooked lentils.", Speaker: "Imke Roos", Session: 3, At: today.AddDate(0, 0, -1)},
	)
	m.assertFirst("What did Tariq cook?", "ramen")
	m.assertFirst("What did Imke cook in March?", "risotto")
	m.assertFirst("What was cooked yesterday?", "lentils")
	assert.Contains(t, m.recalls("What did Tariq cook?")[1][0].Why, "named speaker")
}

func TestWhenAWordNamesASpeaker(t *testing.T) {
	m := newMemory(t, item.Turn)
	for _, name := range []string{"Imke Roos", "Bill", "Will", "May", "noor_k", "me"} {
		m.add(Doc{Text: "Hello.", Role: "user", Speaker: name})
	}
	m.add(Doc{Text: "Done.", Role: "assistant", Speaker: "export"})
	for query, restated := range map[string]string{
		"What is Imke Roos's favourite dish?": "What is my favourite dish?",
		"what did imke cook":                  "what did I cook",
		"What did Bill pay?":                  "What did I pay?",
		"Where does Will live?":               "Where does I live?",
		"What is Noor’s job?":                 "What is my job?",
	} {
		s := m.search(query)
		assert.Len(t, s.query.names, 1, query)
		assert.Equal(t, restated, s.DenseText())
	}
	for _, query := range []string{"How high was the gas bill?", "Who will come?", "What happened on 3 May?", "Tell me a joke."} {
		s := m.search(query)
		assert.Empty(t, s.query.names, query)
		assert.Equal(t, query, s.DenseText())
	}
	for _, query := range []string{"Who is Bill?", "Why does the export fail?"} {
		s := m.search(query)
		assert.Len(t, s.query.names, 1, query)
		assert.Equal(t, query, s.DenseText(), "the name is the topic")
	}
}

func TestADayIsTheSpeakersOwn(t *testing.T) {
	for _, hours := range []int{-11, 0, 13} {
		zone := time.FixedZone("", hours*60*60)
		q := New(nil).parse("What happened yesterday?", time.Date(2026, 6, 15, 9, 0, 0, 0, zone), nil)
		for hour := -24; hour < 48; hour++ {
			at := time.Date(2026, 6, 14, hour, 30, 0, 0, zone)
			assert.Equal(t, at.Day() == 14, q.nearness(dayOf(at)) == 1, at)
		}
	}
}

func TestAnAnswerIsFoundAcrossShortMessages(t *testing.T) {
	m := newMemory(t, item.Turn)
	for _, line := range []string{"Bo|what did you bake for the fair", "Bo|sorry i missed it", "Ada|haha", "Ada|no worries", "Ada|Rhubarb ones."} {
		speaker, text, _ := strings.Cut(line, "|")
		m.add(Doc{Text: text, Role: "user", Speaker: speaker, At: today})
	}
	for range 8 {
		m.add(Doc{Text: "The bus was late, so I walked to the office in the rain.", Role: "user", Speaker: "Ada", At: today})
	}
	for _, hits := range m.recalls("What did Ada bake for the fair?") {
		at := slices.IndexFunc(hits[:5], func(h Hit) bool { return h.Doc == 4 })
		require.GreaterOrEqual(t, at, 0)
		assert.Contains(t, hits[at].Why, "nearby turns match")
	}
	c := m.search("What did Ada bake for the fair?").corpus(item.Turn)
	assert.Positive(t, c.features(c.find(0, 4))[fAnswer])
	assert.Zero(t, c.features(c.find(0, 1))[fAnswer], "nobody answers their own question")
}

func TestAMatchingFactLiftsItsTurn(t *testing.T) {
	s := newMemory(t, item.Turn, "We keep bees.", "We keep bees.").search("bees")
	for stating := range int32(2) {
		hits := s.Finish(item.Turn, s.Candidates(item.Turn, 2, nil), func(h Hit) Meaning {
			return Meaning{Embedded: true, Cosine: 0.5, Fact: 0.7 * truth(h.Doc == stating)}
		})
		assert.Equal(t, stating, hits[0].Doc)
	}
}

func TestAnAgentsFindingIsNotBuried(t *testing.T) {
	m := newMemory(t, item.Turn)
	m.add(
		Doc{Text: "Please look at the export job, it fails for me.", Role: "user", At: today},
		Doc{Text: "The export job fails because the bucket certificate expired.", Role: "assistant", Speaker: "export", At: today},
		Doc{Text: "Thanks. I also need new business cards.", Role: "user", At: today},
	)
	m.assertFirst("Which certificate expired?", "bucket")
	m.assertFirst("Did my bucket certificate expire?", "bucket")
}

func TestAStandingPreferenceServesARequestButNotALookBack(t *testing.T) {
	m := newMemory(t, item.Turn, "I booked a flight to Riga.", "From now on, give me aisle seats.", "The printer jammed.")
	m.assertFirst("Which flight did I book?", "Riga")
	assert.Contains(t, m.recalls("Can you pick a seat for my flight?")[1][0].Why, "standing preference")
	for _, hit := range m.recalls("Which flight did I book?")[1] {
		assert.NotContains(t, hit.Why, "standing preference")
	}
	m.assertFirst("Can you fix the printer?", "printer")
}

func TestALinkedStatementBeatsLookalikes(t *testing.T) {
	m := newMemory(t, item.Statement, "User's dentist is Olek Brandt.", "Olek Brandt moved to Graz.", "Olek Brandt plays the oboe.")
	for n := range 40 {
		m.add(Doc{Text: fmt.Sprintf("Neighbour%d lives in Village%d.", n, n), At: today})
	}
	s := m.search("Where does my dentist live?")
	hits := s.Finish(item.Statement, s.Candidates(item.Statement, 10, nil), m.meaning(s))
	require.EqualValues(t, 0, hits[0].Doc)
	moved, plays := s.Linked(0, 1, hits[0]), s.Linked(0, 2, hits[0])
	assert.Less(t, moved.Score, hits[0].Score)
	assert.Greater(t, moved.Score, hits[1].Score)
	assert.Greater(t, moved.Score, plays.Score)
	assert.Zero(t, s.Linked(0, 999, hits[0]).Score)
}

func TestKeepIsAskedOnlyUntilEnoughPass(t *testing.T) {
	m := newMemory(t, item.Statement, strings.Split("tea,green tea,black tea,mint tea,coffee,cocoa", ",")...)
	asked := 0
	hits := m.search("tea").Candidates(item.Statement, 2, func(int, int32) bool { asked++; return asked > 1 })
	assert.Len(t, hits, 2)
	assert.Equal(t, 3, asked)
}

func TestATurnWithoutAVectorStillWins(t *testing.T) {
	m := newMemory(t, item.Turn, "The spare tyre is flat.", "The spare room is painted.", "The spare key is under the fern.")
	s := m.search("Where is the spare key?")
	hits := s.Finish(item.Turn, s.Candidates(item.Turn, 3, nil), func(h Hit) Meaning {
		if h.Doc == 2 {
			return Meaning{}
		}
		return m.meaning(s)(h)
	})
	assert.EqualValues(t, 2, hits[0].Doc)
}

func TestRelevancePicksTheSentence(t *testing.T) {
	s := newMemory(t, item.Turn, "Hello.").search("When does the ferry leave?")
	assert.Greater(t, s.Relevance("The ferry leaves at six."), s.Relevance("The boat is blue."))
	assert.Greater(t, s.Relevance("The boat is blue."), s.Relevance("Bring a pencil."))
	assert.Zero(t, s.Relevance(""))
}

func TestSimilarFindsAnOldStatementAmongMany(t *testing.T) {
	m := newMemory(t, item.Statement, "Ruta works at Halden Mills.")
	for n := range 3000 {
		m.add(Doc{Text: fmt.Sprintf("Person%d works at Firm%d.", n, n)})
	}
	hits := m.ranker.Similar("Ruta now works at Ostwick.", m.sources(), 5)
	require.Len(t, hits, 5)
	assert.EqualValues(t, 0, hits[0].Doc)
}

func TestOddInputIsHarmless(t *testing.T) {
	var names strings.Builder
	for n := range 10000 {
		fmt.Fprintf(&names, "Name%d ", n)
	}
	odd := []string{"", " ", "?!", "the", "\xff\xfe", strings.Repeat("x", 1<<20), strings.Repeat("猫", 1<<16), names.String()}
	m := newMemory(t, item.Turn, odd...)
	for _, query := range odd {
		s := m.ranker.Search(query, today, append(m.sources(), Source{}))
		hits := s.Finish(item.Turn, append(s.Candidates(item.Turn, 99, nil), Hit{Doc: 0}, Hit{Doc: 1}, Hit{Source: 7}), nil)
		assert.Len(t, hits, len(odd)-1, "all but the forgotten one, once each")
		for _, h := range hits {
			assert.True(t, h.Score >= 0 && h.Score <= 1, h.Score)
		}
	}
}
