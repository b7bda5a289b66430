package kernel

import (
	"math/bits"

	"github.com/cantrip-cards/cantrip/engine/view"
)

// fate is what a body has declared of a player.
type fate uint8

const (
	undecided fate = iota
	won
	lost
)

// Result returns how a game that is over ended.
func (g *Game) Result() view.Result {
	r := view.Result{Reason: g.ending, Fault: g.fault}
	for seat := Seat(0); g.fault == nil && int(seat) < g.seats; seat++ {
		r.Ranks = append(r.Ranks, g.Rank(seat))
		if g.Won(seat) {
			r.Winners = append(r.Winners, seat)
		}
	}
	return r
}

// Rank returns a seat's place, or zero while the player is in the game.
func (g *Game) Rank(s Seat) int { return int(g.standings[s].rank) }

// Playing reports whether a player is in the game, or was until it ended. The
// values on a finished table can thus still be worked out.
func (g *Game) Playing(s Seat) bool {
	st := &g.standings[s]
	return st.rank == 0 || g.stage == over && g.fault == nil && st.final != 0
}

// Won reports whether a seat is among the Winners of a game that is over.
func (g *Game) Won(s Seat) bool {
	if g.stage != over || g.fault != nil || g.ending != "" || g.Rank(s) != 1 {
		return false
	}
	for other := range Seat(g.seats) {
		if g.Rank(other) == 1 && g.Opposed(s, other) {
			return false
		}
	}
	return true
}

// Win declares that a player's team wins. Like Lose, it takes effect once the
// state is settled, so that all who win or lose together are treated alike.
func (g *Game) Win(s Seat) { g.declare(s, won) }

// Lose declares that a player is out. A loss outweighs a win.
func (g *Game) Lose(s Seat) { g.declare(s, lost) }

func (g *Game) declare(s Seat, f fate) {
	if g.Rank(s) == 0 && g.fateOf(s) < f {
		g.doom(s, f)
		g.touch()
	}
}

func (f *flow) doom(s Seat, to fate) {
	switch to {
	case won:
		f.winning |= only(s)
	case lost:
		f.winning, f.losing = f.winning&^only(s), f.losing|only(s)
	}
}

func (f *flow) fateOf(s Seat) fate {
	switch {
	case f.losing&only(s) != 0:
		return lost
	case f.winning&only(s) != 0:
		return won
	}
	return undecided
}

// Finish ends the game once the state is settled, and ranks the players who are
// still in it by score, highest first. A team's score is its players' sum.
func (g *Game) Finish(scores *[MaxSeats]int, reason string) {
	if g.finished {
		return
	}
	var team [MaxSeats]int
	for s := range Seat(g.seats) {
		team[g.Team(s)] += scores[s]
	}
	for s := range Seat(g.seats) {
		rank := int8(1)
		for o := range Seat(g.seats) {
			if g.standings[o].rank == 0 && team[g.Team(o)] > team[g.Team(s)] {
				rank++
			}
		}
		g.standings[s].final = rank
	}
	g.finished, g.ending = true, reason
	g.touch()
}

// conclude turns what has been declared into ranks, and ends the game when no
// opponents are left.
func (g *Game) conclude() {
	if g.declared() && g.stage != over {
		g.rankPlayers()
	}
}

func (g *Game) declared() bool { return g.winning|g.losing != 0 || g.finished }

func (g *Game) rankPlayers() {
	var before, winners, left seatSet
	for s := range Seat(g.seats) {
		if g.Rank(s) == 0 {
			before |= only(s)
		}
		if g.fateOf(s) == won {
			winners |= g.sight(TeamOnly, s)
		}
	}
	for s := range Seat(g.seats) {
		if g.Rank(s) == 0 && g.fateOf(s) != lost && (winners == 0 || winners&only(s) != 0) {
			left |= only(s)
		}
	}
	g.winning, g.losing = 0, 0

	// With nobody to play against, to be out last is not to come first, and to
	// be left is not yet to win.
	cooperative := g.seats == 1 || g.rules.Teams == 1
	place := bits.OnesCount16(uint16(left)) + 1
	if cooperative {
		place = max(place, 2)
	}
	contested := false
	for s := range Seat(g.seats) {
		if left&only(s) != 0 {
			contested = contested || cooperative || left&^g.sight(TeamOnly, s) != 0
		} else if before&only(s) != 0 {
			g.standings[s].rank = int8(place)
			g.tellStanding(s)
		}
	}
	if contested && winners == 0 && !g.finished {
		g.touch()
		return
	}
	byScore := contested && winners == 0
	if !byScore {
		g.ending = ""
	}
	g.rankSurvivors(left, byScore)
	g.end(before)
}

// rankSurvivors ranks those who are left at the end. Partners who went out
// earlier share a first place.
func (g *Game) rankSurvivors(left seatSet, byScore bool) {
	var first seatSet
	for s := range Seat(g.seats) {
		if left&only(s) == 0 {
			continue
		}
		rank := int8(1)
		for o := range Seat(g.seats) {
			if byScore && left&only(o) != 0 && g.standings[o].final < g.standings[s].final {
				rank++
			}
		}
		g.standings[s].rank = rank
		if rank == 1 {
			first |= g.sight(TeamOnly, s)
		}
	}
	for s := range Seat(g.seats) {
		if first&only(s) != 0 {
			g.standings[s].rank = 1
		}
	}
}

func (g *Game) tellStanding(s Seat) {
	if g.observer != nil {
		g.tell(allSeats, s.String()+" loses")
	}
}

// end ends the game, which the seats in last were in until now.
func (g *Game) end(last seatSet) {
	g.stage = over
	g.sweep()
	for s := range Seat(g.seats) {
		g.standings[s].final = int8(Bool(last&only(s) != 0))
		g.record(recordEnd, uint64(s), uint64(g.Rank(s)))
	}
	if g.observer != nil {
		g.tellResult()
	}
	if g.outer != nil {
		g.endSubGame()
	}
}

// faultNotice stands for a fault's own message, which may name hidden cards and the pack's files.
const faultNotice = "a card or a rule faulted"

// HideFault leaves a view only the kind of the fault that has ended its game, if one has.
func HideFault(v view.Game) view.Game {
	if v.Result != nil && v.Result.Fault != nil {
		v.Result = new(*v.Result)
		v.Result.Fault = &Fault{Kind: v.Result.Fault.Kind, Message: faultNotice}
	}
	return v
}
