package importer

import (
	"context"
	"slices"

	"github.com/lore/lore/internal/client"
	"github.com/lore/lore/schemas"
)

// openingTurns is how much of two conversations is compared.
const openingTurns = 20

// sessionNames names the sessions of a file's conversations that have no id.
//
// The first conversation to arrive gets the file's name, and keeps it however it grows or is edited, as long as half
// of its opening stays. Any other, in this file or in another of the same name, gets a suffix made from its first exchange.
type sessionNames struct {
	// holder is the ids in the opening of the conversation that has the plain name, in the memory of user.
	holder []string
	user   string
	// last is the conversation that was named last, whose later batches follow its first.
	last     int64
	lastName string
}

func (n *sessionNames) choose(ctx context.Context, lore *client.Client, file string, conversation int64, batch schemas.RememberRequest) (string, error) {
	if n.lastName != "" && n.last == conversation {
		return n.lastName, nil
	}
	ids := spoken(batch.Turns)
	if len(n.holder) == 0 || n.user != batch.User {
		stored, err := lore.Turns(ctx, schemas.SessionPageRequest{PageRequest: schemas.PageRequest{Caller: batch.Caller, Limit: openingTurns}, Session: file})
		if err != nil {
			return "", err
		}
		opening := batch.Turns[:min(len(batch.Turns), openingTurns)]
		if len(stored.Turns) > 0 {
			opening = nil
			for _, turn := range stored.Turns {
				opening = append(opening, schemas.NewTurn{ID: turn.ID, Role: turn.Role})
			}
		}
		n.holder, n.user = spoken(opening), batch.User
	}
	shared := 0
	for _, id := range n.holder {
		if slices.Contains(ids, id) {
			shared++
		}
	}
	n.last, n.lastName = conversation, file
	if 2*shared < min(len(n.holder), len(ids)) {
		n.lastName = shorten(file+"#"+digest(ids[:min(len(ids), 2)]...)[:12], schemas.MaxIDBytes)
	}
	return n.lastName, nil
}

// spoken returns the ids of all but the system turns, which unrelated conversations share.
func spoken(turns []schemas.NewTurn) []string {
	var ids []string
	for _, turn := range turns {
		if turn.Role != schemas.SystemRole {
			ids = append(ids, turn.ID)
		}
	}
	return ids
}
