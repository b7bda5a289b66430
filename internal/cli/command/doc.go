// Package command has the commands that the tool and every release share, and the helpers
// that all commands use. It parses flags and prints; other packages do the work.
//
// A [Program] describes the executable. In the tool a command takes a PACK argument, and a
// release has its packs built in. What a plain release must not link (the checker, the
// interpreter, the compiler, file events, clusters) comes in through Program's fields.
//
// Most commands are a [PackCommand]: it sorts the arguments, links the packs, and chooses a back
// end. A command returns an error, and [Execute] makes the exit status of it: 1 for diagnostics,
// a [ContentError] or [ErrReported], and otherwise 2.
//
// check.go, client.go, play.go, replay.go, serve.go, sim.go, test.go and version.go have a
// command each. They share these:
//
//	program.go       Program, Execute and the exit status
//	packcommand.go   PACK and --mod, and linking
//	backend.go       --backend, and the runners for it
//	mixedbackend.go  compiled code, with the interpreter for bodies that it lacks
//	inrunner.go      moving a command, or its bots, to a runner
//	flags.go         arguments and flags that cobra does not parse by itself
//	gameflags.go     the flags that say which bot games to play
//	complete.go      shell completion
//	output.go        text or --json
//	progress.go      the progress bar
//	bodies.go        where a body is written, for messages
//	files.go         checks that output replaces no file of the user's
//	watch.go         running again when files change
package command
