package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// ParseOwnFlags leaves a command's flags for it to parse with [ParseFlags]. Cobra would then no
// longer complete their values, so this does.
func ParseOwnFlags(cmd *cobra.Command) {
	cmd.DisableFlagParsing = true
	others := cmd.ValidArgsFunction
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			name, isFlag := strings.CutPrefix(args[len(args)-1], "--")
			if values, ok := cmd.GetFlagCompletionFunc(name); ok && isFlag {
				return values(cmd, nil, typed)
			}
		}
		err := cmd.Flags().Parse(args)
		if others == nil || err != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return others(cmd, cmd.Flags().Args(), typed)
	}
}

// ParseFlags parses the flags of a command that was given to [ParseOwnFlags], and returns the other
// arguments. One that begins with a single minus sign, such as -t:land or -1d4, is no flag.
func ParseFlags(cmd *cobra.Command, args []string) ([]string, error) {
	// A leading space hides the minus sign from the parser.
	args = slices.Clone(args)
	for i, arg := range args {
		if strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--") && arg != "-h" {
			args[i] = " " + arg
		}
	}
	err := cmd.Flags().Parse(args)
	rest := cmd.Flags().Args()
	for i, arg := range rest {
		if strings.HasPrefix(arg, " -") {
			rest[i] = arg[1:]
		}
	}
	return rest, err
}

// Args accepts exactly the named arguments.
func Args(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return fmt.Errorf("%s is missing; usage: %s", names[len(args)], cmd.UseLine())
		case len(args) > len(names):
			return fmt.Errorf("%q is one argument too many; usage: %s", args[len(names)], cmd.UseLine())
		}
		return nil
	}
}
