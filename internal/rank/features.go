package rank

import "github.com/lore/lore/internal/item"

// feature is one signal of relevance. A document's rank is the weighted sum of its features.
type feature int

const (
	// How well the document matches by itself. See measures.
	fCover feature = iota
	fSentence
	fKeywords
	fPhrase
	fIdentifier // the share of the query that is identifiers which it holds

	// How well the conversation around a turn matches.
	fNearby       // the cover that its neighbours add to its own
	fAnswer       // the base of a question that someone else asked shortly before
	fSession      // the best base in its session
	fOpening      // it opens its session, where people give their news or their task
	fOpenQuestion // it ends by asking
	fSelf         // it speaks of its speaker
	fLong         // the logarithm of its length, since a long text matches much by chance

	// How well it fits what the query asks for.
	fTime       // the query asks when, and it gives a time
	fNumber     // the query asks how many, and it gives a number
	fDeed       // the query looks back, and it tells what its speaker did
	fSpeaker    // the query names its speaker
	fFirstNamed // and names them first
	fDate       // its nearness to the days that the query names
	fStanding   // the query is about a task at hand, and it gives a standing instruction or preference
	fGuidance   // and the query asks for advice, which should follow it

	// Agents write far more than people, and much of it restates the question. These apply to what an agent wrote.
	fAgentLoose    // how far its words fall short of the best: a finding that matches squarely loses nothing
	fAgentUnasked  // the query does not ask what an agent said
	fAgentExplains // the query asks how or why
	fAgentDetail   // how many words the query has: a question of many parts is answered by a full account
	fAgentAsked    // the query asks what an agent said

	// Cosines between sentence vectors, which only the second stage has.
	fMeaning        // its own
	fNearbyMeaning  // what its neighbours add to that
	fSessionMeaning // the best in its session
	fFactMeaning    // the best among the facts that it states, each of which a long turn's vector blurs
	featureCount
)

type features [featureCount]float32

var weights = features{
	fCover: 2.45, fSentence: 1.3, fKeywords: 0.25, fPhrase: 0.35, fIdentifier: 4,
	fNearby: 2.8, fAnswer: 0.95, fSession: 1.4, fOpening: 1.2, fOpenQuestion: -0.35, fSelf: 0.45, fLong: -0.2,
	fTime: 1.85, fNumber: 0.65, fDeed: 0.5, fSpeaker: 1.5, fFirstNamed: 1, fDate: 2.75, fStanding: 2.2, fGuidance: 1.2,
	fAgentLoose: -3.6, fAgentUnasked: -0.1, fAgentExplains: 1.9, fAgentDetail: 1.85, fAgentAsked: 4.1,
	fMeaning: 5.3, fNearbyMeaning: 2.85, fSessionMeaning: 3.2, fFactMeaning: 1.05,
}

const (
	// gistStandIn is what the gist weighs in the first stage, in place of the cosines.
	gistStandIn = 3
	// wordsWorth is about what a full match of the query's words adds to a score, apart from fSession.
	wordsWorth = 6.5
	// shortBytes is the length up to which a text is not long.
	shortBytes = 300
	// greetingBytes is the length below which an opening turn may be no more than a greeting.
	greetingBytes = 80
)

// reasons words the features that are worth telling a reader.
var reasons = [featureCount]string{
	fCover: "matching words", fSentence: "matching words", fKeywords: "matching words",
	fPhrase: "same phrase", fIdentifier: "exact identifier",
	fMeaning: "similar meaning", fFactMeaning: "similar meaning", fNearby: "nearby turns match", fNearbyMeaning: "nearby turns match",
	fAnswer: "answers a matching question", fTime: "gives a time", fNumber: "gives a number",
	fSpeaker: "named speaker", fFirstNamed: "named speaker", fDate: "date in range",
	fStanding: "standing preference", fGuidance: "standing preference", fAgentAsked: "said by an agent",
}

func (f *features) score() (sum float32) {
	for i := range f {
		sum += f[i] * weights[i]
	}
	return sum
}

func (c *corpus) features(e *entry) (f features) {
	scale := ratio(1, c.best.cover)
	f[fCover], f[fSentence], f[fPhrase] = e.cover*scale, e.sentence*scale, e.phrase*scale
	f[fKeywords] = min(1, ratio(e.keywords, c.best.keywords))
	for i, t := range c.terms {
		if t.cues&cueIdentifier != 0 {
			f[fIdentifier] += t.share * e.strengths[i]
		}
	}
	c.describe(&f, e.view, e.document)
	if e.role != rolePerson {
		f[fAgentLoose] = 1 - (f[fKeywords]+f[fSentence])/2
	}
	if c.kind == item.Turn {
		c.situate(&f, e)
		return f
	}
	// A statement is its own context, and is about whom it names, whoever said it.
	f[fSession] = e.base
	f[fFirstNamed] = truth(e.mentions)
	f[fSpeaker] = max(f[fSpeaker], f[fFirstNamed])
	return f
}

// describe sets the features that need neither the document's words nor its neighbours.
func (c *corpus) describe(f *features, v *view, d *document) {
	if len(c.names) > 0 && d.speaker != none && v.named[d.speaker] != 0 {
		f[fSpeaker], f[fFirstNamed] = 1, truth(v.named[d.speaker] == c.names[0])
	}
	if len(c.periods) > 0 {
		f[fDate] = c.nearness(d.day)
	}
	// Any long text holds some time and some number.
	telling := d.brevity()
	f[fTime], f[fNumber] = telling*truth(c.asksTime && d.cues&cueTime != 0), telling*truth(c.asksNumber && d.cues&cueNumber != 0)
	f[fStanding] = truth(c.forward && d.cues&cueStanding != 0)
	f[fGuidance] = f[fStanding] * truth(c.asksAdvice)
	f[fLong] = d.length
	if c.kind == item.Turn {
		f[fOpening] = truth(v.before(d) == none) * min(1, float32(d.bytes)/greetingBytes)
		f[fDeed] = truth(c.looksBack && d.cues&cueDeed != 0)
		f[fOpenQuestion], f[fSelf] = truth(d.cues&cueOpenQuestion != 0), float32(d.self)/mostSelf
	}
	switch {
	case d.role == rolePerson:
	case d.role == roleAgent && c.asksAgent:
		f[fAgentAsked] = 1
	default:
		f[fAgentUnasked] = 1
		if d.role == roleAgent && c.kind == item.Turn {
			f[fAgentExplains], f[fAgentDetail] = truth(c.asksReasons), c.detail
		}
	}
}

// brevity is 1 for a text of a few sentences, and falls in proportion beyond that.
func (d *document) brevity() float32 { return min(1, 2*shortBytes/float32(d.bytes)) }

// estimate guesses a document's first-stage score from rough figures for its own match and its session's best, each up to 1.
func (c *corpus) estimate(v *view, d *document, own, session float32) float32 {
	var f features
	c.describe(&f, v, d)
	f[fSession], f[fAgentLoose] = session, truth(d.role != rolePerson)*(1-own)
	return wordsWorth*own + f.score()
}
