package extract

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// In each of updates, the second turn ends something that the first said.
var updates = [][2]string{
	// One key, another value.
	{"I live in Ghent.", "Just moved to Bristol and I don't know a soul"},
	{"I work at Tesco", "Got a new job at Aldi"},
	{"My boss is Carla", "Devrim is my new manager"},
	{"I love spicy food", "can't handle spicy food any more"},
	{"My son is 6", "My son just turned 7"},
	{"The cache TTL is 5 minutes", "I set the cache TTL to 60 seconds"},
	{"My flight is on the 12th", "Airline moved my flight to the 14th"},
	{"Kofi is based in Accra", "Kofi's relocated to Nairobi"},
	{"Dana owns the onboarding flow", "The onboarding flow belongs to Yusuf"},
	// The same thing in other words.
	{"I pay 900 a month in rent", "Landlord put the rent up to 980"},
	{"I'm on 20mg of sertraline", "GP upped my sertraline to 50mg"},
	{"We launch on 3 May", "Launch has slipped to 17 May"},
	{"dentist appointment is Tuesday at 3", "They've moved my dentist appointment, it's Friday at 10 now"},
	{"The wifi password is tulip42", "wifi password's changed, it's daisy77"},
	{"There are 12 people on the team", "There are 15 people on the team"},
	{"Docs live in Confluence", "We keep docs in Notion"},
	{"The spare key is with Joan", "Priya has the spare key now"},
	{"The feature flag new-nav is off", "new-nav is on now"},
	// One area of life.
	{"I rent a flat", "We finally moved to Porto, any tips?"},
	{"I'm in Leeds", "Settled into Dunlathe at last"},
	{"I'm a teacher", "I retired in March, so my days are free"},
	{"I'm a junior developer at Plinth", "I got promoted to senior developer"},
	{"I drive a Honda Jazz", "Picked up my new car today, a Skoda Fabia"},
	{"My brother is dating Sofia", "My brother and Sofia split up"},
	// Endings.
	{"I work at Brightmill", "I quit my job"},
	{"I'm vegan", "I'm no longer vegan"},
	{"I subscribe to Streamly", "Cancelled Streamly yesterday"},
	{"I have an allotment", "gave the allotment back to the council"},
	{"We accept cheques", "Cheques are no longer accepted"},
	{"I'm a morning person", "I'm not a morning person at all"},
	{"Our main supplier is Brightwood", "We buy from Kessler now instead of Brightwood"},
	{"I work at Acme", "I joined Globex Labs last week"},
	{"I work at Acme", "I've switched jobs and work at Lumen now"},
	{"I live in Leeds", "My home is now Bristol"},
	{"I'm a welder at Plinth", "Got laid off on Friday"},
	{"I have a kayak in the garage", "Gave my kayak to the scouts"},
	{"Our van is a Transit", "Swapped the van for a Vivaro"},
	{"We accept vouchers", "We stopped taking vouchers"},
	{"My uncle Emil fixes boilers for a living", "Uncle Emil retired"},
	// What a thing is, and its figures.
	{"Our message broker is Hopper", "Our message broker is Quill"},
	{"Hana is the fire warden for the annex", "The annex's fire warden is Ivo"},
	{"Our dog walker is Jen", "Sam walks our dog now"},
	{"Our broadband is with Zipnet", "We've gone over to Fibrely for broadband"},
	{"The front door is blue", "The front door is yellow now"},
	{"The forum has 800 members", "we're at 950 members"},
	{"The invoice number is 4471", "oops, the invoice number should be 4417"},
	{"The deposit is 500", "Draft an email saying the deposit is 750 from now on"},
	{"My brother works at Corbel", "My brother's just started a job with Northwind, gift ideas?"},
	{"I have two rabbits", "We're down to one rabbit"},
	{"The boiler is serviced by HeatCo", "WarmRight services the boiler now"},
	{"I don't have a passport", "Got my passport on Tuesday"},
	{"I'm reading Middlemarch", "Finished Middlemarch at last"},
	{"I manage a team of five", "I manage a team of eleven"},
	{"My thesis supervisor is Dr Amsel", "Prof Kade supervises my thesis"},
	{"I'm a barista at Grind", "They made me store manager!"},
	{"I work at Grind", "They laid me off"},
	{"I love thrillers", "Thrillers bore me these days"},
	{"I take 50 mcg of my thyroid tablet", "The GP raised the thyroid dose to 75 mcg"},
	{"My essay draft is 4,000 words", "The essay is down to 3,500 words"},
	{"I take sertraline, 50 mg", "I take sertraline, 75 mg"},
	{"I swim once a week", "I swim twice a week"},
	{"I earn 50k", "Got a raise, I'm on 56k"},
	{"I have long hair", "I have short hair"},
	{"The default branch is master", "The default branch is trunk"},
	// Said in passing, or from the other end.
	{"My accountant is Mr Finch", "Send the receipts to my accountant, Ms Roe, before Friday"},
	{"My favourite colour is blue", "Green is my favourite colour now"},
	{"I take my coffee with milk", "Black is how I take my coffee"},
	{"I live in Leeds", "York is home now"},
	{"I live in Leeds", "Got the keys to our flat in York"},
	{"I work at Norvik", "Norvik let me go"},
	{"I take metformin", "The doctor took me off metformin"},
	{"I study at Leeds University", "I graduated in June"},
	{"I'm vegetarian", "I've started eating meat again"},
	{"I don't drink coffee", "I've started drinking coffee"},
	{"I cycle to work", "I take the tram to work"},
	{"Ngozi is engaged to Piers", "Ngozi and Piers got married"},
	{"Farouk owns the style guide", "Send queries to Liesl, she inherited the style guide"},
	{"My rent is 1,400", "Rent's 1,525 from June"},
	{"The wedding is on 9 August", "Had to push the wedding to 20 September"},
	{"My thesis is due on 1 May", "Got the thesis deadline extended to 1 July"},
	{"I'm learning Japanese", "gave up Japanese, too hard"},
	{"I get up at 6", "I get up at 7:30 now"},
	{"I'm an engineer at Voltaic", "Left Voltaic on Friday"},
	{"Noor owns the rota", "Felix has taken the rota over from Noor"},
	{"My niece was born in 2018", "Sorry, my niece was born in 2017"},
	{"The part number is AX-2210", "Wrong part number, it's AX-2201"},
	{"My exam is on 3 June", "The exam was rescheduled for 17 June"},
	{"My bike is a Ribble", "Sold the Ribble"},
	// Corrections and choices.
	{"I prefer trains", "I'd rather fly these days"},
	{"I was born in 1987", "typo earlier, I was born in 1978"},
	{"My daughter is 7", "Sorry, I meant my daughter is 8"},
	{"I prefer aisle seats", "I prefer window seats"},
	{"Please use metric units", "Use imperial from now on"},
}

