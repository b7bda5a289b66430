// Package dap serves package debugger to an editor, by the Debug Adapter Protocol.
//
// One goroutine does all the work. While the game runs, it looks for a request between any two
// statements, so nothing needs a lock. server.go has that loop, launch.go the start and the
// end of a session, breakpoints.go and inspect.go the other requests, and source.go the
// conversion of places.
package dap

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/google/go-dap"

	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/playtest/debugger"
)

// A Linker reads and checks a game and its mods.
type Linker func(names []string) (*link.Linked, link.Diagnostics, error)

// gameThread is the id of the only thread.
const gameThread = 1

type server struct {
	link Linker
	out  io.Writer
	// writeErr is the first failure to write, which ends the session.
	writeErr error
	seq      int
	client   dap.InitializeRequestArguments
	// afterResponse has the events that follow from the request in hand.
	afterResponse []dap.EventMessage

	// debugger is nil until the launch.
	debugger *debugger.Debugger
	launched launchArguments
	files    []*diag.File
	// editorPaths has the path by which the editor knows a file, if it has set breakpoints there.
	editorPaths map[*diag.File]string
	// The game starts once it is launched and configured.
	configured, started, ended, disconnected bool
	// filters has the kinds of exception to stop at.
	filters []string
	// early has the breakpoints that were set before the launch.
	early            []earlyBreakpoints
	lastBreakpointID int

	// stop is nil unless the game is stopped. The ids of frames and variables count from 1 at each stop.
	stop      *debugger.Stop
	frames    []debugger.Frame
	variables []debugger.Variable
}

// Serve runs one session, until the editor disconnects or closes in. In the second case, a motion
// that is under way is finished first.
func Serve(ctx context.Context, link Linker, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	messages, inputEnded := make(chan []byte), make(chan error, 1)
	go func() { inputEnded <- readMessages(ctx, in, messages) }()
	s := &server{link: link, out: out, filters: []string{faultFilter}, editorPaths: map[*diag.File]string{}}
	s.client = dap.InitializeRequestArguments{LinesStartAt1: true, ColumnsStartAt1: true}
	defer s.closeGame()
	ready := make(chan struct{})
	close(ready)
	for !s.disconnected && s.writeErr == nil {
		running, ended := chan struct{}(nil), inputEnded
		if s.debugger != nil && !s.ended && s.debugger.Running() {
			running, ended = ready, nil
		}
		select {
		case message := <-messages:
			s.handle(message)
		case <-running:
			s.advance()
		case <-ctx.Done():
			return nil
		case err := <-ended:
			if err != nil && !errors.Is(err, io.EOF) {
				return fmt.Errorf("reading the editor's requests: %w", err)
			}
			return nil
		}
	}
	return s.writeErr
}

func readMessages(ctx context.Context, in io.Reader, messages chan<- []byte) error {
	for reader := bufio.NewReader(in); ; {
		message, err := dap.ReadBaseMessage(reader)
		if err != nil {
			return err
		}
		select {
		case messages <- message:
		case <-ctx.Done():
			return nil
		}
	}
}

func (s *server) write(header *dap.ProtocolMessage, kind string, message dap.Message) {
	s.seq++
	header.Seq, header.Type = s.seq, kind
	if s.writeErr == nil {
		s.writeErr = dap.WriteProtocolMessage(s.out, message)
	}
}

// queue has an event sent after the response that is being made, or after this part of a motion.
func (s *server) queue(name string, event dap.EventMessage) {
	event.GetEvent().Event = name
	s.afterResponse = append(s.afterResponse, event)
}

func (s *server) sendQueued() {
	for _, event := range s.afterResponse {
		s.write(&event.GetEvent().ProtocolMessage, "event", event)
	}
	s.afterResponse = nil
}

func (s *server) print(category, line string) {
	s.queue("output", &dap.OutputEvent{Body: dap.OutputEventBody{Category: category, Output: line + "\n"}})
}

func (s *server) handle(message []byte) {
	defer s.sendQueued()
	var request dap.Request
	if err := json.Unmarshal(message, &request); err != nil {
		s.print("console", "A message could not be read: "+err.Error())
		return
	}
	if request.Type != "request" {
		return
	}
	response, err := s.respond(message)
	if err != nil {
		// Text in braces would be taken for a placeholder, so the message is the value of one.
		response = &dap.ErrorResponse{Response: dap.Response{Message: err.Error()}, Body: dap.ErrorResponseBody{Error: &dap.ErrorMessage{
			Id: 1, Format: "{message}", Variables: map[string]string{"message": err.Error()}, ShowUser: request.Command == "launch",
		}}}
	}
	header := response.GetResponse()
	header.RequestSeq, header.Command, header.Success = request.Seq, request.Command, err == nil
	s.write(&header.ProtocolMessage, "response", response)
}

