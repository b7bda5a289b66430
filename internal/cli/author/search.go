package author

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/base/column"
	"github.com/cantrip-cards/cantrip/internal/cli/command"
	"github.com/cantrip-cards/cantrip/internal/query/fields"
	"github.com/cantrip-cards/cantrip/internal/query/search"
)

func searchCommand(p *command.Program) *cobra.Command {
	var show []string
	c := withoutBodyChecks(p).NewPackCommand("search", []string{"QUERY"}, "Find cards by a query, and what uses what",
		`PACK 't:creature power>=3 o:"draw a card" -t:legendary'`+"\n  PACK 'uses:Drone'\n  PACK '' --json",
		func(c *command.PackCommand) error { return runSearch(c, show) })
	c.Long = c.Short + `.

  drone  "royal jelly"  !Drone     in the name; the whole name
  t:creature  o:"draw a card"      type, rules text; o:/^draw \w+/ is a regular expression
  power>=3  pow>tou  mood:angry    any stat, with : = != < <= > >=
  mv<=2  m:{G}{G}  c:rg  kw:flying mana value, cost, colours, keyword
  is:unplayable  has:effect        see also not:, pack:, deck:, extends:, kind:
  uses:Drone  usedby:Queen         what uses a card, and what it uses
  -a  a or b  (a b) or c           not, or, grouping
  order:power direction:desc       the order of the results

An empty query finds all cards.`
	c.Flags().StringSliceVar(&show, "fields", nil, "print only these `fields`, such as name,power")

	// A query may begin with a minus sign, which must not be taken for a flag.
	command.ParseOwnFlags(c.Command)
	exact, run := c.Args, c.RunE
	c.Args, c.RunE = cobra.ArbitraryArgs, func(cmd *cobra.Command, args []string) error {
		args, err := command.ParseFlags(cmd, args)
		if help, _ := cmd.Flags().GetBool("help"); help {
			return cmd.Help()
		}
		if err != nil {
			return cmd.FlagErrorFunc()(cmd, err)
		}
		query := 1
		if p.Release {
			query = 0
		}
		if len(args) == query {
			args = append(args, "")
		}
		if err := exact(cmd, args); len(args) > query+1 && !slices.ContainsFunc(args[query:], command.IsPack) {
			return fmt.Errorf("%w; put the whole query in single quotes", err)
		} else if err != nil {
			return err
		}
		return run(cmd, args)
	}
	return c.Command
}

func runSearch(c *command.PackCommand, show []string) error {
	if err := c.Link(); err != nil {
		return err
	}
	ix := search.New(c.Linked)
	results, problems := ix.Search(c.Rest[0])
	if problems.Err() != nil {
		// Returned as diagnostics, these would give exit status 1, as if the pack were at fault.
		return errors.New(problems.Error())
	} else if problems != nil {
		command.Notef(c.Command, "%v", problems)
	}
	chosen, err := ix.Columns(show)
	if err != nil {
		return fmt.Errorf("--fields: %w", err)
	}
	out := bufio.NewWriter(c.OutOrStdout())
	if c.JSON {
		var line []byte
		for _, r := range results {
			line = append(ix.AppendJSON(line[:0], r, chosen), '\n')
			_, _ = out.Write(line)
		}
		return out.Flush()
	}
	var table strings.Builder
	for _, r := range results {
		_, _ = fmt.Fprintln(&table, strings.Join(resultCells(ix.Table, r, chosen), "\t"))
	}
	_, _ = out.WriteString(column.Align(table.String()))
	if err := out.Flush(); err != nil {
		return err
	}
	command.Notef(c.Command, "%s", command.Count(len(results), "result", "results"))
	return nil
}

// resultCells returns a result's links if it has any, or else the chosen fields,
// or else what is printed on the card.
func resultCells(t *fields.CardTable, r search.Result, chosen []*fields.Column) (cells []string) {
	cell := func(c *fields.Column, width int) string {
		if c == nil {
			return ""
		}
		return oneLine(c.Of(r.Card).String(), width)
	}
	switch {
	case chosen != nil && r.Def != nil:
		for _, c := range chosen {
			cells = append(cells, cell(c, 200))
		}
		return cells
	case r.Def == nil || r.Links != nil:
		var places []string
		for _, l := range r.Links {
			places = append(places, fmt.Sprintf("%s at %s", l.Key, l.At))
		}
		return []string{oneLine(r.ID(), 200), r.Kind(), strings.Join(places, ", ")}
	}
	var stats []string
	for _, c := range t.Columns {
		if c.Stat == nil || c.Key == "cost" || c.Key == "mana_value" || c.Key == "type" || c.Kind == fields.Text {
			continue
		}
		if v := c.Of(r.Card); v.Kind != fields.None && !v.Default {
			stats = append(stats, c.Key+" "+v.String())
		}
	}
	return []string{
		oneLine(r.Def.Name, 200), cell(t.Column("cost"), 16), cell(t.Column("type"), 32),
		oneLine(strings.Join(stats, ", "), 32), cell(t.Column("text"), 60),
	}
}

// oneLine makes text fit a cell of a terminal's table.
func oneLine(text string, width int) string {
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' || r >= 0x7f && r <= 0x9f }), " ")
	if column.Width(text) > width {
		return column.Cut(text, width-1) + "…"
	}
	return text
}