// In each of compatibles, both turns stay true.
var compatibles = [][2]string{
	{"I live in Ghent", "My sister lives in Porto"},
	{"I live in Ghent", "I'm staying in Porto this week"},
	{"I live in Ghent", "I moved the sofa to Porto"},
	{"I live in Ghent", "We moved to Postgres last year"},
	{"I live in Ghent", "I lived in Porto as a child"},
	{"I live in Ghent", "I live in Belgium"},
	{"I live in Ghent", "I live in a flat with two cats"},
	{"I live in a coastal area", "I recently moved into a new apartment"},
	{"My friend lives in Hull", "My friend lives in York"},
	{"I work at Brightmill", "I also work at Corvane on weekends"},
	{"I work at Brightmill", "I used to work at Corvane"},
	{"I work at Brightmill", "I almost quit my job"},
	{"I work at Brightmill", "My wife quit her job"},
	{"I smoke", "I haven't quit smoking"},
	{"I smoke", "I'm trying to quit smoking"},
	{"I coach football", "I stopped playing football"},
	{"I'm in the rowing club", "I left my jacket at the rowing club"},
	{"I love olives", "I hate olive oil"},
	{"I drink coffee", "I don't drink coffee in the evening"},
	{"I prefer trains for short trips", "I prefer flying for long trips"},
	{"I speak French", "I now speak German"},
	{"We ship to France", "We now ship to Spain"},
	{"My rent is 900", "My sister's rent is 1200 now"},
	{"My rent is 900", "Rent for the garage is 80"},
	{"My rent is 900", "My rent was 700 in 2019"},
	{"My rent is 900", "Tom says his rent went up to 1000"},
	{"My manager is Vera", "My old manager is Tom"},
	{"My son is 6", "My other son is 9"},
	{"Staging: the timeout is 30s", "Production: the timeout is 10s"},
	{"The timeout is 30s in staging", "The timeout is now 10s in production"},
	{"The read timeout is 30s", "The write timeout is now 10s"},
	{"Standup is at 9", "Standup is 15 minutes"},
	{"Standup is at 9", "Standup is at 10 tomorrow only"},
	{"The shop opens at 9 on weekdays", "The shop opens at 11 on Sundays"},
	{"The lease starts in March", "The lease now ends in September"},
	{"My flight out is on 3 May", "My flight back is on 9 May"},
	{"Room 4 seats 10", "Room 5 now seats 12"},
	{"Delivery takes 5 days", "Express delivery takes 2 days"},
	{"I have a meeting at 3", "I have a meeting at 5"},
	{"I take 10 mg of ramipril", "I take 20 mg of atorvastatin now"},
	{"I drive a Volvo", "I drive a forklift at work"},
	{"I live in Leeds", "In my novel, I live in Paris"},
	{"I work at Acme", "I joined Facebook"},
	{"I work at Acme", "I joined Tom for lunch"},
	{"I work at Acme", "I'm fired up about the launch"},
	{"I'm a law student", "I work as a barista"},
	{"Tom earns 50k", "I earn 60k now"},
	{"The deposit for the flat is 1200", "The flat is 900 now"},
	{"The wedding rehearsal is on 3 May", "The wedding is on 4 May"},
	{"My budget limit is $650", "I'm over budget by $50"},
	{"The film is Alien", "The film is Heat"},
	{"Our sofa is corduroy", "Our sofa is actually green"},
	{"I live in Leeds", "Write a note saying I moved to Rome"},
	{"I wear glasses", "My sister had surgery, no more glasses for her"},
	{"My weight is 78 kg", "My target weight is 70 kg"},
	{"The thesis limit is 80,000 words", "I'm at 30,000 words"},
	{"I spend 50 a week on petrol", "I spend 90 a week"},
	{"I have a budget of 65,000", "My budget limit is 650"},
	{"Bo is my mentee", "Li is my mentee"},
	{"My laptop is a Dell", "Sam has my laptop now"},
	{"My dentist is Karl", "My dentist works for Smilo now"},
	{"My phone number is 555-0101", "I gave my phone number to the dentist"},
	{"I have a tent", "I gave my tent to Tom for the weekend"},
	{"Ana owns a boat", "Bo owns a boat"},
	{"The meeting is on Monday", "The meeting might move to Friday"},
	// A name that is no employer, town or person.
	{"I work at Norvik", "I joined Sarah yesterday"},
	{"I work at Norvik", "I work at Canary Wharf"},
	{"I work at Norvik", "I hired a plumber for Dad"},
	{"I live in Leeds", "We moved to Xero in March"},
	{"I live in Leeds", "I moved to Marketing in June"},
	{"I live in Leeds", "We settled on Tuscany for the honeymoon"},
	{"My manager is Vera", "My manager is Scottish"},
	{"My job is accountant", "My job is stressful"},
	// True of some times or uses only.
	{"I work at Norvik", "I work at Starbucks when my wifi is down"},
	{"I work at Norvik", "I work at Home Farm during harvest"},
	{"I live in Leeds", "I rent a studio in Bradford for my pottery"},
	{"I drive a Corolla", "I drive a Transit for deliveries"},
	{"I'm vegetarian", "I'm going vegan for January"},
	{"I bank with Monzo", "For the business I bank with Tide"},
	{"In summer we set the thermostat to 24", "In winter we set the thermostat to 19"},
	{"I'm a designer at Folio", "I'm a guest lecturer at UCL"},
	// One occasion, or one of several.
	{"I go to yoga on Mondays", "I cancelled yoga yesterday"},
	{"I have three cats", "My cat died"},
	{"I have an iPhone", "My iPhone died at lunch"},
	{"I play the guitar", "I sold my guitar"},
	{"I drink coffee every morning", "I stopped drinking coffee after 3pm"},
	{"I take the bus to work", "I walked instead of the bus yesterday"},
	{"The shop is closed on Mondays", "The shop is closed on bank holidays"},
	// Places within places, and figures that measure something else.
	{"The office is in Leeds", "The office is on the third floor"},
	{"The wedding is in Devon", "The wedding is at St Mary's"},
	{"I live in Leeds", "I moved in with my girlfriend"},
	{"The rent is 900", "The rent is 100 more than last year"},
	{"We have 200 customers", "We have 12 new customers"},
	{"I'm 34", "I'm 12 in the queue"},
	{"My train leaves at 7:40", "My train gets in at 9:10"},
	{"I've completed 5 modules of the course", "The course has 16 modules"},
	{"Our standup is at 9", "The design team moved their standup to 10"},
	{"The wifi password is maple88", "The guest wifi password is now birch12"},
	// The same words in another sense.
	{"I drive a Subaru", "I'm driving a U-Haul to Tulsa"},
	{"I want to check the tables", "I want to check the layout"},
	{"I live alone", "I live with asthma"},
	{"I drive a Golf", "I drive a hard bargain"},
	{"I'm vegan", "I eat meat substitutes"},
	{"I'm married to Lena", "I broke up the fight"},
	{"I'm married to Sam", "I'm married with two kids"},
	{"Dana has the flu", "Yusuf has the flu"},
	{"Ana owns the roadmap", "Bo took over the roadmap meeting"},
	{"I prefer short emails", "I prefer long books"},
	{"I take my coffee black", "I take my coffee to work"},
	{"I speak German", "I don't speak German well"},
	{"I'm allergic to nuts", "Turns out I'm allergic to cats"},
	{"My brother lives in Hull", "My little brother lives in York"},
}

