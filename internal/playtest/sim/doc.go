// Package sim plays many games between bots and tallies them.
//
// Each game has a number, which with the run's seed decides its own seed and who sits where. [Run]
// starts workers that take batches of numbers from a shared counter. Each worker plays them on its
// own [Driver], which reuses one game's memory, and adds them to its own [Tally]. Tallies hold only
// whole numbers and names, so they merge to the same result whichever worker or machine played
// which game. Package balance makes estimates of them.
//
// The files:
//
//	sim.go       Options, Run and its workers
//	driver.go    playing the game with a number
//	schedule.go  which decks and bots sit where
//	variant.go   variants of a game, each made by a generated mod
//	tallier.go   counting one worker's games
//	detail.go    the counts by deck, card and counter
//	tally.go     Tally, and merging
package sim
