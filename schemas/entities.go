package schemas

import "cmp"

// EntitiesRequest asks for the graph of current facts: all of it, or what lies near a name.
type EntitiesRequest struct {
	Caller
	Name string `json:"name,omitempty" query:"name"`
	Hops int    `json:"hops,omitempty" query:"hops" minimum:"1" maximum:"4" doc:"How many links to follow from name: 1 by default."`
}

// Validate implements Request.
func (r EntitiesRequest) Validate() error {
	return cmp.Or(CheckOptionalID("name", r.Name), CheckRange("hops", cmp.Or(r.Hops, 1), 1, MaxHops))
}

// Entity is a person, place, organisation, product or identifier that facts name.
type Entity struct {
	ID      string   `json:"id"`
	Name    string   `json:"name"`
	Kind    string   `json:"kind,omitempty"`
	Aliases []string `json:"aliases,omitempty"`
	Facts   int      `json:"facts" doc:"How many current facts name it."`
}

// Link joins two entities, by their ids, through a fact.
type Link struct {
	From      string `json:"from"`
	To        string `json:"to"`
	Fact      string `json:"fact"`
	Attribute string `json:"attribute,omitempty"`
	ValidFrom Time   `json:"valid_from"`
	ValidTo   Time   `json:"valid_to"`
}

// EntitiesReply is a graph.
type EntitiesReply struct {
	Entities []Entity `json:"entities"`
	Links    []Link   `json:"links"`
	Outage
}