// relate applies keys and then the judge, as reconciling does, and gives the strongest relation between two turns.
func relate(first, second Turn) Relation {
	first.At, second.At = monday, monday.AddDate(0, 6, 0)
	strongest := Unrelated
	for _, older := range Local(first) {
		for _, newer := range Local(second) {
			relation := Judge([]Pair{{newer, older}})[0].Kind
			if newer.Single && older.Single && Key(newer.Subject, newer.Attribute) == Key(older.Subject, older.Attribute) {
				relation = Replaces
				if newer.Sense == older.Sense || Restates(newer, older) {
					relation = Same
				}
			}
			strongest = max(strongest, relation)
		}
	}
	return strongest
}

func TestAnUpdateReplaces(t *testing.T) {
	for _, pair := range updates {
		assert.Equal(t, Replaces, relate(user(pair[0]), user(pair[1])), pair)
	}
}

func TestCompatibleStatementsBothStay(t *testing.T) {
	for _, pair := range compatibles {
		require.NotEmpty(t, Local(user(pair[0])), pair)
		assert.Equal(t, Unrelated, relate(user(pair[0]), user(pair[1])), pair)
	}
}

func TestARewordingRepeats(t *testing.T) {
	for _, pair := range [][2]string{
		{"I live in Ghent", "I'm based in Ghent"},
		{"Standup is at 9am", "standup's at 9:00"},
		{"My manager is Vera Lind", "My boss is Vera"},
		{"I have two cats", "I've got 2 cats"},
		{"The trial lasts two weeks", "The trial lasts 14 days"},
		{"I weigh 80 kg", "I weigh 176 pounds"},
		{"My salary is 52k", "I earn 52,000 a year"},
		{"The backup runs at 14:00", "The backup runs at 2pm"},
		{"The wedding is on 14 June", "The wedding is in June"},
	} {
		assert.Equal(t, Same, relate(user(pair[0]), user(pair[1])), pair)
	}
}

