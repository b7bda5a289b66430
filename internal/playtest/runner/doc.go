// Package runner does a game's heavy work either in this process or in a runner: a program that was
// built with the game's code.
//
// Tests and simulations are jobs, which run on one back end from start to end:
//
//	runner.go  Job, and doing one here
//	remote.go  doing one in a runner; a runner's main function
//	verify.go  comparing two back ends
//
// A match that people play stays in this process, so that it never waits for a build. Only its bots
// move: a runner keeps a mirror of the match, and consults them there.
//
//	background.go          following the packs as they are edited
//	background_version.go  building one version's runner, and choosing where its bots think
//	bots_process.go        asking a runner
//	bots_serve.go          the runner's side, and the messages
package runner
