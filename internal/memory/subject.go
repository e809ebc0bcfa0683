package memory

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/lore/lore/internal/rank"
)

// discountOffSubject lowers all scores alike if the best hits are about something other than the question's subject.
// It moves no hit. Without the embedder it cannot tell, and leaves the scores alone.
func (r *search) discountOffSubject(ctx context.Context) {
	var hits []rank.Hit
	var texts []string
	for _, one := range r.hits[:min(rank.SubjectWitnesses, len(r.hits))] {
		hits, texts = append(hits, one.Hit), append(texts, r.wordsOf(one))
	}
	subject := r.MissingSubject(hits)
	if subject == nil || slices.Contains(r.Degraded, embedderPart) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, indexPatience)
	defer cancel()
	var embedded [][]float32
	var err error
	if r.view.Unlocked(func() { embedded, err = r.Embedders.inUse().Embed(ctx, slices.Concat(subject, texts)) }); err != nil {
		degrade(&r.Outage, embedderPart)
		return
	}
	factor := rank.OnSubject(embedded[:len(subject)], embedded[len(subject):])
	for i := range r.hits {
		r.hits[i].Score *= factor
	}
}

// wordsOf returns a hit's text without its speaker's name, which would bring it close to any subject that is a person.
func (r *search) wordsOf(f found) string {
	if f.turn != nil {
		return f.turn.Text
	}
	return strings.TrimPrefix(f.statement.Text, cmp.Or(r.view.StatementDoc(f.statement).Speaker, "User")+": ")
}
