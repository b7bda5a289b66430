// Package world lets bots look ahead without seeing secrets. A bot gets a [Situation], and
// from it worlds: determinizations of the game, in which all that is hidden from its seat is
// replaced with a guess. docs/developing/worlds.md explains it at length.
//
// # How a world is made
//
// At a choice of action no body is running, so the real state is copied and its secrets are
// dealt afresh. In the middle of an effect that is not enough. A running body cannot be
// copied, and replaying it with the real cards and dice would leave secrets in its
// variables. So the steps that lead to the prompt, a [Segment], are replayed once as they
// really went, only to record a transcript of what the seat saw. A hill-climbing search then
// looks for sampled histories: made-up deals, dice and answers of other seats that give the
// same transcript. A world is one of those, played up to the prompt.
//
// A finished segment may leave secrets in the state too, such as the argument of a scheduled
// ability. The same search then tells the kernel what each seat is to believe of them.
//
// # Files
//
//	situation.go  Situation: what a bot may ask for, and how each world is reached
//	cache.go      the first worlds of a prompt, kept to be copied
//	lineup.go     Bot, and Lineup, which seats bots at a game and records its segments
//	tracker.go    BeliefTracker: segments and beliefs for a match, which has no Lineup
//	replayer.go   stepReplayer: plays a segment again, and takes down a transcript
//	history.go    the search for histories
//
// All that edits a game's private state is in the kernel's world_*.go files, behind
// [kernel.Sandbox].
package world
