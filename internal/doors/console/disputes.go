package console

import (
	"slices"

	"github.com/lore/lore/schemas"
)

type disputes struct {
	Challenges []challenge
	schemas.Paged
	// Beliefs are the things on which teammates differ, by team.
	Beliefs map[string][]schemas.Dispute
}

// challenge is a disputed fact, and those that hold in its stead.
type challenge struct {
	schemas.Fact
	Standing []schemas.Fact
}

func disputesPage(v *visit) (any, error) {
	disputed, err := call(v, v.service.Facts, schemas.FactsRequest{PageRequest: v.paging(), Status: schemas.Disputed})
	if err != nil {
		return nil, err
	}
	page := disputes{Paged: disputed.Paged}
	if page.Beliefs, err = v.disputedBeliefs(); err != nil {
		return nil, err
	}
	for _, one := range disputed.Facts {
		found, err := call(v, v.service.Fact, schemas.IDRequest{Caller: v.Lens, ID: one.ID})
		if err != nil {
			return nil, err
		}
		standing := slices.DeleteFunc(found.History, func(f schemas.Fact) bool { return f.Status != schemas.Current })
		page.Challenges = append(page.Challenges, challenge{Fact: one, Standing: standing})
	}
	return page, nil
}

func (v *visit) disputedBeliefs() (map[string][]schemas.Dispute, error) {
	names, err := v.teamNames()
	if err != nil {
		return nil, err
	}
	byTeam := map[string][]schemas.Dispute{}
	for _, name := range names {
		team, err := call(v, v.service.Disputes, schemas.BoardRequest{Caller: v.Lens, Team: name})
		if err != nil {
			return nil, err
		}
		if len(team.Disputes) > 0 {
			byTeam[name] = team.Disputes
		}
	}
	return byTeam, nil
}
