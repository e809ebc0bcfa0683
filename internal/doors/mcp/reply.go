package mcp

import (
	"fmt"
	"strings"
	"time"

	"github.com/lore/lore/schemas"
)

// A reply lands in a model's context, so it holds at most mostItems texts of longestText bytes.
const (
	mostItems   = 20
	longestText = 1500
)

// item is a fact, rule or turn, with only what a model needs.
type item struct {
	ID        string  `json:"id"`
	Kind      string  `json:"kind"`
	Text      string  `json:"text"`
	At        string  `json:"at"`
	Subject   string  `json:"subject,omitempty"`
	Attribute string  `json:"attribute,omitempty"`
	Status    string  `json:"status,omitempty"`
	Session   string  `json:"session,omitempty"`
	Role      string  `json:"role,omitempty"`
	Speaker   string  `json:"speaker,omitempty"`
	Score     float64 `json:"score,omitempty"`
}

func fromFact(f schemas.Fact) item {
	return item{
		ID: f.ID, Kind: string(f.Kind), Text: clip(f.Text), At: f.ValidFrom.Format(time.RFC3339),
		Subject: f.Subject, Attribute: f.Attribute, Status: string(f.Status),
	}
}

func clip(text string) string {
	if len(text) <= longestText {
		return text
	}
	return fmt.Sprintf("%s… [%d more bytes]", strings.ToValidUTF8(text[:longestText], ""), len(text)-longestText)
}

// firstFew describes the first mostItems of a list. The result is never nil.
func firstFew[From, To any](list []From, describe func(From) To) []To {
	described := []To{}
	for _, each := range list[:min(len(list), mostItems)] {
		described = append(described, describe(each))
	}
	return described
}

func optionalTime(field, text string) (schemas.Time, error) {
	if text == "" {
		return schemas.Time{}, nil
	}
	at, err := schemas.ParseTime(text)
	if err != nil {
		return at, fmt.Errorf("%s: %w", field, err)
	}
	return at, nil
}
