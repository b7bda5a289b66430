package dap

import (
	"path/filepath"
	"slices"

	"github.com/google/go-dap"

	"github.com/cantrip-cards/cantrip/internal/playtest/debugger"
)

// earlyBreakpoints are those of one file, and the id of the first.
type earlyBreakpoints struct {
	args    dap.SetBreakpointsArguments
	firstID int
}

func (s *server) setBreakpoints(args dap.SetBreakpointsArguments) dap.ResponseMessage {
	if args.Breakpoints == nil {
		for _, line := range args.Lines {
			args.Breakpoints = append(args.Breakpoints, dap.SourceBreakpoint{Line: line})
		}
	}
	firstID := s.lastBreakpointID + 1
	s.lastBreakpointID += len(args.Breakpoints)
	if s.debugger == nil {
		s.early = slices.DeleteFunc(s.early, func(e earlyBreakpoints) bool {
			return e.args.Source.Path == args.Source.Path && e.args.Source.SourceReference == args.Source.SourceReference
		})
		s.early = append(s.early, earlyBreakpoints{args, firstID})
	}
	return &dap.SetBreakpointsResponse{Body: dap.SetBreakpointsResponseBody{Breakpoints: s.placeBreakpoints(args, firstID)}}
}

func (s *server) placeEarlyBreakpoints() {
	for _, early := range s.early {
		for _, b := range s.placeBreakpoints(early.args, early.firstID) {
			s.queue("breakpoint", &dap.BreakpointEvent{Body: dap.BreakpointEventBody{Reason: "changed", Breakpoint: b}})
		}
	}
	s.early = nil
}

func (s *server) placeBreakpoints(args dap.SetBreakpointsArguments, firstID int) []dap.Breakpoint {
	file := s.fileOf(args.Source)
	results := make([]dap.Breakpoint, len(args.Breakpoints))
	var wanted []*debugger.Breakpoint
	for i, b := range args.Breakpoints {
		results[i] = dap.Breakpoint{Id: firstID + i, Line: b.Line}
		at, exists := s.restOfLine(file, b.Line, b.Column)
		switch {
		case s.debugger == nil:
			results[i].Message = "the pack has not been loaded yet"
		case s.launched.NoDebug:
			results[i].Message = "this run is without debugging"
		case file == nil:
			results[i].Message = "this file is no part of the packs that were launched"
		case b.HitCondition != "" || b.LogMessage != "":
			results[i].Message = "hit counts and log messages are not supported; use a condition"
		case !exists:
			results[i].Message = "the file had no such line at the launch"
		default:
			wanted = append(wanted, &debugger.Breakpoint{ID: firstID + i, At: at, Exact: b.Column != 0, Condition: b.Condition})
		}
	}
	if file != nil {
		s.debugger.SetBreakpoints(file, wanted)
		if path := localPath(args.Source); filepath.IsAbs(path) {
			s.editorPaths[file] = path
		}
	}
	for _, b := range wanted {
		result := &results[b.ID-firstID]
		if b.Err != nil {
			result.Message = b.Err.Error()
			continue
		}
		line, column := s.position(b.At)
		result.Verified, result.Line, result.Source = true, line, &args.Source
		if b.Exact {
			result.Column = column
		}
	}
	return results
}
