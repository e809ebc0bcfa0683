package schemas

// Receipt is the record of one read.
type Receipt struct {
	ID        string  `json:"id"`
	Operation string  `json:"operation"`
	Agent     string  `json:"agent"`
	User      string  `json:"user"`
	Session   string  `json:"session,omitempty"`
	Query     string  `json:"query"`
	At        Time    `json:"at"`
	Shown     []Shown `json:"shown" doc:"As shown then, less what was forgotten since."`
}

// Shown is one memory that a read showed.
type Shown struct {
	Kind    Kind    `json:"kind"`
	ID      string  `json:"id"`
	Session string  `json:"session,omitempty"`
	Text    string  `json:"text"`
	Why     string  `json:"why"`
	Score   float64 `json:"score,omitempty"`
	History bool    `json:"history,omitempty" doc:"The read gave as_of or known_at, so it asked how things once stood."`
}

// ReceiptsRequest lists receipts. An agent gets its own; the admin gets everybody's, or those of the agent that it names.
// With a user, only the reads made for that user are listed.
type ReceiptsRequest struct {
	PageRequest
	Since Time `json:"since,omitzero" query:"since"`
	Until Time `json:"until,omitzero" query:"until"`
}

// ReceiptsReply is a page of receipts, newest first.
type ReceiptsReply struct {
	Receipts []Receipt `json:"receipts"`
	Paged
}

// Showing says that an agent was shown a fact, or a turn that states it.
type Showing struct {
	Agent   string `json:"agent"`
	User    string `json:"user"`
	Session string `json:"session,omitempty"`
	At      Time   `json:"at" doc:"The latest time."`
	Receipt string `json:"receipt" doc:"The latest receipt, which may have expired."`
}

// ReadersReply says who was shown a fact, latest first. An agent learns only of itself.
type ReadersReply struct {
	Readers []Showing `json:"readers"`
}

// Act is one administrative act.
type Act struct {
	ID     string `json:"id"`
	At     Time   `json:"at"`
	Agent  string `json:"agent" doc:"Empty for the admin."`
	Action string `json:"action"`
	Detail string `json:"detail" doc:"Ids and counts, never remembered text."`
}

// ActsReply is a page of the audit log, newest first.
type ActsReply struct {
	Acts []Act `json:"acts"`
	Paged
}
