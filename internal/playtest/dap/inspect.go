package dap

import (
	"errors"
	"fmt"

	"github.com/google/go-dap"

	"github.com/cantrip-cards/cantrip/internal/playtest/debugger"
)

// page returns the part of n items that a request asks for. A count of zero asks for all.
func page(n, start, count int) (from, to int) {
	from = min(max(start, 0), n)
	if count <= 0 {
		return from, n
	}
	return from, from + min(count, n-from)
}

func (s *server) stackTrace(args dap.StackTraceArguments) (dap.ResponseMessage, error) {
	if s.stop == nil {
		return nil, errNotStopped
	}
	body := dap.StackTraceResponseBody{StackFrames: []dap.StackFrame{}, TotalFrames: len(s.frames)}
	from, to := page(len(s.frames), args.StartFrame, args.Levels)
	for i := from; i < to; i++ {
		f := s.frames[i]
		frame := dap.StackFrame{Id: i + 1, Name: f.Name}
		if f.At.File == nil {
			frame.PresentationHint = "label"
		} else {
			frame.Source = s.sourceOf(f.At.File)
			frame.Line, frame.Column = s.position(f.At)
			if !f.IsRunning() {
				frame.PresentationHint = "subtle"
			}
		}
		body.StackFrames = append(body.StackFrames, frame)
	}
	return &dap.StackTraceResponse{Body: body}, nil
}

// frame returns the frame with an id, or for zero the innermost.
func (s *server) frame(id int) (debugger.Frame, error) {
	switch {
	case s.stop == nil:
		return debugger.Frame{}, errNotStopped
	case id < 0 || id > len(s.frames):
		return debugger.Frame{}, fmt.Errorf("there is no frame %d at this stop", id)
	}
	return s.frames[max(id-1, 0)], nil
}

// reference returns the id by which the parts of a variable can be asked for, or zero if it has none.
func (s *server) reference(v debugger.Variable) int {
	if v.Fields == nil && v.Len == 0 {
		return 0
	}
	s.variables = append(s.variables, v)
	return len(s.variables)
}

func (s *server) scopes(args dap.ScopesArguments) (dap.ResponseMessage, error) {
	frame, err := s.frame(args.FrameId)
	if err != nil {
		return nil, err
	}
	var scopes []dap.Scope
	if frame.IsRunning() {
		locals := debugger.Variable{Fields: func() []debugger.Variable { return s.debugger.Locals(frame) }}
		scopes = append(scopes, dap.Scope{Name: "Locals", PresentationHint: "locals", VariablesReference: s.reference(locals)})
	}
	game := s.debugger.Game()
	scopes = append(scopes, dap.Scope{Name: game.Name, VariablesReference: s.reference(game)})
	return &dap.ScopesResponse{Body: dap.ScopesResponseBody{Scopes: scopes}}, nil
}

// maxItems bounds one answer, for an editor that does not ask page by page.
const maxItems = 10_000

func (s *server) variablesOf(args dap.VariablesArguments) (dap.ResponseMessage, error) {
	if s.stop == nil {
		return nil, errNotStopped
	}
	if args.VariablesReference < 1 || args.VariablesReference > len(s.variables) {
		return nil, fmt.Errorf("there is no variable %d at this stop", args.VariablesReference)
	}
	parent := s.variables[args.VariablesReference-1]
	var parts []debugger.Variable
	if parent.Fields != nil && args.Filter != "indexed" {
		parts = parent.Fields()
	}
	from, to := page(parent.Len, args.Start, args.Count)
	for i := from; i < to && args.Filter != "named"; i++ {
		if i == from+maxItems {
			parts = append(parts, debugger.Variable{Name: "...", Value: fmt.Sprintf("and %d more", to-i)})
			break
		}
		parts = append(parts, parent.Item(i))
	}
	list := make([]dap.Variable, len(parts))
	for i, v := range parts {
		list[i] = dap.Variable{Name: v.Name, Value: v.Value, Type: v.Type, VariablesReference: s.reference(v), IndexedVariables: v.Len}
	}
	return &dap.VariablesResponse{Body: dap.VariablesResponseBody{Variables: list}}, nil
}

func (s *server) evaluate(args dap.EvaluateArguments) (dap.ResponseMessage, error) {
	frame, err := s.frame(args.FrameId)
	if err != nil {
		return nil, err
	}
	v, err := s.debugger.Evaluate(args.Expression, frame)
	if err != nil {
		return nil, err
	}
	return &dap.EvaluateResponse{Body: dap.EvaluateResponseBody{Result: v.Value, Type: v.Type, VariablesReference: s.reference(v), IndexedVariables: v.Len}}, nil
}

func (s *server) exceptionInfo() (dap.ResponseMessage, error) {
	body := dap.ExceptionInfoResponseBody{BreakMode: "always"}
	switch {
	case s.stop == nil:
		return nil, errNotStopped
	case s.stop.Reason == debugger.AtFault:
		body.ExceptionId, body.Description = string(s.stop.Fault.Kind)+" fault", s.stop.Fault.Message
	case s.stop.Reason == debugger.AtFailure:
		body.ExceptionId, body.Description = failureFilter, s.stop.Text
	default:
		return nil, errors.New("the game is not stopped at a fault")
	}
	return &dap.ExceptionInfoResponse{Body: body}, nil
}
