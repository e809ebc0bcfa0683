package console

import "github.com/lore/lore/schemas"

type health struct {
	*schemas.StatusReply
}

func healthPage(v *visit) (any, error) {
	status, err := call(v, v.service.Status, v.wholeSpace())
	return health{StatusReply: status}, err
}

func retry(v *visit) (string, error) {
	request := v.wholeSpace()
	request.RequestID = v.Lens.RequestID
	_, err := call(v, v.service.Retry, request)
	return v.To("health", "done", "retried"), err
}
