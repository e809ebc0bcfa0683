// Package demo plays a short story through lore's workflows, as an orchestrator would. Every answer that it prints is lore's.
package demo

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/lore/lore/schemas"
	"github.com/lore/lore/starter"
)

const question = "When is the opening day?"

// Play tells the story in a new space, and returns the name of that space.
func Play(ctx context.Context, lore *starter.Client, out io.Writer) (space string, err error) {
	s := &story{ctx: ctx, lore: lore, out: out, space: "demo-" + strings.ToLower(rand.Text()[:4])}
	s.tell("Three agents help Ines open a bakery: a planner, a buyer and a publicist.")
	s.hear("planner", "2026-03-02", "The opening day is 3 May. Our flour supplier is Holm Mill.")
	s.hear("buyer", "2026-03-04", "Tove Holm runs Holm Mill. The oven budget is 9,000 euros.")
	s.ask("publicist", "")

	s.tell("\nThe permit is late, and only the buyer hears of it.")
	s.hear("buyer", "2026-03-20", "The opening day is now 14 June.")

	s.tell("\nThe publicist was shown the old date, so its next prompt corrects it, unasked.")
	s.prompt("publicist")

	s.tell("\nEvery agent gets the current answer, and can ask what held before.")
	s.ask("planner", "")
	s.ask("planner", "2026-03-10")
	return s.space, s.err
}

// story does nothing more after its first error.
type story struct {
	ctx   context.Context
	lore  *starter.Client
	out   io.Writer
	space string
	err   error
}

func (s *story) tell(format string, args ...any) {
	if s.err == nil {
		_, s.err = fmt.Fprintf(s.out, format+"\n", args...)
	}
}

func (s *story) step(do func() error) {
	if s.err == nil {
		s.err = errors.Join(do(), s.err)
	}
}

func (s *story) as(agent string) schemas.Caller { return schemas.Caller{Space: s.space, Agent: agent} }

func (s *story) hear(agent, day, text string) {
	s.step(func() error {
		at, err := schemas.ParseTime(day)
		if err != nil {
			return err
		}
		s.tell("  %s  Ines tells the %s: %s", day, agent, text)
		_, err = s.lore.Remember(s.ctx, schemas.RememberRequest{
			Caller: s.as(agent), Session: agent + "-chat", Wait: schemas.WaitFacts,
			Turns: []schemas.NewTurn{{Role: schemas.UserRole, Name: "Ines", Text: text, At: at}},
		})
		return err
	})
}

// ask recalls the one best fact, at present or as of a day.
func (s *story) ask(agent, day string) {
	s.step(func() (err error) {
		request, when := schemas.RecallRequest{Query: question, Kinds: []schemas.Kind{schemas.FactKind}, Limit: 1}, ""
		if request.Caller = s.as(agent); day != "" {
			when = ", as of " + day
			if request.AsOf, err = schemas.ParseTime(day); err != nil {
				return err
			}
		}
		found, err := s.lore.Recall(s.ctx, request)
		if err != nil {
			return err
		}
		s.tell("  The %s asks%s: %s", agent, when, question)
		for _, hit := range found.Hits {
			held := "since " + hit.ValidFrom.Format(time.DateOnly)
			if !hit.ValidTo.IsZero() {
				held = hit.ValidFrom.Format(time.DateOnly) + " to " + hit.ValidTo.Format(time.DateOnly)
			}
			s.tell("    → %s  (%s, heard by the %s)", hit.Text, held, hit.Author)
		}
		return nil
	})
}

func (s *story) prompt(agent string) {
	s.step(func() error {
		prompt, err := s.lore.Context(s.ctx, schemas.ContextRequest{Reading: schemas.Reading{Caller: s.as(agent)}, Budget: 300})
		if err != nil {
			return err
		}
		for line := range strings.Lines(prompt.Stable + prompt.Fresh) {
			s.tell("    %s", strings.TrimSuffix(line, "\n"))
		}
		return nil
	})
}
