package rank

import "github.com/lore/lore/internal/item"

// feature is one signal of relevance. A document's fast score is the weighted sum of its features.
type feature int

const (
	// How well the document matches by itself. See measures.
	fCover feature = iota
	fSentence
	fKeywords
	fPhrase
	fGist
	fIdentifier // the share of the query that is identifiers which it holds

	// How well the conversation around a turn matches.
	fWindow       // cover by the turn and two on each side, together
	fFresh        // cover that the two turns before it lack: who brings a matter up outranks who echoes it
	fSession      // the best base in its session
	fOwnBefore    // the base of what the same speaker said just before
	fOtherBefore  // the base of what someone else said just before
	fAfter        // the base of the next turn
	fAnswer       // the base of the previous turn, if that asks something
	fOpening      // it opens its session, where people give their news or their task
	fOpenQuestion // it ends by asking
	fSelf         // it speaks of its speaker
	fLong         // the logarithm of its length, since a long text matches much by chance

	// How well it fits what the query asks for.
	fTime     // the query asks when, and it gives a time
	fNumber   // the query asks how many, and it gives a number
	fDeed     // the query looks back, and it tells what its speaker did
	fSpeaker  // the query names its speaker
	fSubject  // and names them first
	fDate     // its nearness to the days that the query names
	fStanding // the query is about a task at hand, and it gives a standing instruction or preference
	fGuidance // and the query asks for advice, which should follow it

	// Agents write far more than people, and much of it restates the question. These apply to what an agent wrote.
	fAgentLoose    // how far its keywords fall short of the best: a finding that matches squarely loses nothing
	fAgentUnasked  // the query does not ask what an agent said
	fAgentExplains // the query asks how or why
	fAgentDetail   // how many words the query has: a question of many parts is answered by a full account
	fAgentAsked    // the query asks what an agent said
	featureCount
)

type features [featureCount]float32

var weights = features{
	fCover: 0.4, fSentence: 1, fKeywords: 0.35, fPhrase: 0.35, fGist: 0.25, fIdentifier: 4,
	fWindow: 1.5, fFresh: 1, fSession: 1.75, fOwnBefore: 0.8, fOtherBefore: 0.2, fAfter: 0.4, fAnswer: 0.95,
	fOpening: 1.2, fOpenQuestion: -0.4, fSelf: 0.6, fLong: -0.4,
	fTime: 1.7, fNumber: 1.1, fDeed: 0.5, fSpeaker: 1.6, fSubject: 1, fDate: 2.85, fStanding: 2.3, fGuidance: 1.15,
	fAgentLoose: -2, fAgentUnasked: -0.7, fAgentExplains: 2.5, fAgentDetail: 2, fAgentAsked: 2.5,
}

const (
	// denseWeight weighs the cosine between sentence vectors, and denseSessionWeight the best such in the session.
	denseWeight, denseSessionWeight = 5, 3
	// gistStandIn is what the gist weighs in the first stage, in place of those.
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
	fCover: "matching words", fSentence: "matching words", fKeywords: "matching words", fFresh: "matching words",
	fPhrase: "same phrase", fGist: "similar meaning", fIdentifier: "exact identifier",
	fOwnBefore: "nearby turns match", fOtherBefore: "nearby turns match", fAfter: "nearby turns match",
	fAnswer: "answers a matching question", fTime: "gives a time", fNumber: "gives a number",
	fSpeaker: "named speaker", fSubject: "named speaker", fDate: "date in range",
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
	f[fKeywords], f[fGist] = min(1, ratio(e.keywords, c.best.keywords)), e.gist
	for i, t := range c.terms {
		if t.cues&cueIdentifier != 0 {
			f[fIdentifier] += t.share * e.strengths[i]
		}
	}
	c.describe(&f, e.view, e.document)
	if e.role != rolePerson {
		f[fAgentLoose] = 1 - f[fKeywords]
	}
	if c.kind == item.Turn {
		c.situate(&f, e)
		return f
	}
	// A statement is its own context, and is about whom it names, whoever said it.
	f[fWindow], f[fFresh], f[fSession] = f[fCover], f[fCover], e.base
	f[fSubject] = truth(e.mentions)
	f[fSpeaker] = max(f[fSpeaker], f[fSubject])
	return f
}

// describe sets the features that need neither the document's words nor its neighbours.
func (c *corpus) describe(f *features, v *view, d *document) {
	if len(c.names) > 0 && d.speaker != none && v.named[d.speaker] != 0 {
		f[fSpeaker], f[fSubject] = 1, truth(v.named[d.speaker] == c.names[0])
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

// estimate guesses a document's fast score from rough figures for its own match and its session's best, each up to 1.
func (c *corpus) estimate(v *view, d *document, own, session float32) float32 {
	var f features
	c.describe(&f, v, d)
	f[fSession], f[fAgentLoose] = session, truth(d.role != rolePerson)*(1-own)
	return wordsWorth*own + f.score()
}

// situate sets the features of a turn as part of a conversation.
func (c *corpus) situate(f *features, e *entry) {
	turns := c.around(e)
	before, previous, next := turns[:2], turns[1], turns[2]
	// A short turn leans on its neighbours; a long one says for itself what it is about.
	leaning := e.brevity()
	for _, turn := range before {
		if turn == nil {
			continue
		}
		which := fOtherBefore
		if turn.role == e.role && e.view.Index.nameOf(turn.document) == e.view.Index.nameOf(e.document) {
			which = fOwnBefore
		}
		f[which] = max(f[which], leaning*turn.base)
	}
	if next != nil {
		f[fAfter] = leaning * next.base
	}
	if previous != nil && previous.cues&cueQuestion != 0 {
		f[fAnswer] = leaning * previous.base
	}
	f[fSession] = max(e.base, e.view.sessions[e.session])

	scale := ratio(1, c.best.cover)
	for i, t := range c.terms {
		earlier := strongest(before, i)
		f[fWindow] += t.share * scale * max(earlier, e.strengths[i], strongest(turns[2:], i))
		f[fFresh] += t.share * scale * max(0, e.strengths[i]-earlier)
	}
}

// strongest returns a term's best match in some turns, which may be nil.
func strongest(turns []*entry, term int) (strength float32) {
	for _, turn := range turns {
		if turn != nil && turn.strengths[term] > strength {
			strength = turn.strengths[term]
		}
	}
	return strength
}
