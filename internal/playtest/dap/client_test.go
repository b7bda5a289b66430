package dap

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-dap"

	"github.com/cantrip-cards/cantrip/internal/pack/check"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

type object = map[string]any

const (
	hive    = "testdata/hive"
	cards   = hive + "/cards.json"
	helpers = hive + "/lib/math.go"
)

func openPacks(names []string) (*link.Linked, link.Diagnostics, error) { return check.Open(names...) }

// A client drives a server as an editor does.
type client struct {
	*testing.T
	requests io.Writer
	messages chan dap.Message
	seq      int
	// events are those that have not been waited for.
	events []dap.Message
	output string
	// exitCode is -1 until the game ends.
	exitCode int
}

func connect(t *testing.T) *client {
	serverIn, requests := io.Pipe()
	responses, serverOut := io.Pipe()
	c := &client{T: t, requests: requests, messages: make(chan dap.Message, 1<<16), exitCode: -1}
	served := make(chan error)
	go func() {
		err := Serve(t.Context(), openPacks, serverIn, serverOut)
		_ = serverOut.Close()
		served <- err
	}()
	go func() {
		defer close(c.messages)
		for reader := bufio.NewReader(responses); ; {
			message, err := dap.ReadProtocolMessage(reader)
			if err != nil {
				return
			}
			c.messages <- message
		}
	}()
	t.Cleanup(func() {
		_ = requests.Close()
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	c.must("initialize", object{"adapterID": "cantrip"})
	return c
}

// launch starts a scenario of the hive, and leaves the configuration open.
func launch(t *testing.T, scenario string) *client {
	c := connect(t)
	c.must("launch", object{"pack": hive, "scenario": scenario})
	return c
}

func (c *client) receive() dap.Message {
	c.Helper()
	message, ok := <-c.messages
	if !ok {
		c.Fatal("the server has closed the connection")
	}
	switch m := message.(type) {
	case *dap.OutputEvent:
		c.output += m.Body.Output
	case *dap.ExitedEvent:
		c.exitCode = m.Body.ExitCode
	}
	return message
}

func (c *client) request(command string, arguments any) dap.ResponseMessage {
	c.Helper()
	c.seq++
	data, _ := json.Marshal(object{"seq": c.seq, "type": "request", "command": command, "arguments": arguments})
	if err := dap.WriteBaseMessage(c.requests, data); err != nil {
		c.Fatal(err)
	}
	for {
		message := c.receive()
		if response, ok := message.(dap.ResponseMessage); ok && response.GetResponse().RequestSeq == c.seq {
			return response
		}
		c.events = append(c.events, message)
	}
}

func (c *client) must(command string, arguments any) dap.ResponseMessage {
	c.Helper()
	response := c.request(command, arguments)
	if !response.GetResponse().Success {
		c.Fatalf("%s failed: %s", command, response.GetResponse().Message)
	}
	return response
}

func (c *client) refuses(command string, arguments any, want string) {
	c.Helper()
	if r := c.request(command, arguments).GetResponse(); r.Success || !strings.Contains(r.Message, want) {
		c.Errorf("%s %v: success is %v with %q, want a failure with %q", command, arguments, r.Success, r.Message, want)
	}
}

// stopped waits for the game to stop, and returns why, or "end".
func (c *client) stopped() string {
	c.Helper()
	for {
		if len(c.events) == 0 {
			c.events = append(c.events, c.receive())
		}
		event := c.events[0]
		c.events = c.events[1:]
		switch e := event.(type) {
		case *dap.StoppedEvent:
			return e.Body.Reason
		case *dap.TerminatedEvent:
			return "end"
		}
	}
}

// move makes a request that runs the game, and checks why and where that stops: on the first line of a
// file that has some text, or with no file at the end.
func (c *client) move(command, reason, file, text string) {
	c.Helper()
	c.must(command, object{"threadId": gameThread})
	if got := c.stopped(); got != reason {
		c.Fatalf("%s stopped for %q, want %q; the output is\n%s", command, got, reason, c.output)
	}
	if file == "" {
		return
	}
	want, _ := filepath.Abs(file)
	if top := c.stack()[0]; top.Source.Path != want || top.Line != c.line(file, text) {
		c.Fatalf("%s stopped at %s:%d, want %s:%d", command, top.Source.Path, top.Line, want, c.line(file, text))
	}
}

// finish plays to the end, which must be a pass.
func (c *client) finish() {
	c.Helper()
	c.move("continue", "end", "", "")
	if c.exitCode != 0 {
		c.Errorf("the exit code is %d, and the output\n%s", c.exitCode, c.output)
	}
}

// line returns the number of the first line that has some text.
func (c *client) line(file, text string) int {
	c.Helper()
	data, err := os.ReadFile(file)
	before, _, found := strings.Cut(string(data), text)
	if err != nil || !found {
		c.Fatalf("%s has no %q: %v", file, text, err)
	}
	return 1 + strings.Count(before, "\n")
}

func (c *client) setBreakpoints(file string, list ...dap.SourceBreakpoint) []dap.Breakpoint {
	c.Helper()
	path, _ := filepath.Abs(file)
	return c.must("setBreakpoints", dap.SetBreakpointsArguments{Source: dap.Source{Path: path}, Breakpoints: list}).(*dap.SetBreakpointsResponse).Body.Breakpoints
}

// breakAt makes a line the only breakpoint of its file.
func (c *client) breakAt(file, text, condition string) {
	c.Helper()
	if b := c.setBreakpoints(file, dap.SourceBreakpoint{Line: c.line(file, text), Condition: condition})[0]; !b.Verified {
		c.Fatalf("the breakpoint at %q is not verified: %s", text, b.Message)
	}
}

func (c *client) stack() []dap.StackFrame {
	c.Helper()
	return c.must("stackTrace", object{"threadId": gameThread}).(*dap.StackTraceResponse).Body.StackFrames
}

func (c *client) wantStack(want ...string) {
	c.Helper()
	var got []string
	for _, f := range c.stack() {
		if f.Source != nil {
			f.Name += fmt.Sprintf(" @%s:%d", f.Source.Name, f.Line)
		}
		got = append(got, f.Name)
	}
	if !slices.Equal(got, want) {
		c.Errorf("the stack is\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func (c *client) variables(reference int) []dap.Variable {
	c.Helper()
	return c.must("variables", object{"variablesReference": reference}).(*dap.VariablesResponse).Body.Variables
}

func (c *client) scopes(frame int) []dap.Scope {
	c.Helper()
	return c.must("scopes", object{"frameId": c.stack()[frame].Id}).(*dap.ScopesResponse).Body.Scopes
}

func (c *client) wantLocals(frame int, want string) {
	c.Helper()
	var names []string
	for _, v := range c.variables(c.scopes(frame)[0].VariablesReference) {
		names = append(names, v.Name)
	}
	if got := strings.Join(names, " "); got != want {
		c.Errorf("the locals are %q, want %q", got, want)
	}
}

// wantVariable opens a path such as Locals/self/power in the top frame.
func (c *client) wantVariable(path, want string) {
	c.Helper()
	var list []dap.Variable
	for _, scope := range c.scopes(0) {
		list = append(list, dap.Variable{Name: scope.Name, VariablesReference: scope.VariablesReference})
	}
	var v dap.Variable
	for name := range strings.SplitSeq(path, "/") {
		if v.Name != "" {
			list = c.variables(v.VariablesReference)
		}
		i := slices.IndexFunc(list, func(v dap.Variable) bool { return v.Name == name })
		if i < 0 {
			c.Fatalf("%s: there is no %s among %v", path, name, list)
		}
		v = list[i]
	}
	if v.Value != want {
		c.Errorf("%s is %s, want %s", path, v.Value, want)
	}
}

func (c *client) wantValue(frame int, expression, want string) {
	c.Helper()
	response := c.must("evaluate", object{"expression": expression, "frameId": c.stack()[frame].Id, "context": "watch"})
	if got := response.(*dap.EvaluateResponse).Body.Result; got != want {
		c.Errorf("%s is %s, want %s", expression, got, want)
	}
}
