// Yardstick plays two-player Crazy Eights at random with bit sets and no engine.
// It is the speed limit for that game in Go, and a clock that drifts with the
// machine: run it in turn with the engine and compare decisions per second.
//
//	yardstick GAMES
package main

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"os"
	"strconv"
	"time"
)

// Card c has rank c/4 and suit c%4. A hand has bit c set for each card in it.
const (
	eightRank = 6
	eights    = uint64(0b1111) << (4 * eightRank)
	oneSuit   = uint64(0x1111111111111)
	handSize  = 7
	maxDraws  = 5
)

type game struct {
	rng  rand.PCG
	deck [52]int
	left int
}

func (t *game) pick(n int) int {
	hi, _ := bits.Mul64(t.rng.Uint64(), uint64(n))
	return int(hi)
}

func (t *game) draw() int {
	i := t.pick(t.left)
	t.left--
	t.deck[i], t.deck[t.left] = t.deck[t.left], t.deck[i]
	return t.deck[t.left]
}

// play runs one game and returns how many decisions it took.
func (t *game) play() (decisions int) {
	for c := range t.deck {
		t.deck[c] = c
	}
	t.left = len(t.deck)
	var hands [2]uint64
	for i := range 2 * handSize {
		hands[i%2] |= 1 << t.draw()
	}
	top := t.draw()
	for top/4 == eightRank {
		t.left++
		top = t.draw()
	}

	suit, seat, draws, passes := top%4, 0, 0, 0
	for passes <= len(hands) {
		playable := hands[seat] & (eights | 0b1111<<(top&^3) | oneSuit<<suit)
		n := bits.OnesCount64(playable)
		move := t.pick(n + 1) // n is draw or pass, whichever is legal
		decisions++
		switch {
		case move < n:
			for range move {
				playable &= playable - 1
			}
			top = bits.TrailingZeros64(playable)
			suit, passes = top%4, 0
			hands[seat] &^= 1 << top
			if hands[seat] == 0 {
				return decisions
			}
			if top/4 == eightRank {
				suit = t.pick(4)
				decisions++
			}
		case t.left == 0:
			passes++
		case draws < maxDraws:
			hands[seat] |= 1 << t.draw()
			draws++
			continue
		}
		seat, draws = 1-seat, 0
	}
	return decisions
}

func main() {
	games, err := strconv.Atoi(os.Args[len(os.Args)-1])
	if err != nil {
		fmt.Fprintln(os.Stderr, "usage: yardstick GAMES")
		os.Exit(2)
	}
	t := game{rng: *rand.NewPCG(1, 2)}
	decisions, start := 0, time.Now()
	for range games {
		decisions += t.play()
	}
	fmt.Printf("{\"games\":%d,\"decisions\":%d,\"seconds\":%.4f}\n", games, decisions, time.Since(start).Seconds())
}
