package schemas

// Backlog counts the turns and stated facts whose background work is unfinished.
type Backlog struct {
	Pending int `json:"pending"`
	Failed  int `json:"failed"`
}

// StatusReply is the health of the server and of one space.
type StatusReply struct {
	Version string `json:"version"`
	Space   string `json:"space"`
	Parts   []Part `json:"parts"`
	Backlog
	Failures   []Failure `json:"failures"`
	Users      int       `json:"users"`
	Turns      int       `json:"turns"`
	Statements int       `json:"statements"`
	LLMTokens  Tokens    `json:"llm_tokens"`
	TemporalUI string    `json:"temporal_ui,omitempty" doc:"The URL of the namespace in the Temporal UI, if lore knows it."`
}

// Part is one store, service or model that lore uses.
type Part struct {
	Name    string `json:"name"`
	Backend string `json:"backend"`
	Problem string `json:"problem,omitempty" doc:"Why it cannot be used, if it cannot."`
}

// Failure is background work that one cause holds up.
type Failure struct {
	Step     string `json:"step"`
	Cause    string `json:"cause"`
	Items    int    `json:"items"`
	Retrying bool   `json:"retrying" doc:"Whether lore tries again unaided. Otherwise it waits for a retry or for the night."`
}

// Tokens counts what an LLM has read and written.
type Tokens struct {
	Input  int64 `json:"input"`
	Output int64 `json:"output"`
}

// SpacesReply lists the spaces that have been written to.
type SpacesReply struct {
	Spaces []string `json:"spaces"`
	Paged
}
