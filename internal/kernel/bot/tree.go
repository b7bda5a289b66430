package bot

import (
	"math"
	"math/bits"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// A tree is the search tree, and the decider of an iteration. It answers by its nodes
// (selection) until it has added one (expansion), and then at random (rollout).
type tree struct {
	game   *kernel.Game
	random Random
	// nodes begins with one for each of the bot's first options.
	nodes []node
	first int32
	// path has the nodes that this iteration has passed. It is inside the tree
	// while inside is set.
	path   []int32
	inside bool
	// prompts counts those answered inside the tree.
	prompts int
}

// A node is a move after a run of moves, in whichever worlds have offered it.
type node struct {
	move move
	// child and sibling are indexes of nodes, or zero for none.
	child, sibling int32
	// offers is how often the move could be made, and visits how often it was.
	offers, visits int32
	// rewards is the sum of those of the move's seat.
	rewards float64
	// offered is the prompt at which offers last rose.
	offered int
}

// A move names an option by what it means, since its index and its card's ID mean
// something else in another world.
type move struct {
	seat, controller kernel.Seat
	kind             kernel.PromptKind
	declines         bool
	// number is a number, a mode, or the position of a card in play.
	number  int32
	ability *kernel.Ability
	def     *kernel.Def
}

func moveOf(g *kernel.Game, p *kernel.Prompt, i int) move {
	m := move{seat: p.Seat, kind: p.Kind}
	if p.Kind == kernel.ChooseNumber || p.Kind == kernel.ChooseMode || p.Kind == kernel.ChoosePosition {
		m.number = int32(p.Number(i))
		return m
	}
	o := p.Options[i]
	m.declines, m.ability, m.def = o.Declines(), g.OptionAbility(p, i), g.OptionDef(p, i)
	if o.Object == 0 {
		return m
	}
	m.controller = g.Controller(o.Object)
	if !g.Sees(p.Seat, o.Object) {
		m.def = nil // Nobody can pick a card by a face that they do not see.
	} else if z := g.Zone(o.Object); z != nil && z.InPlay {
		m.number = int32(g.Position(o.Object))
	}
	return m
}

func (n *node) mean() float64 { return n.rewards / float64(n.visits) }

// exploration weighs how little a move has been tried against how well it has done.
const exploration = 0.3

// upperBound is the upper confidence bound (UCB1). It takes the logarithm from the bits of the
// number, and fuses no operations, so that every processor gets the same result.
func (n *node) upperBound() float64 {
	if n.visits == 0 {
		return math.Inf(1)
	}
	return n.mean() + float64(exploration*math.Sqrt(float64(bits.Len32(uint32(n.offers)))/float64(n.visits)))
}

func (t *tree) reset(g *kernel.Game, seat kernel.Seat, options int) {
	t.game, t.nodes, t.first, t.inside = g, t.nodes[:0], int32(options), false
	for range options {
		t.nodes = append(t.nodes, node{move: move{seat: seat}})
	}
}

// selectRoot begins an iteration, and returns which of the first options it takes.
func (t *tree) selectRoot() (first int32) {
	most := math.Inf(-1)
	for i := range t.first {
		n := &t.nodes[i]
		n.offers++
		if upperBound := n.upperBound(); upperBound > most {
			first, most = i, upperBound
		}
	}
	t.path, t.inside = append(t.path[:0], first), t.nodes[first].visits > 0
	return first
}

// lead returns how many more visits the most visited first option has than any other.
func (t *tree) lead() int {
	var most, second int32
	for i := range t.first {
		visits := t.nodes[i].visits
		most, second = max(most, visits), max(second, min(most, visits))
	}
	return int(most - second)
}

// Decide implements [kernel.Decider].
func (t *tree) Decide(p *kernel.Prompt) int {
	n := p.Len()
	// The tree would let one who chooses in secret reply to what the others chose.
	if !t.inside || n == 1 || p.Together != nil {
		return t.random.below(n)
	}
	t.prompts++
	parent, some := t.path[len(t.path)-1], candidateCount(p, n)
	answer, chosen, most := 0, int32(0), math.Inf(-1)
	// Going round from a random option breaks ties at random.
	for i, from := 0, t.random.below(some); i < some; i++ {
		option := from + i
		if option >= some {
			option -= some
		}
		option = evenlySpaced(option, some, n)
		child, upperBound := t.find(parent, moveOf(t.game, p, option)), math.Inf(1)
		if c := &t.nodes[child]; child != 0 {
			if c.offered != t.prompts {
				c.offered, c.offers = t.prompts, c.offers+1
			}
			upperBound = c.upperBound()
		}
		if upperBound > most {
			answer, chosen, most = option, child, upperBound
		}
	}
	if chosen == 0 {
		chosen, t.inside = int32(len(t.nodes)), false
		t.nodes = append(t.nodes, node{move: moveOf(t.game, p, answer), sibling: t.nodes[parent].child, offers: 1})
		t.nodes[parent].child = chosen
	}
	t.path = append(t.path, chosen)
	return answer
}

// find returns a node's child for a move, or zero.
func (t *tree) find(parent int32, m move) int32 {
	child := t.nodes[parent].child
	for child != 0 && t.nodes[child].move != m {
		child = t.nodes[child].sibling
	}
	return child
}

// rewarded reports whether a seat has a move on this iteration's path.
func (t *tree) rewarded(seat kernel.Seat) bool {
	return slices.ContainsFunc(t.path, func(i int32) bool { return t.nodes[i].move.seat == seat })
}

// backPropagate ends an iteration: each node on its path gets the reward of its move's seat.
func (t *tree) backPropagate(reward func(kernel.Seat) float64) {
	for _, i := range t.path {
		n := &t.nodes[i]
		n.visits++
		n.rewards += reward(n.move.seat)
	}
}
