package author

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/cli/command"
	"github.com/cantrip-cards/cantrip/internal/query/explain"
)

func unreadCommand(p *command.Program) *cobra.Command {
	c := p.NewPackCommand("unread", nil, "List the sentences that no phrase reads, the commonest first", "PACK\n  PACK --mod imported --json",
		func(c *command.PackCommand) error {
			if err := c.Link(); err != nil {
				return err
			}
			const shown = 3
			unplayable := map[string]bool{}
			for _, s := range c.Linked.UnreadSentences() {
				names := strings.Join(s.Cards[:min(len(s.Cards), shown)], "; ")
				if len(s.Cards) > shown {
					names += "; ..."
				}
				c.Result(s, "%5d  %s  [%s]", len(s.Cards), explain.Stopped(s.Text, s.Stop), names)
				for _, id := range s.Cards {
					unplayable[id] = true
				}
			}
			if !c.JSON {
				c.Linef("%s unplayable", command.Count(len(unplayable), "card is", "cards are"))
			}
			return nil
		})
	c.TakeModsAsArgs()
	return c.Command
}
