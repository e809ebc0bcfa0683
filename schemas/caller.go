package schemas

import "cmp"

// Caller says for whom a call is made. Every request embeds it.
type Caller struct {
	Space string `json:"space,omitempty" query:"space" doc:"The tenant. An agent's key fixes it; otherwise it defaults to \"default\"."`
	User  string `json:"user,omitempty" query:"user" doc:"Whose memory. A read sees this user's memories and those with no user."`
	Agent string `json:"agent,omitempty" query:"agent" doc:"Who acts. An agent's key fixes it; the admin may name any."`
	// RequestID makes a POST safe to repeat.
	RequestID string `json:"request_id,omitempty" doc:"A repeat with the same id changes nothing and gets the first reply."`
}

// Request is the input of an operation.
type Request interface {
	// From returns the embedded Caller.
	From() Caller
	// Validate checks the request's own fields, not those of its Caller.
	Validate() error
}

// From implements Request.
func (c Caller) From() Caller { return c }

// Validate implements Request for the calls that take nothing but a Caller.
func (Caller) Validate() error { return nil }

// Once gives the call a request id, unless it has one.
func (c *Caller) Once(requestID string) { c.RequestID = cmp.Or(c.RequestID, requestID) }

// CheckCaller checks the ids in a Caller.
func CheckCaller(c Caller) error {
	return cmp.Or(
		CheckOptionalID("space", c.Space),
		CheckOptionalID("user", c.User),
		CheckOptionalID("agent", c.Agent),
		CheckOptionalID("request_id", c.RequestID),
	)
}

// PageRequest asks for one page of a list.
type PageRequest struct {
	Caller
	Limit  int    `json:"limit,omitempty" query:"limit" minimum:"1" maximum:"1000" doc:"Items in the page: 100 by default."`
	Cursor string `json:"cursor,omitempty" query:"cursor" doc:"The previous page's next."`
}

// Validate implements Request.
func (r PageRequest) Validate() error {
	return cmp.Or(CheckRange("limit", r.Size(), 1, MaxLimit), CheckOptionalID("cursor", r.Cursor))
}

// Size is the limit, or its default.
func (r PageRequest) Size() int { return cmp.Or(r.Limit, DefaultPage) }

// Paged is part of each reply that is one page of a list.
type Paged struct {
	Next *string `json:"next" doc:"The cursor of the next page, or null after the last."`
}

// IDRequest names one thing by the id in the route.
type IDRequest struct {
	Caller
	ID string `json:"id,omitempty" path:"id"`
}

// Validate implements Request.
func (r IDRequest) Validate() error { return CheckID("id", r.ID) }

// Outage is part of each reply that an index can leave incomplete.
type Outage struct {
	Degraded []string `json:"degraded,omitempty" doc:"The parts that could not be used: vectors, graph or embedder. Nothing is lost, and they catch up."`
}

// Done is the reply of a call that has nothing to report.
type Done struct{}
