package console

import "github.com/lore/lore/schemas"

func receiptsPage(v *visit) (any, error) {
	until, err := endOfDay(v.Param("until"))
	if err != nil {
		return nil, err
	}
	return call(v, v.service.Receipts, schemas.ReceiptsRequest{PageRequest: v.paging(), Until: until})
}

type receipt struct {
	*schemas.Receipt
	Items []shown
}

type shown struct {
	schemas.Shown
	// Status is where a fact stands for the visitor today, or empty if the visitor cannot see it.
	Status schemas.Status
}

// receiptPage looks through the lens of the user for whom the read was made, since that is where its memories are.
func receiptPage(v *visit) (any, error) {
	found, err := call(v, v.service.Receipt, schemas.IDRequest{Caller: v.Lens, ID: v.Param("id")})
	if err != nil {
		return nil, err
	}
	page, reader := receipt{Receipt: found}, v.Lens
	reader.User = found.User
	for _, one := range found.Shown {
		item := shown{Shown: one}
		if one.Kind == schemas.FactKind || one.Kind == schemas.RuleKind {
			switch today, err := call(v, v.service.Fact, schemas.IDRequest{Caller: reader, ID: one.ID}); {
			case err == nil:
				item.Status = today.Status
			case schemas.CodeOf(err) != schemas.NotFound:
				return nil, err
			}
		}
		page.Items = append(page.Items, item)
	}
	return page, nil
}
