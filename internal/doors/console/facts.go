package console

import (
	"slices"

	"github.com/lore/lore/schemas"
)

const shownSources = 10

func factsPage(v *visit) (any, error) {
	return call(v, v.service.Facts, schemas.FactsRequest{
		PageRequest: v.paging(), Status: schemas.Status(v.Param("status")), Kind: schemas.Kind(v.Param("kind")), Entity: v.Param("entity"),
	})
}

type fact struct {
	schemas.Fact
	Timeline timeline
	Turns    []schemas.Turn
	Readers  []schemas.Showing
	// Borrowed means that all users share the fact, so a change made while looking at one of them holds for that one alone.
	Borrowed bool
	// InGraph means that its subject is an entity.
	InGraph bool
}

func (v *visit) factRequest() schemas.IDRequest {
	return schemas.IDRequest{Caller: v.Lens, ID: v.Param("id")}
}

func factPage(v *visit) (any, error) {
	request := v.factRequest()
	found, err := call(v, v.service.Fact, request)
	if err != nil {
		return nil, err
	}
	readers, err := call(v, v.service.Readers, request)
	if err != nil {
		return nil, err
	}
	page := fact{Fact: found.Fact, Timeline: drawTimeline(found.History, found.ID), Readers: readers.Readers[:min(len(readers.Readers), pageSize)]}
	if request.User != "" && !v.Actor.Bound {
		request.User = ""
		_, err := call(v, v.service.Fact, request)
		page.Borrowed = err == nil
	}
	if found.Subject != "" {
		naming, err := call(v, v.service.Facts, schemas.FactsRequest{PageRequest: schemas.PageRequest{Caller: v.Lens, Limit: 1}, Entity: found.Subject})
		page.InGraph = err == nil && len(naming.Facts) > 0 // A subject may be too long to be a name.
	}
	page.Turns, err = v.sources(found.Sources, shownSources)
	return page, err
}

// sources returns the latest turns that stated a fact, latest first. One that was forgotten a moment ago is left out.
func (v *visit) sources(all []schemas.Source, most int) (turns []schemas.Turn, _ error) {
	for _, source := range slices.Backward(all[max(0, len(all)-most):]) {
		switch excerpt, err := call(v, v.service.Excerpt, schemas.ExcerptRequest{Caller: v.Lens, Session: source.Session, Turn: source.ID}); {
		case err == nil:
			turns = append(turns, excerpt.Turns[0].Turn)
		case schemas.CodeOf(err) != schemas.NotFound:
			return nil, err
		}
	}
	return turns, nil
}

// correct states a fact in another's place, for the same audience. Given a value, it also takes over the other's key.
func correct(v *visit) (string, error) {
	old, err := call(v, v.service.Fact, v.factRequest())
	if err != nil {
		return "", err
	}
	right := schemas.NewFact{Text: v.Param("text"), Kind: old.Kind, Value: v.Param("value"), Replaces: []string{old.ID}}
	if right.Value != "" {
		right.Subject, right.Attribute = old.Subject, old.Attribute
	}
	stated, err := call(v, v.service.State, schemas.StateRequest{Caller: v.Lens, Facts: []schemas.NewFact{right}, Scope: old.Scope})
	if err != nil {
		return "", err
	}
	if stated.Facts[0].Status != schemas.Current { // It is under review, or dated ahead. Its page says which.
		return v.To("fact", "id", stated.Facts[0].ID), nil
	}
	return v.To("fact", "id", stated.Facts[0].ID, "done", "corrected"), nil
}

func accept(v *visit) (string, error) {
	_, err := call(v, v.service.Accept, v.factRequest())
	return v.To("fact", "id", v.Param("id"), "done", "accepted"), err
}

func retire(v *visit) (string, error) {
	_, err := call(v, v.service.Retire, v.factRequest())
	return v.To("fact", "id", v.Param("id"), "done", "retired"), err
}

func forget(v *visit) (string, error) {
	_, err := call(v, v.service.Forget, schemas.ForgetRequest{Caller: v.Lens, What: schemas.ForgetFacts, Facts: []string{v.Param("id")}})
	return v.To("facts", "done", "forgotten"), err
}
