// Package debugger plays a scenario or a replay one statement at a time, forwards and
// backwards. It knows no protocol: package dap serves it to editors.
//
// Bodies are lowered with probes, which charge nothing (code.go). A run plays the game as a
// coroutine, keeps a shadow of the call stack, and yields at each moment at which it could stop:
// before a statement, on return to a caller, and at a fault (run.go). Moments are numbered.
// Games are deterministic, so going back is starting a new run and counting to an earlier
// number (debugger.go).
//
// That works only while looking changes nothing, not even a cache, since a cached query has
// no moments. So all that reads the game does so within [abi.Inspector.Inspect], and an
// expression gets copies of the variables that it names (expression.go, copy.go).
//
// launch.go finds what to play, and breakpoint.go ties lines to statements. stack.go and
// variable.go describe a stopped game.
package debugger
