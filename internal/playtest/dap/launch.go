package dap

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/go-dap"

	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/debugger"
)

// launchArguments are a launch configuration. Editors add keys of their own.
type launchArguments struct {
	Pack     string   `json:"pack"`
	Mods     []string `json:"mods"`
	Scenario string   `json:"scenario"`
	Replay   string   `json:"replay"`
	// Cwd is the folder that relative paths start from, if not the process's.
	Cwd         string `json:"cwd"`
	StopOnEntry bool   `json:"stopOnEntry"`
	NoDebug     bool   `json:"noDebug"`
}

// The kinds of exception.
const (
	faultFilter   = "fault"
	failureFilter = "failure"
)

func (s *server) initialize(client dap.InitializeRequestArguments) dap.ResponseMessage {
	s.client = client
	s.queue("initialized", &dap.InitializedEvent{})
	return &dap.InitializeResponse{Body: dap.Capabilities{
		SupportsConfigurationDoneRequest: true,
		SupportsConditionalBreakpoints:   true,
		SupportsEvaluateForHovers:        true,
		SupportsStepBack:                 true,
		SupportsExceptionInfoRequest:     true,
		SupportsDelayedStackTraceLoading: true,
		SupportsTerminateRequest:         true,
		ExceptionBreakpointFilters: []dap.ExceptionBreakpointsFilter{
			{Filter: faultFilter, Label: "Faults", Description: "Stop where a body faults", Default: true},
			{Filter: failureFilter, Label: "Failed scenarios", Description: "Stop at the end of a scenario that fails, or of a replay that goes another way"},
		},
	}}
}

func (s *server) launch(raw json.RawMessage) error {
	if s.debugger != nil {
		return errors.New("this session has been launched already")
	}
	var args launchArguments
	err := json.Unmarshal(raw, &args)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return fmt.Errorf("%q must be a %s, and is a %s", wrong.Field, wrong.Type, wrong.Value)
	}
	if err != nil || args.Pack == "" {
		return errors.New(`"pack" is missing: give a folder, a zip or the name of a shipped pack`)
	}
	var names []string
	for _, name := range append([]string{args.Pack}, args.Mods...) {
		names = append(names, args.resolve(name))
	}
	linked, problems, err := s.link(names)
	if err == nil {
		err = problems.Err()
	}
	if err != nil {
		return err
	}
	d, err := debugger.New(debugger.Launch{Linked: linked, Scenario: args.Scenario, Replay: args.resolve(args.Replay)})
	if err != nil {
		return err
	}
	s.debugger, s.launched, s.files = d, args, d.Files()
	s.applyFilters()
	s.placeEarlyBreakpoints()
	s.start()
	return nil
}

// resolve makes the path of something that exists absolute, as editors need it. Any other name
// may be a shipped pack's.
func (a launchArguments) resolve(name string) string {
	path := name
	if !filepath.IsAbs(path) {
		path, _ = filepath.Abs(filepath.Join(a.Cwd, name))
	}
	needed := path
	if slices.Contains(source.Shipped(), name) {
		needed = filepath.Join(path, "pack.json")
	}
	if _, err := os.Stat(needed); err != nil || name == "" {
		return name
	}
	return path
}

func (s *server) applyFilters() {
	if s.debugger != nil {
		s.debugger.StopAtFaults = slices.Contains(s.filters, faultFilter) && !s.launched.NoDebug
		s.debugger.StopAtFailure = slices.Contains(s.filters, failureFilter) && !s.launched.NoDebug
	}
}

func (s *server) start() {
	if s.debugger == nil || !s.configured || s.started {
		return
	}
	s.started = true
	if s.launched.StopOnEntry && !s.launched.NoDebug {
		s.debugger.Move(debugger.ToEntry)
	} else {
		s.debugger.Move(debugger.Continue)
	}
}

func (s *server) terminate() {
	if !s.ended {
		s.ended, s.stop = true, nil
		s.queue("terminated", &dap.TerminatedEvent{})
	}
}

func (s *server) closeGame() {
	if s.debugger != nil {
		s.debugger.Close()
	}
}
