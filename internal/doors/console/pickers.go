package console

import (
	"cmp"

	"github.com/lore/lore/schemas"
)

// picker offers the values of one part of the lens.
type picker struct {
	// Name is the parameter, and Value is how its present value reads.
	Name, Label, Value, Help string
	// Choices is empty when the key fixes the value.
	Choices []choice
}

type choice struct {
	Label, Detail, Href string
	Chosen              bool
}

const (
	nobody  = "shared"
	noAgent = "admin"
)

// lists names the list that a page belongs to, where that is another page.
var lists = map[string]string{"fact": "facts", "session": "sessions", "receipt": "receipts"}

// Section is the entry of the menu that this page belongs to.
func (v *visit) Section() string { return cmp.Or(lists[v.Page], v.Page) }

// Refocus is the address of this page under another lens. A page about one thing gives way to its list, since the thing
// may not be there for another user or in another space.
func (v *visit) Refocus(name, value string) string {
	page := v.request.URL.Path[len(root):]
	switch list := lists[page]; {
	case name == "space":
		return v.To(cmp.Or(list, page), "space", value, "user", "", "agent", "")
	case name == "user" && list != "":
		return v.To(list, "user", value)
	}
	return v.Here(name, value)
}

func (v *visit) addPickers(spaces []string) error {
	space := picker{Name: "space", Label: "Space", Value: v.Actor.Space, Help: "A space is a tenant. Nothing crosses between spaces."}
	user := picker{Name: "user", Label: "User", Value: cmp.Or(v.Actor.User, nobody), Help: "You see this user's memories, and those that all users share."}
	agent := picker{Name: "agent", Label: "As", Value: cmp.Or(v.Actor.Agent, noAgent), Help: "You see and do only what this agent may."}
	chosen := map[string]string{space.Name: v.Actor.Space, user.Name: v.Actor.User, agent.Name: v.Actor.Agent}
	offer := func(p *picker, value, label, detail string) {
		p.Choices = append(p.Choices, choice{Label: label, Detail: detail, Href: v.Refocus(p.Name, value), Chosen: value == chosen[p.Name]})
	}
	for _, name := range spaces {
		offer(&space, name, name, "")
	}
	if !v.Actor.Bound {
		known, err := call(v, v.service.Users, schemas.PageRequest{Caller: v.Lens, Limit: pageSize})
		if err != nil {
			return err
		}
		offer(&user, "", nobody, "only what belongs to no user")
		for _, one := range known.Users {
			offer(&user, one.ID, one.ID, "")
		}
	}
	if v.Holder.IsAdmin() {
		known, err := call(v, v.service.Agents, schemas.PageRequest{Caller: v.wholeSpace()})
		if err != nil {
			return err
		}
		offer(&agent, "", noAgent, "sees everything")
		for _, one := range known.Agents {
			offer(&agent, one.ID, one.ID, list(append([]string{string(one.Role)}, one.Teams...)))
		}
	}
	v.Pickers = []picker{space, user, agent}
	return nil
}

// OtherUsers are a few users to suggest when a page is empty because none is chosen.
func (v *visit) OtherUsers() []choice {
	const few = 12
	if v.Actor.User != "" || len(v.Pickers) == 0 {
		return nil
	}
	users := v.Pickers[1].Choices[1:]
	return users[:min(len(users), few)]
}
