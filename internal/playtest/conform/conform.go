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
	// firstOnly marks a check that depends little on the pack, so that [CheckGames] runs it on the
	// first game only.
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
	Specialised,
}

// Specialised is the one check that depends on the program that runs it.
var Specialised = Check{"specialised", checkSpecialised, false}

// A leak is the error of a check that has seen a secret given away.
type leak struct {
	message string
	// body is the body that revealed the secret, if that is known.
	body kernel.Body
}

func (l *leak) Error() string { return l.message }

// A Finding is the failure of a check.
type Finding struct {
	Check string
	// Game is the number of the game in which it failed.
	Game    int
	Message string
	// Body is the body at fault, or zero.
	Body kernel.Body
}

// CheckGames plays up to maxGames, until their work adds up to maxWork, and cuts each off at
// maxGameWork. For the firstOnly checks, the first game is cut off at maxFirstWork.
const (
	maxGames                           = 30
	maxWork, maxGameWork, maxFirstWork = 8000, 3000, 300
)

// CheckGames runs checks on the first few of some games, at a bounded cost. It returns how many it
// played, and one finding for each check and body.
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
			case played == 0 && !c.looped:
				found = appendFinding(found, check.Name, played, check.Run(short))
			}
		}
		played, work = played+1, work+c.work()
		if c.looped {
			break
		}
	}
	return played, found, nil
}

// playUpToLoop is Play, but if the game ends in an endless loop, it stops before the decision that
// starts the loop.
func playUpToLoop(game *loaded.Game, setup kernel.Setup, work int) (*Playthrough, error) {
	c, err := Play(game, setup, Limits{Work: work, Faults: true})
	if err != nil || !c.looped {
		return c, err
	}
	if c.lastDecided == 0 {
		return &Playthrough{guards: c.guards, game: game, setup: setup, looped: true}, nil
	}
	c, err = Play(game, setup, Limits{Work: c.lastDecided, Faults: true})
	if err == nil {
		c.looped = true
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
