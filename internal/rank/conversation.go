package rank

import "iter"

const (
	// A turn's neighbours are at most this many turns before it and after it.
	turnsBefore, turnsAfter = 6, 4
	// threadBytes is how much text it takes for a neighbour's pull to fall by a factor of e. Counting text, not turns,
	// makes a run of short messages read like the one long message that it could have been.
	threadBytes = 800
	// messageBytes is what the start of a new message counts for.
	messageBytes = 20
	// pullAfter is the pull of a later turn as a share of an earlier one's, since a turn mostly builds on what came before.
	pullAfter = 0.7
	// leastPull is the pull below which a turn is no neighbour.
	leastPull = 0.15
)

// carryOf returns the share of a neighbour's pull that lasts across a text of that many bytes.
func carryOf(bytes int) float32 { return exp(-float32(bytes+messageBytes) / threadBytes) }

// neighbours yields the visible turns around d in its session. Each has a pull below 1, which tells how far d is likely
// to be about the same thing. It falls with all the text from d to there, so a long turn says for itself what it is about.
func (v *view) neighbours(d *document) iter.Seq2[int32, float32] {
	return func(yield func(int32, float32) bool) {
		walk := func(step func(*document) int32, turns int, pull float32) bool {
			for from := d; turns > 0; turns-- {
				doc := step(from)
				if pull *= from.carry; doc == none || pull < leastPull {
					break
				}
				if !yield(doc, pull) {
					return false
				}
				from = &v.Index.docs[doc]
			}
			return true
		}
		_ = walk(v.before, turnsBefore, 1) && walk(v.after, turnsAfter, pullAfter)
	}
}

// situate sets the features that a turn has from the words around it.
func (c *corpus) situate(f *features, e *entry) {
	v := e.view
	f[fSession] = max(e.base, v.sessions[e.session])
	c.nearby = append(c.nearby[:0], e.strengths...)
	for doc, pull := range v.neighbours(e.document) {
		turn := c.entry(v, doc)
		for i, strength := range turn.strengths {
			f[fNearby] += c.terms[i].share * raise(&c.nearby[i], pull*strength)
		}
		if doc < e.id && turn.cues&cueQuestion != 0 && !v.Index.sameSpeaker(turn.document, e.document) {
			f[fAnswer] = max(f[fAnswer], pull*turn.base)
		}
	}
	f[fNearby] = ratio(f[fNearby], c.best.cover)
}

// situateMeanings sets the features that finalists have from each other's sentence vectors.
func situateMeanings(finalists []*finalist) {
	type place struct {
		view *view
		doc  int32
	}
	own, inSession := make(map[place]float32, len(finalists)), map[place]float32{}
	for _, f := range finalists {
		session := place{f.view, f.session}
		own[place{f.view, f.id}], inSession[session] = f.features[fMeaning], max(inSession[session], f.features[fMeaning])
	}
	for _, f := range finalists {
		f.features[fSessionMeaning] = inSession[place{f.view, f.session}]
		nearby := max(0, f.features[fMeaning])
		for doc, pull := range f.view.neighbours(f.document) {
			f.features[fNearbyMeaning] += raise(&nearby, pull*own[place{f.view, doc}])
		}
	}
}
