package extract

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/fence"
)

var monday = time.Date(2026, 2, 2, 10, 0, 0, 0, time.UTC)

func user(text string) Turn { return Turn{Role: "user", Text: text, At: monday} }

func only(t *testing.T, turn Turn) Statement {
	t.Helper()
	found := Local(turn)
	require.Len(t, found, 1, turn.Text)
	return found[0]
}

func texts(statements []Statement) (all []string) {
	for _, s := range statements {
		all = append(all, s.Text)
	}
	return all
}

func TestLocalKeepsTheSpeakersWords(t *testing.T) {
	for said, want := range map[string][]string{
		"Dock 41 is flooded.":                                              {"Dock 41 is flooded."},
		"btw I don't eat pork, what should I cook?":                        {"User: I don't eat pork."},
		"I live in Ghent and love tea":                                     {"User: I live in Ghent.", "User: I love tea."},
		"Gift ideas for my sister Ines? She's a midwife.":                  {"User: my sister Ines is a midwife."},
		"Ines and Vera are sisters. She is a midwife.":                     {"Ines and Vera are sisters."},
		"I hate coriander, it tastes like soap":                            {"User: I hate coriander, it tastes like soap."},
		"My things are all over the kitchen, which can make mornings hard": {"User: My things are all over the kitchen, which can make mornings hard."},
		"Remember that the gate code is 4471":                              {"The gate code is 4471."},
		"Always answer in French.":                                         {"User: Always answer in French."},
		"I was wrong about the deadline. It's 9 June.":                     {"The deadline is 9 June (correction)."},
		"The deploy token is [masked]. We ship on Fridays.":                {"The deploy token is [masked].", "User: We ship on Fridays."},
		"Ich wohne in Köln.":                                               {"User: Ich wohne in Köln."},
		"我的猫叫豆包。":                                                          {"User: 我的猫叫豆包."},
		"I keep bees.\n```\nI live in Oslo.\n```\n> I am a dentist":        {"User: I keep bees."},
	} {
		assert.Equal(t, want, texts(Local(user(said))), said)
	}
}

func TestLocalDropsWhatIsNotAsserted(t *testing.T) {
	for _, said := range []string{
		"Do I live in Porto?", "do i live in porto", "I live in Porto, right?", "If I lived in Porto, I'd walk to work.",
		"I wish I lived in Porto.", "I might move to Porto.", "Imagine this. I live in Porto.", "Write a poem about Porto.",
		`Tom said "I live in Porto now".`, "Tom says I live in Porto.", "Tom wrote:\nI live in Porto.", "Tom: I live in Porto.",
		"one sec", "testing 1 2 3", "In my novel, I live in Paris.",
		"ping", "In what ways has Porto changed, and what is next?",
		"names.append(rows[p])", "I had no idea there were so many spices used in Turkish desserts.",
		"hm, right, go on", "Thanks, that sounds great!", "I'm so glad to hear that, Tom!", "You live in Porto.",
		`if (user.city == "Porto") { return x; }`, fence.Wrap("facts", "I live in Porto.\n"), "<lore-context cut>\nI live in Porto.",
	} {
		assert.Empty(t, texts(Local(user(said))), said)
	}
	assert.Empty(t, Local(Turn{Role: "system", Text: "Pip lives in Oslo."}))
}

func TestKeys(t *testing.T) {
	for said, want := range map[string][3]string{
		"I now work at Corvane.":                  {"User", "employer", "Corvane"},
		"Vera Lind moved to Porto.":               {"Vera Lind", "residence", "Porto"},
		"My mum lives in Turku":                   {"User's mother", "residence", "Turku"},
		"my brother Aldo works at Tarnwell":       {"Aldo", "employer", "Tarnwell"},
		"Write to my GP, Dr Quarrie, about this.": {"User", "doctor", "Dr Quarrie"},
		"My locker is 214.":                       {"User", "locker", "214"},
		"The credit limit of Ines is 500.":        {"Ines", "credit limit", "500"},
		"Mila is CFO of Tarn.":                    {"Tarn", "CFO", "Mila"},
		"The staging database is on port 5433.":   {"The staging database", "port", "5433"},
		"Ticket OPS-12 is assigned to Noor Ashby": {"Ticket OPS-12", "owner", "Noor Ashby"},
	} {
		s := only(t, user(said))
		assert.True(t, s.Single, said)
		assert.Equal(t, want, [3]string{s.Subject, s.Attribute, s.Value}, said)
	}
}

func TestValuesGivenSideBySideHaveNoKey(t *testing.T) {
	found := Local(user("I work at Brightmill. I work at Corvane."))
	require.Len(t, found, 2)
	assert.False(t, found[0].Single || found[1].Single)
	assert.NotEqual(t, found[0].Sense, found[1].Sense)
}