func bug(failure any) error {
	return fmt.Errorf("the debugger failed, which is a bug in Cantrip: %v", failure)
}

func (s *server) respond(message []byte) (_ dap.ResponseMessage, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = bug(failure)
		}
	}()
	request, err := dap.DecodeProtocolMessage(message)
	if err != nil {
		return nil, err
	}
	switch r := request.(type) {
	case *dap.InitializeRequest:
		return s.initialize(r.Arguments), nil
	case *dap.LaunchRequest:
		return &dap.LaunchResponse{}, s.launch(r.Arguments)
	case *dap.ConfigurationDoneRequest:
		s.configured = true
		s.start()
		return &dap.ConfigurationDoneResponse{}, nil
	case *dap.TerminateRequest:
		s.terminate()
		return &dap.TerminateResponse{}, nil
	case *dap.DisconnectRequest:
		s.disconnected = true
		return &dap.DisconnectResponse{}, nil
	case *dap.SetBreakpointsRequest:
		return s.setBreakpoints(r.Arguments), nil
	case *dap.SetExceptionBreakpointsRequest:
		s.filters = r.Arguments.Filters
		s.applyFilters()
		return &dap.SetExceptionBreakpointsResponse{}, nil
	case *dap.ThreadsRequest:
		return &dap.ThreadsResponse{Body: dap.ThreadsResponseBody{Threads: []dap.Thread{{Id: gameThread, Name: "game"}}}}, nil
	case *dap.SourceRequest:
		return s.source(r.Arguments)
	case *dap.PauseRequest:
		if s.debugger != nil {
			s.debugger.Pause()
		}
		return &dap.PauseResponse{}, nil
	case *dap.ContinueRequest:
		return &dap.ContinueResponse{Body: dap.ContinueResponseBody{AllThreadsContinued: true}}, s.move(debugger.Continue)
	case *dap.NextRequest:
		return &dap.NextResponse{}, s.move(debugger.StepOver)
	case *dap.StepInRequest:
		return &dap.StepInResponse{}, s.move(debugger.StepIn)
	case *dap.StepOutRequest:
		return &dap.StepOutResponse{}, s.move(debugger.StepOut)
	case *dap.StepBackRequest:
		return &dap.StepBackResponse{}, s.move(debugger.StepBack)
	case *dap.ReverseContinueRequest:
		return &dap.ReverseContinueResponse{}, s.move(debugger.ContinueBack)
	case *dap.StackTraceRequest:
		return s.stackTrace(r.Arguments)
	case *dap.ScopesRequest:
		return s.scopes(r.Arguments)
	case *dap.VariablesRequest:
		return s.variablesOf(r.Arguments)
	case *dap.EvaluateRequest:
		return s.evaluate(r.Arguments)
	case *dap.ExceptionInfoRequest:
		return s.exceptionInfo()
	}
	return nil, errors.New("this request is not supported")
}

var errNotStopped = errors.New("the game is not stopped")

func (s *server) move(m debugger.Motion) error {
	switch {
	case s.ended:
		return errors.New(`the game has ended; to go back from its end, stop there with a breakpoint or the filter "failure"`)
	case m == debugger.Continue && s.debugger != nil && !s.started:
		// Some clients never say that their configuration is done.
		s.configured = true
		s.start()
		return nil
	case s.stop == nil:
		return errNotStopped
	}
	s.stop, s.frames, s.variables = nil, nil, nil
	s.debugger.Move(m)
	return nil
}

var stopReasons = map[debugger.Reason]string{
	debugger.Entry: "entry", debugger.Stepped: "step", debugger.Paused: "pause",
	debugger.AtBreakpoint: "breakpoint", debugger.AtFault: "exception", debugger.AtFailure: "exception",
}

// advance plays one part of a motion.
func (s *server) advance() {
	defer s.sendQueued()
	defer func() {
		if failure := recover(); failure != nil {
			s.print("stderr", bug(failure).Error())
			s.terminate()
		}
	}()
	stop := s.debugger.Advance()
	for _, line := range s.debugger.TakeOutput() {
		s.print("stdout", line)
	}
	switch {
	case stop == nil:
	case stop.Reason == debugger.Ended:
		exited := &dap.ExitedEvent{}
		if !stop.Passed {
			exited.Body.ExitCode = 1
		}
		s.queue("exited", exited)
		s.terminate()
	default:
		s.stop, s.frames = stop, s.debugger.Stack()
		event := dap.StoppedEventBody{Reason: stopReasons[stop.Reason], ThreadId: gameThread, AllThreadsStopped: true, Text: stop.Text}
		for _, b := range stop.Breakpoints {
			event.HitBreakpointIds = append(event.HitBreakpointIds, b.ID)
		}
		if stop.Reason == debugger.AtBreakpoint && stop.Text != "" {
			s.print("console", stop.Text)
		}
		s.queue("stopped", &dap.StoppedEvent{Body: event})
	}
}
