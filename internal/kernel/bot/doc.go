// Package bot has players that answer prompts by themselves. Seat them with a
// [world.Lineup], or ask one with [match.Match.Consult].
//
// Their zero values are ready to use. Each has working memory, so it may play any
// seats of one game, but not in two games at once.
//
// A bot sees only a [world.Situation], and looks ahead in the determinized worlds that it gives.
//
//	random.go    Random: any option
//	greedy.go    Greedy: one action ahead, with a depth-first search of its follow-up choices
//	mcts.go      MCTS: information-set Monte Carlo tree search; its iterations and rewards
//	tree.go      the search tree of MCTS
//	scripted.go  Scripted: a pack's own rating of options
//	named.go     bots by name
//	choice.go    what they share: candidates, breaking ties, and a world's outcome
package bot
