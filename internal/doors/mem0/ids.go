package mem0

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/lore/lore/schemas"
)

// The fields by which mem0 says whose a memory is.
const (
	userField  = "user_id"
	agentField = "agent_id"
	appField   = "app_id"
	runField   = "run_id"
)

var entityFields = []string{userField, agentField, appField, runField}

// mark begins the names of the sessions and stand-in users that this door makes.
const mark = schemas.Mem0Prefix

// ids are those that one add gave. Only the user keeps memories apart: the others are labels to filter by.
type ids struct {
	User  string `json:"user_id,omitempty"`
	Agent string `json:"agent_id,omitempty"`
	App   string `json:"app_id,omitempty"`
	Run   string `json:"run_id,omitempty"`
}

// field returns the id that one of entityFields names.
func (i *ids) field(name string) *string {
	return []*string{&i.User, &i.Agent, &i.App, &i.Run}[slices.Index(entityFields, name)]
}

// owner is the lore user whose memory takes the add. With no user_id it is a stand-in, since lore's memory with no user
// is shown to every user.
func (i ids) owner() string { return cmp.Or(i.User, i.session()) }

// session names the session of the add's turns. The name holds the ids, so the sources of a fact tell them.
func (i ids) session() string { return schemas.Mem0Session(i.Agent, i.App, i.Run) }

// idsOf reverses owner and session. A session that did not come through this door gives no id.
func idsOf(owner, session string) (i ids) {
	if !strings.HasPrefix(owner, mark) {
		i.User = owner
	}
	encoded, ours := strings.CutPrefix(session, mark)
	if values, err := url.ParseQuery(encoded); ours && err == nil {
		i.Agent, i.App, i.Run = values.Get(agentField), values.Get(appField), values.Get(runField)
	}
	return i
}

func (i ids) check() error {
	switch {
	case i == ids{}:
		return schemas.Errorf(schemas.Invalid, "one of %q is required", entityFields)
	case strings.HasPrefix(i.User, mark):
		return schemas.Errorf(schemas.Invalid, "user_id %s cannot begin with %q", schemas.Quote(i.User), mark)
	}
	return cmp.Or(schemas.CheckOptionalID(userField, i.User),
		schemas.CheckSize("the session that agent_id, app_id and run_id name", len(i.session()), schemas.MaxIDBytes, "bytes"))
}
