// Package conform is the conformance kit, which package cardtest runs from Go tests and `cantrip
// verify` from the command line.
//
// [Play] records a random game as a [Playthrough], which the [Checks] test in two ways. Some test
// determinism: they play it again by way of clones, saves and its replay, and expect the same
// events. The others test noninterference. They run a part of the game again on a twin, which is a
// copy with other hidden cards and secret stats, and expect that a seat which may not know those is
// shown the same in both.
//
// The files:
//
//	conform.go      the list of checks, and running them at a bounded cost
//	playthrough.go  recording a game, and repeating its answers
//	checks.go       the checks on clones, saves, replays and the card list
//	hidden.go       the checks on hidden cards and secret stats, step by step
//	recorder.go     recording what seats learn in a step
//	rerun.go        running a step again on a twin, and comparing the two
//	pairs.go        the checks on waits and bots, which play a match and its twin
//	difference.go   describing how two values differ
package conform