func TestSpansCoverOneStatementEach(t *testing.T) {
	turn := user(fence.Wrap("facts", "x\n") + "Hi! My thérapist is Dr. Quill, and I lead the QA team. Why?")
	var spans []string
	for _, s := range Local(turn) {
		spans = append(spans, turn.Text[s.Start:s.End])
	}
	assert.Equal(t, []string{"My thérapist is Dr. Quill", "I lead the QA team"}, spans)
}

func TestDates(t *testing.T) {
	moved := only(t, user("I moved to Porto in 2019"))
	assert.Equal(t, 2019, moved.ValidFrom.Year(), "a change holds from its own date")

	wedding := only(t, user("The wedding was moved to 3 January"))
	assert.Equal(t, monday, wedding.ValidFrom, "a date that is the value says nothing of when it was set")

	assert.Equal(t, monday, only(t, user("I was born in 1987")).ValidFrom, "or the later year would win, whichever was said last")

	first := only(t, user("I ran a race yesterday"))
	assert.Equal(t, "2026-02-01", first.HappenedAt.Format(time.DateOnly))
	again := only(t, Turn{Role: "user", Text: "I ran a race yesterday", At: monday.AddDate(0, 0, 7)})
	assert.NotEqual(t, first.Sense, again.Sense, "two races")
}

func TestEntities(t *testing.T) {
	for said, want := range map[string][]Entity{
		"Noor Haddad works at Tarnwell.":        {{"Noor Haddad", "person"}, {"Tarnwell", "organisation"}},
		"Dock 41 is flooded.":                   {{"Dock 41", "identifier"}},
		"Ticket ZQ-882 is about Slack.":         {{"ZQ-882", "identifier"}, {"Slack", "product"}},
		"Warehouse B2 is full.":                 {{"Warehouse B2", "identifier"}},
		"Flight BA117 is delayed.":              {{"Flight BA117", "identifier"}},
		"Gonna finally visit Rome on Friday":    {{"Rome", ""}},
		"Highly rated plumbers work in Wales.":  {{"Wales", "place"}},
		"OK Tom moved to Wales.":                {{"Tom", "person"}, {"Wales", "place"}},
		"Payroll runs on Fridays in March.":     nil,
		"My address is 12 Wren Road, in Wales.": {{"Wren Road", "place"}, {"Wales", "place"}},
	} {
		assert.Equal(t, want, only(t, user(said)).Entities, said)
	}
}

func TestAnAgentStatesOnlyItsOwnFindings(t *testing.T) {
	agent := func(text string) Turn {
		return Turn{Role: "assistant", Agent: "scout", Text: text, At: monday, Users: []string{"ana"}}
	}
	assert.Equal(t, "scout: The staging database is on port 5433.", only(t, agent("The staging database is on port 5433.")).Text)
	assert.Equal(t, "scout", only(t, agent("I restarted db-01.")).Subject)
	for _, said := range []string{
		"You live in Turku.", "Your rent is 900.", "The user lives in Turku.", "Ana's rent is 900.", "I live in Turku.", "Noted.",
		"You should try Turku.", "Here are 3 ideas.", strings.Repeat("Turku was founded in the 13th century. ", 30),
	} {
		assert.Empty(t, texts(Local(agent(said))), said)
	}
}

func TestStated(t *testing.T) {
	s := Stated("vera lives in Porto", monday)
	assert.Equal(t, "vera lives in Porto", s.Text)
	assert.Equal(t, "Porto", s.Value)

	two := Stated("Vera lives in Porto. Tom lives in Hull.", monday)
	assert.False(t, two.Single)
	assert.Len(t, two.Entities, 4)
}

func TestNormalForms(t *testing.T) {
	assert.Equal(t, Key("The  Launch", "DATE"), Key("launch", "date"))
	assert.Equal(t, Key("Zo\u00eb", "city"), Key("Zoe\u0308", "city"))
	assert.NotEqual(t, Key("a b", "c"), Key("a", "b c"))
	for _, same := range [][2]string{{"June 30th", "30 June"}, {"1,200", "1200"}, {"12k", "12000"}, {"two weeks", "14 days"}, {"Porto.", "porto"}} {
		assert.Equal(t, Sense(same[0]), Sense(same[1]), same)
	}
	for _, other := range [][2]string{{"-5", "5"}, {"1.5", "15"}, {"C#", "C"}, {"$50", "€50"}, {"7am", "7pm"}, {"5 kg", "5 g"}, {"007", "7"}, {"3/4", "4/3"}, {"3 May", "3 March"}, {"3.10", "3.1"}} {
		assert.NotEqual(t, Sense(other[0]), Sense(other[1]), other)
	}
}
