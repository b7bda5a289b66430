package command

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"
)

// Notef writes a line to standard error.
func Notef(cmd *cobra.Command, format string, args ...any) {
	_, _ = fmt.Fprintf(cmd.ErrOrStderr(), format+"\n", args...)
}

// An Output prints a command's results, as text or as JSON.
type Output struct {
	JSON bool
	cmd  *cobra.Command
}

// NewOutput gives a command the --json flag.
func NewOutput(cmd *cobra.Command) *Output {
	o := &Output{cmd: cmd}
	cmd.Flags().BoolVar(&o.JSON, "json", false, "print one JSON object a line, and nothing else")
	return o
}

// Result prints a value with --json, and otherwise a line of text.
func (o *Output) Result(value any, format string, args ...any) {
	if !o.JSON {
		o.Linef(format, args...)
		return
	}
	encoder := json.NewEncoder(o.cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
}

// Linef prints a line of text, which goes to standard error with --json.
func (o *Output) Linef(format string, args ...any) {
	w := o.cmd.OutOrStdout()
	if o.JSON {
		w = o.cmd.ErrOrStderr()
	}
	_, _ = fmt.Fprintf(w, format+"\n", args...)
}

// Written is the result for a file that a command wrote.
type Written struct {
	File string `json:"file"`
}

// Count returns "1 card" or "2 cards".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}
