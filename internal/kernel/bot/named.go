package bot

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/world"
)

// Names returns those that Named knows.
func Names() []string { return []string{"random", "greedy", "mcts", "ismcts"} }

// maxIterations keeps a search's tree under a hundred megabytes.
const maxIterations = 1_000_000

// Named returns a new bot by its name, or nil and no error if there is none. A
// search may have its iterations after a colon: "mcts:200".
func Named(r *kernel.Rules, name string) (world.Bot, error) {
	switch kind, budget, budgeted := strings.Cut(name, ":"); {
	case kind == "mcts" || kind == "ismcts":
		n, err := strconv.Atoi(budget)
		if budgeted && (err != nil || n < 1 || n > maxIterations) {
			return nil, fmt.Errorf("the bot %q needs a number of iterations from 1 to %d after the colon", name, maxIterations)
		}
		return &MCTS{Iterations: n}, nil
	case kind != "random" && kind != "greedy":
		return nil, nil
	case budgeted:
		return nil, fmt.Errorf("the bot %s takes nothing after a colon: only mcts has a budget", kind)
	case kind == "random":
		return new(Random), nil
	case r.Score == 0:
		return nil, fmt.Errorf(`the bot greedy needs a "score" in the rules of %s, such as "score": "you.Get(Life)"`, r.Name)
	}
	return new(Greedy), nil
}
