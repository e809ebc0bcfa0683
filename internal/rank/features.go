package rank

import "github.com/lore/lore/internal/item"

// feature is one signal of relevance. A document's fast score is the weighted sum of its features.
type feature int

const (
	fCover feature = iota
	fPassage
	fSentence
	fStated
	fKeywords
	fPhrase
	fGist
	fIdentifier
	fWindow
	fFresh
	fSession
	fSessionCover
	fPrevious
	fEarlier
	fNext
	fLater
	fAnswer
	fTime
	fNumber
	fLong
	fShort
	fOpening
	fSelf
	fListener
	fAsks
	fSpeaker
	fSubject
	fDate
	fAgentOnSelf
	fAgentAsked
	featureCount
)

type features [featureCount]float32

var weights = features{
	fCover: 2.03, fPassage: 1.16, fWindow: 1.03, fGist: 2, fKeywords: 0.12, fIdentifier: 4, fSession: 2.44,
	fPrevious: 0.89, fEarlier: 0.78, fNext: 0.63, fSpeaker: 2.77, fDate: 4.05, fAgentOnSelf: -2.24, fAgentAsked: 1.65,
	fTime: 1.4, fNumber: 1.32, fLong: -0.73, fOpening: 1, fListener: -0.73,
}

const (
	// denseWeight is the weight of the cosine between sentence vectors.
	denseWeight = 6
	// wordsWorth is about what a full match of the query's words adds to a score, all features together.
	wordsWorth = 8
)

// reasons words the features that are worth telling a reader.
var reasons = [featureCount]string{
	fCover: "matching words", fPassage: "matching words", fSentence: "matching words", fStated: "matching words",
	fKeywords: "matching words", fFresh: "matching words", fPhrase: "same phrase", fGist: "similar meaning",
	fIdentifier: "exact identifier", fSession: "relevant session", fSessionCover: "relevant session",
	fPrevious: "nearby turns match", fEarlier: "nearby turns match", fNext: "nearby turns match", fLater: "nearby turns match",
	fAnswer: "answers a matching question", fTime: "gives a time", fNumber: "gives a number",
	fSpeaker: "named speaker", fSubject: "named speaker", fDate: "date in range", fAgentAsked: "said by an agent",
}

func (f *features) score() (sum float32) {
	for i := range f {
		sum += f[i] * weights[i]
	}
	return sum
}

func (c *corpus) features(e *entry) (f features) {
	scale := ratio(1, c.best.cover)
	f[fCover], f[fPassage], f[fSentence], f[fStated] = e.cover*scale, e.passage*scale, e.sentence*scale, e.stated*scale
	f[fKeywords], f[fPhrase], f[fGist] = ratio(e.keywords, c.best.keywords), e.phrase*scale, e.gist
	for i, t := range c.terms {
		if t.cues&cueIdentifier != 0 {
			f[fIdentifier] += t.share * e.strengths[i]
		}
	}
	c.describe(&f, e.view, e.document)
	f[fLong] = log(max(float32(e.bytes), 300) / 300)
	if c.kind == item.Turn {
		c.situate(&f, e)
	} else {
		f[fWindow], f[fSession] = f[fCover], e.base
		if e.mentions {
			f[fSpeaker], f[fSubject] = 1, 1
		}
	}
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
	f[fTime], f[fNumber] = truth(c.asksTime && d.cues&cueTime != 0), truth(c.asksNumber && d.cues&cueNumber != 0)
	if d.role != rolePerson {
		f[fAgentOnSelf], f[fAgentAsked] = truth(c.aboutSelf && !c.asksAgent), truth(c.asksAgent && d.role == roleAgent)
	}
}

// prior is the part of a document's score that describe can tell.
func (c *corpus) prior(v *view, d *document) float32 {
	var f features
	c.describe(&f, v, d)
	return f.score()
}

// situate sets the features of a turn as part of a conversation.
func (c *corpus) situate(f *features, e *entry) {
	turns := c.around(e)
	for i, which := range [...]feature{fEarlier, fPrevious, fNext, fLater} {
		if turns[i] != nil {
			f[which] = turns[i].base
		}
	}
	if previous := turns[1]; previous != nil && previous.asks {
		f[fAnswer] = previous.base
	}
	s := e.view.sessions[e.session]
	if s == nil {
		s = &session{e.base, e.strengths}
	}
	f[fSession] = max(e.base, s.base)
	scale := ratio(1, c.best.cover)
	for i, t := range c.terms {
		var before, after float32
		for j, turn := range turns {
			switch {
			case turn == nil:
			case j < 2:
				before = max(before, turn.strengths[i])
			default:
				after = max(after, turn.strengths[i])
			}
		}
		f[fWindow] += t.share * scale * max(before, e.strengths[i], after)
		f[fFresh] += t.share * scale * max(0, e.strengths[i]-before)
		f[fSessionCover] += t.share * scale * max(s.strengths[i], e.strengths[i])
	}
	f[fOpening], f[fAsks] = truth(turns[1] == nil), truth(e.asks)
	f[fShort] = log(min(float32(e.end-e.start+1), 16) / 16)
	f[fSelf], f[fListener] = float32(min(e.self, 3))/3, float32(min(e.listener, 3))/3
}
