package schemas

// The limits of one call. Past them it is refused whole.
const (
	MaxRequestBytes = 16 << 20
	MaxIDBytes      = 256
	MaxTurnBytes    = 1 << 20
	MaxTurns        = 1000
	MaxFactBytes    = 16 << 10
	MaxFacts        = 1000
	MaxQueryBytes   = 64 << 10
	// MaxTranscriptTurns takes the place of MaxTurns for a transcript, which cannot be sent in parts.
	MaxTranscriptTurns = 10_000
	// MaxJSONValues bounds what a body can grow to when it is decoded, since two bytes of JSON can make a whole struct.
	MaxJSONValues = 500_000
	// MaxPayloadBytes bounds a request or reply that Temporal carries. Its own limit is 2 MiB.
	MaxPayloadBytes = 2<<20 - 64<<10
	// MaxNames bounds each short list: an audience, conditions, teams, and the facts that one fact replaces.
	MaxNames = 64
	// MaxLimit bounds the hits of a recall and the items of a page.
	MaxLimit = 1000
	MaxHops  = 4
	// MaxPageBytes ends the hits of a recall, and a page of turns or receipts, once their text has reached it.
	MaxPageBytes = 16 << 20
)

// What a call gets when it does not say.
const (
	DefaultSpace    = "default"
	DefaultPriority = 50
	DefaultHits     = 10
	DefaultPage     = 100
)
