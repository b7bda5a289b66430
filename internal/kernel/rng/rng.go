// Package rng has the hashing and seeding that the kernel, matches and bots' worlds share.
// Digests and stored files depend on the exact results, so they must never change.
package rng

import (
	"math/bits"
	"math/rand/v2"
)

// Mix hashes two numbers into one.
func Mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a^0xb7e151628aed2a6b, b^0x9e3779b97f4a7c15)
	return hi ^ lo
}

// SpreadSeed maps neighbouring seeds to numbers that lie far apart.
func SpreadSeed(x uint64) uint64 {
	for range 3 {
		x = Mix(x, 0x243f6a8885a308d3)
	}
	return x
}

// New returns the generator for a seed.
func New(seed uint64) (random rand.PCG) {
	random.Seed(SpreadSeed(seed), SpreadSeed(^seed))
	return random
}

// Below returns a number from 0 up to but not including n. It has a slight modulo bias, so
// it is for bots' guesses and not for a game's dice.
func Below(random *rand.PCG, n int) int { return int(random.Uint64() % uint64(n)) }

// Shuffle permutes a list, with the bias of Below.
func Shuffle[T any](random *rand.PCG, list []T) {
	for i := range list {
		j := Below(random, i+1)
		list[i], list[j] = list[j], list[i]
	}
}
