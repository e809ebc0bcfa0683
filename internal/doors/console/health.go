package console

import "github.com/lore/lore/schemas"

type health struct {
	*schemas.StatusReply
	// Night is nil for all but the admin, and when Temporal does not answer.
	Night *schemas.Nightly
}

func healthPage(v *visit) (any, error) {
	status, err := call(v, v.service.Status, v.wholeSpace())
	page := health{StatusReply: status}
	if err != nil || !v.Holder.IsAdmin() {
		return page, err
	}
	if night, err := call(v, v.service.Nightly, v.wholeSpace()); err == nil { // The list of parts says why not.
		page.Night = night
	}
	return page, nil
}

func retry(v *visit) (string, error) {
	request := v.wholeSpace()
	request.RequestID = v.Lens.RequestID
	_, err := call(v, v.service.Retry, request)
	return v.To("health", "done", "retried"), err
}
