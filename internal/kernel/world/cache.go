package world

import "github.com/cantrip-cards/cantrip/internal/kernel"

// cachedWorlds is how many worlds of a prompt are kept. Bots come back to the first ones most.
const cachedWorlds = 16

// A worldCache has the first worlds of a prompt, since a copy is cheaper than a deal.
type worldCache struct {
	kept   [cachedWorlds]bool
	states []kernel.Snapshot
}

func (c *worldCache) clear() { clear(c.kept[:]) }

// revisit makes the sandbox the n-th world, or reports false if that has not been kept.
func (c *worldCache) revisit(n int, sandbox *kernel.Sandbox) bool {
	if uint(n) >= cachedWorlds || !c.kept[n] {
		return false
	}
	sandbox.Revisit(&c.states[n])
	return true
}

// keep returns the copy that it has made of the n-th world, or nil if it has no room for that.
func (c *worldCache) keep(n int, world *kernel.Game) *kernel.Snapshot {
	if uint(n) >= cachedWorlds {
		return nil
	}
	for len(c.states) <= n {
		c.states = append(c.states, kernel.Snapshot{})
	}
	c.states[n].Capture(world)
	c.kept[n] = true
	return &c.states[n]
}
