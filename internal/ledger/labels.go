package ledger

import (
	"encoding/json"

	"github.com/lore/lore/internal/item"
)

// Labels interns the labels of one memory, so that each is parsed once and numbered. The zero value is empty.
type Labels struct {
	All   []*item.Label
	known map[[2]string]*item.Label
}

// publicScope is the stored form of a scope that hides nothing and says nothing.
const publicScope = `{"audience":["space"]}`

// labelled receives a row's author and scope.
type labelled [2]string

func (l *Ledger) intern(labels *Labels, row labelled) (*item.Label, error) {
	if label := labels.known[row]; label != nil {
		return label, nil
	}
	label := &item.Label{Author: row[0], Key: l.Token("label", row[0], row[1]), Number: int32(len(labels.All))}
	if err := json.Unmarshal([]byte(row[1]), &label.Scope); err != nil {
		return nil, err
	}
	if labels.known == nil {
		labels.known = map[[2]string]*item.Label{}
	}
	labels.known[row], labels.All = label, append(labels.All, label)
	return label, nil
}
