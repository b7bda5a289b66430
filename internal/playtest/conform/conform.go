// Package conform is the conformance kit, which package cardtest runs from Go tests and
// `cantrip verify` from the command line.
//
// It records a random game, and then checks it in two ways. Some checks play it again by
// way of clones, saves and its replay, and expect the same course. The others test
// noninterference: they take a part of the game again on a twin, whose secrets are
// different, and expect that a seat which may not know them is given the same.
package conform

import (
	"context"
	"errors"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// A Check looks for one kind of failure in a game.
type Check struct {
	Name string
	Run  func(*Playthrough) error
	// firstOnly marks one that little in a pack can sway, so that [CheckGames] spends one game on it.
	firstOnly bool
}

// Checks are all that there are.
var Checks = []Check{
	{"clone", checkClones, true},
	{"save", checkSaves, true},
	{"replay", checkReplay, true},
	{"hidden", checkHiddenCards, false},
	{"stats", checkSecretStats, false},
	{"waiting", checkWaiting, false},
	{"bots", checkBots, false},
	{"table", checkCardTable, true},
}

// A leak is the error of a check that has seen a secret given away.
type leak struct {
	message string
	// body is the one that gave it, if that is known.
	body kernel.Body
}

func (l *leak) Error() string { return l.message }

// A Finding is the failure of a check.
type Finding struct {
	Check string
	// Game is the number of the game in which it failed.
	Game    int
	Message string
	// Body is to blame, unless it is zero.
	Body kernel.Body
}

// A survey plays up to maxGames, for as long as they add up to less than maxWork, and
// cuts each off at maxGameWork. The first is cut shorter for the checks that only it gets.
const (
	maxGames                           = 30
	maxWork, maxGameWork, maxFirstWork = 8000, 3000, 300
)

// CheckGames makes checks on the first of some games, at a bounded cost. It returns how
// many it played, and one finding for each check and body.
func CheckGames(ctx context.Context, game *loaded.Game, checks []Check, games int, setup func(number int) kernel.Setup) (played int, found []Finding, err error) {
	for work := 0; played < min(games, maxGames) && work < maxWork; {
		c, err := playUpToLoop(game, setup(played), min(maxGameWork, maxWork-work))
		short := c
		if err == nil && played == 0 && c.work() > maxFirstWork {
			short, err = Play(game, c.setup, Limits{Work: maxFirstWork, Faults: true})
		}
		if err != nil {
			return played, found, err
		}
		for _, check := range checks {
			switch {
			case ctx.Err() != nil:
				return played, found, ctx.Err()
			case !check.firstOnly:
				found = appendFinding(found, check.Name, played, check.Run(c))
			case played == 0 && !c.ranAway:
				found = appendFinding(found, check.Name, played, check.Run(short))
			}
		}
		played, work = played+1, work+c.work()
		if c.ranAway {
			break
		}
	}
	return played, found, nil
}

// playUpToLoop is Play, but ends a game that runs away before the decision that sets it off.
func playUpToLoop(game *loaded.Game, setup kernel.Setup, work int) (*Playthrough, error) {
	c, err := Play(game, setup, Limits{Work: work, Faults: true})
	if err != nil || !c.ranAway {
		return c, err
	}
	if c.lastDecided == 0 {
		return &Playthrough{guards: c.guards, game: game, setup: setup, ranAway: true}, nil
	}
	c, err = Play(game, setup, Limits{Work: c.lastDecided, Faults: true})
	if err == nil {
		c.ranAway = true
	}
	return c, err
}

func appendFinding(found []Finding, check string, game int, err error) []Finding {
	if err == nil {
		return found
	}
	f := Finding{Check: check, Game: game, Message: err.Error()}
	if l, ok := errors.AsType[*leak](err); ok {
		f.Body = l.body
	}
	if slices.ContainsFunc(found, func(o Finding) bool { return o.Check == f.Check && o.Body == f.Body }) {
		return found
	}
	return append(found, f)
}
