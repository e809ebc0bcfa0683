package console

import (
	"slices"

	"github.com/lore/lore/schemas"
)

type disputes struct {
	Challenges []challenge
	schemas.Paged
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
