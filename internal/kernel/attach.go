package kernel

import (
	"iter"

	"github.com/cantrip-cards/cantrip/engine/view"
)

// Host returns what a card is attached to, or zero. For last-known values it is
// what the card was attached to.
func (g *Game) Host(id ID) ID {
	if g.objects[id].flags&lastKnown != 0 {
		return g.lastHostOf(id)
	}
	return g.objects[id].host
}

// Root returns the top of an object's tree of attachments.
func (g *Game) Root(id ID) ID {
	for host := g.Host(id); host != 0; host = g.Host(id) {
		id = host
	}
	return id
}

// Holds reports whether part is id, or is attached to it directly or not.
func (g *Game) Holds(id, part ID) bool {
	for ; part != 0; part = g.objects[part].host {
		if part == id {
			return true
		}
	}
	return false
}

// Attachments yields the cards attached directly to id, in the order in which
// they were made.
func (g *Game) Attachments(id ID) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		left := g.objects[id].attached
		if left == 0 {
			return
		}
		g.chargeScan(len(g.objects) / 4)
		if left > 1 && len(g.ages) > 0 {
			for _, card := range g.attachmentsByAge(id) {
				if !yield(card) {
					break
				}
			}
			return
		}
		for i := 0; left > 0; i++ {
			if g.objects[i].host == id {
				left--
				if !yield(ID(i)) {
					return
				}
			}
		}
	}
}

// Attach makes a card or player the host of a card, which stays in its zone.
// A host of zero detaches it.
func (g *Game) Attach(id, host ID) {
	if g.objects[id].host == host {
		return
	}
	if g.Holds(id, host) {
		raise(view.CycleFault, g.Name(id)+" cannot be attached to itself or to one of its own attachments")
	}
	if g.attachmentHeight(id)+g.attachmentDepth(host) > maxTreeDepth {
		raise(view.DepthFault, "attachments are nested too deeply: the limit is 200")
	}
	g.setHost(id, host)
	g.updatePassiveSources(id)
	g.invalidateAndRecheck()
	g.addToDigest(digestAttach, uint64(id), uint64(host))
	switch {
	case g.observer == nil:
	case host == 0:
		g.logLine(allSeats, id, " is detached")
	default:
		g.logLine(allSeats, id, " is attached to ", host)
	}
	g.updateControlAndCopies()
}

// maxTreeDepth bounds the walks up and down a tree of attachments.
const maxTreeDepth = 200

func (g *Game) attachmentDepth(id ID) (n int) {
	for ; id != 0; id = g.objects[id].host {
		n++
	}
	return n
}

func (g *Game) attachmentHeight(id ID) (n int) {
	for part := range g.Attachments(id) {
		n = max(n, g.attachmentHeight(part))
	}
	return n + 1
}

func (g *Game) setHost(id, host ID) {
	g.invalidateAll()
	o := &g.objects[id]
	if o.host != 0 {
		g.objects[o.host].attached--
	}
	o.host = host
	if host != 0 {
		g.objects[host].attached++
	}
}

// detachAll detaches all that is attached to id.
func (g *Game) detachAll(id ID) {
	for c := range g.Attachments(id) {
		g.setHost(c, 0)
		g.updatePassiveSources(c)
	}
}