func TestOneSpeakerDoesNotUpdateAnother(t *testing.T) {
	for _, pair := range [][2]string{{"I live in Ghent", "I moved to Porto"}, {"I smoke", "I quit smoking"}, {"My rent is 900", "My rent is now 700"}} {
		ana, again, bo := user(pair[0]), user(pair[1]), user(pair[1])
		ana.Name, again.Name, bo.Name = "Ana", "Ana", "Bo"
		assert.Equal(t, Replaces, relate(ana, again), pair)
		assert.Equal(t, Unrelated, relate(ana, bo), pair)
	}
}

func TestAffectsFindsAreasThatShareNoWord(t *testing.T) {
	job := only(t, user("I'm a nurse at Oakfield"))
	assert.Equal(t, []string{Area(job.Attribute)}, Affects(only(t, user("I resigned"))))
	assert.Empty(t, Affects(only(t, user("I keep bees"))))
}

func TestPrefer(t *testing.T) {
	for _, c := range []struct {
		question, older, newer string
		lifted                 bool
	}{
		{"Which gym do I go to?", "I go to FitZone gym", "I train at Ironworks now", true},
		{"What do I earn?", "I earn 42k", "I'm on 47k now", true},
		{"Which gym did I go to?", "I go to FitZone gym", "I train at Ironworks now", false},
		{"Which gym do I go to?", "I go to FitZone gym", "My sister trains at Ironworks now", false},
		{"Which gym do I go to?", "I go to FitZone gym", "Should I train at Ironworks?", false},
		{"What is the timeout in staging?", "The timeout is 30s in staging", "The timeout is now 10s in production", false},
		{"How long is standup?", "Standup is 15 minutes", "Standup is at 9", false},
	} {
		recalled := func(text string, at time.Time, score float64) Recalled {
			hit := Recalled{At: at, Score: score}
			for _, s := range Local(user(text)) {
				hit.Statements = append(hit.Statements, s.Text)
			}
			return hit
		}
		old := recalled(c.older, monday, 0.7)
		assert.Equal(t, c.lifted, Prefer(c.question, []Recalled{old, recalled(c.newer, monday.AddDate(0, 1, 0), 0.5)}) == 1, c)
		assert.Zero(t, Prefer(c.question, []Recalled{old, recalled(c.newer, monday.AddDate(0, 1, 0), 0.05)}), "an irrelevant hit")
		assert.Zero(t, Prefer(c.question, []Recalled{old, recalled(c.newer, monday.AddDate(0, -1, 0), 0.5)}), "an earlier hit")
	}
}

func TestPreferPutsAnAnswerAboveASupposition(t *testing.T) {
	answer := Recalled{Statements: texts(Local(user("I rent a flat in Ghent"))), At: monday, Score: 0.5}
	supposition := Recalled{At: monday.AddDate(0, 1, 0), Score: 0.9, ByUser: true}
	assert.Equal(t, 1, Prefer("Where do I live?", []Recalled{supposition, answer}))
	supposition.ByUser = false
	assert.Zero(t, Prefer("Where do I live?", []Recalled{supposition, answer}), "an assistant's answer gives no statements either")
}

// BenchmarkTurn reads a typical turn, and judges each of its statements against ten others.
func BenchmarkTurn(b *testing.B) {
	turn := user("Thanks, that helps! We finally moved to Porto last week and my rent is 980 a month. Any tips for meeting people there?")
	var stored []Statement
	for _, pair := range updates[:10] {
		stored = append(stored, Local(user(pair[0]))[0])
	}
	b.ReportAllocs()
	for b.Loop() {
		var pairs []Pair
		for _, s := range Local(turn) {
			Affects(s)
			for _, other := range stored {
				pairs = append(pairs, Pair{s, other})
			}
		}
		Judge(pairs)
	}
}
