package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lore/lore/schemas"
)

func forgetCommand() *cobra.Command {
	var yes, dryRun bool
	cmd := clientCommand(&cobra.Command{
		Use:   "forget (facts ID... | session ID | user ID | space NAME)",
		Short: "Erase memories for good",
		Long:  "Erase memories from every store. It shows what would go and asks first.",
		Example: `  lore forget session support-41 --user ana
  lore forget user ana --yes`,
		Args:      cobra.MinimumNArgs(1),
		ValidArgs: []string{schemas.ForgetFacts, schemas.ForgetSession, schemas.ForgetUser, schemas.ForgetSpace},
	}, func(c *call) error {
		request, err := forgetRequest(c.caller, c.args[0], c.args[1:])
		if err != nil {
			return err
		}
		request.DryRun = dryRun
		if !yes && !dryRun {
			if err := confirmForget(c, request); err != nil {
				return err
			}
		}
		return ask(c, c.lore.Forget, request, func(out io.Writer, reply schemas.ForgetReply) { describeForget(out, request, reply) })
	})
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "only count what would go")
	return cmd
}

func forgetRequest(caller schemas.Caller, what string, ids []string) (schemas.ForgetRequest, error) {
	request := schemas.ForgetRequest{Caller: caller, What: what}
	target := map[string]*string{schemas.ForgetSession: &request.Session, schemas.ForgetUser: &request.User, schemas.ForgetSpace: &request.Space}[what]
	switch {
	case target == nil:
		request.Facts = ids
	case len(ids) > 1:
		return request, fmt.Errorf("forget one %s at a time", what)
	case len(ids) == 1 && *target != "" && *target != ids[0]:
		return request, fmt.Errorf("the %s is given as both %q and %q", what, ids[0], *target)
	case len(ids) == 1:
		*target = ids[0]
	}
	return request, request.Validate()
}

// confirmForget shows what would go, and fails unless the answer is yes.
func confirmForget(c *call, request schemas.ForgetRequest) error {
	const mostShown = 20
	request.DryRun = true
	counts, err := c.lore.Forget(c.ctx, request)
	if err != nil {
		return err
	}
	var facts []schemas.Fact
	for _, id := range request.Facts[:min(len(request.Facts), mostShown)] {
		fact, err := c.lore.Fact(c.ctx, schemas.IDRequest{Caller: c.caller, ID: id})
		if err != nil {
			return err
		}
		facts = append(facts, fact.Fact)
	}
	err = tabulate(c.cmd.ErrOrStderr(), func(out io.Writer) {
		if len(facts) > 0 {
			listFacts(out, facts...)
		}
		describeForget(out, request, counts)
		fmt.Fprint(out, "This cannot be undone. Forget? [y/N] ")
	})
	if err != nil {
		return err
	}
	answer, _ := bufio.NewReader(c.stdin()).ReadString('\n') // No answer is a no.
	if answer = strings.ToLower(strings.TrimSpace(answer)); answer != "y" && answer != "yes" {
		return cmp.Or(c.ctx.Err(), errors.New("nothing was forgotten: answer y, or give --yes"))
	}
	return nil
}

func describeForget(out io.Writer, request schemas.ForgetRequest, reply schemas.ForgetReply) {
	verb, turns := "Forgot", count(reply.Turns, "turn")
	if request.DryRun {
		verb = "Would forget"
	}
	if request.What == schemas.ForgetFacts {
		turns = "the words that said so in " + turns
	}
	fmt.Fprintf(out, "%s %s and %s", verb, count(reply.Facts, "fact"), turns)
	for _, place := range [][2]string{{"session", request.Session}, {"user", request.User}, {"space", request.Space}} {
		if place[1] != "" {
			fmt.Fprintf(out, ", %s %q", place[0], place[1])
		}
	}
	fmt.Fprintln(out, ".")
}
