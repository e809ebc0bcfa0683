package schemas

import "cmp"

// ExcerptRequest asks for one turn among its neighbours.
type ExcerptRequest struct {
	Caller
	Session string `json:"session" query:"session" required:"true"`
	Turn    string `json:"turn,omitempty" query:"turn" doc:"The turn's id. The session's first by default."`
	Around  int    `json:"around,omitempty" query:"around" minimum:"0" maximum:"1000" doc:"How many turns to add on each side: none by default."`
}

// Validate implements Request.
func (r ExcerptRequest) Validate() error {
	return cmp.Or(CheckID("session", r.Session), CheckOptionalID("turn", r.Turn), CheckRange("around", r.Around, 0, MaxLimit))
}

// ExcerptReply is a stretch of one session.
type ExcerptReply struct {
	Session Session       `json:"session"`
	Turns   []StatingTurn `json:"turns"`
	Earlier string        `json:"earlier,omitempty" doc:"The id of the turn before these, if there is one."`
	Later   string        `json:"later,omitempty" doc:"The id of the turn after these, if there is one."`
}

// StatingTurn is a turn with the facts that it states, whatever their status.
type StatingTurn struct {
	Turn
	Facts []Fact `json:"facts"`
}
