package memory

import (
	"context"
	"errors"

	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/model"
	"github.com/lore/lore/schemas"
)

// chatFor returns the LLM with its tokens counted against a space, or nil if there is none.
func (s *Service) chatFor(space string) model.Chat {
	if s.Chat == nil {
		return nil
	}
	return meteredChat{s.Chat, s.Ledger, space}
}

type meteredChat struct {
	chat   model.Chat
	ledger *ledger.Ledger
	space  string
}

func (m meteredChat) Ask(ctx context.Context, question model.Question, reply any) (model.Usage, error) {
	used, err := m.chat.Ask(ctx, question, reply)
	if used != (model.Usage{}) {
		err = errors.Join(err, m.ledger.AddTokens(ctx, m.space, schemas.Tokens{Input: used.Input, Output: used.Output}))
	}
	return used, err
}
