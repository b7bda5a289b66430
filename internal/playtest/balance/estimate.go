package balance

import (
	"math"

	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
)

// A Figure is an estimate. The zero Figure is one for which there were no games.
type Figure struct {
	// N is how many games, or players' games, it rests on.
	N     int     `json:"n"`
	Value float64 `json:"value"`
	// Interval is the 95% confidence interval, or nil if N is too small for one.
	Interval *[2]float64 `json:"interval,omitempty"`
}

// z is the critical value of the normal distribution for a two-sided 95% interval.
const z = 1.959963984540054

// rate has Wilson's interval, which holds up for few games and near 0 and 1.
func rate(s sim.Score) Figure {
	if s.Games == 0 {
		return Figure{}
	}
	n := float64(s.Games)
	p := float64(s.Wins) / n
	centre, margin := (p+z*z/(2*n))/(1+z*z/n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))/(1+z*z/n)
	return Figure{s.Games, p, &[2]float64{min(max(centre-margin, 0), p), max(min(centre+margin, 1), p)}}
}

func without(all, part sim.Score) sim.Score {
	return sim.Score{Games: all.Games - part.Games, Wins: all.Wins - part.Wins}
}

// minGamesForLift is the smallest sample for a lift, so that a card that was seen three times cannot
// head a list.
const minGamesForLift = 20

// lift is the rate in a part of the games less that in the rest, with Newcombe's
// interval.
func lift(part, all sim.Score) Figure {
	a, b := rate(part), rate(without(all, part))
	if min(a.N, b.N) < minGamesForLift {
		return Figure{}
	}
	d := a.Value - b.Value
	return Figure{all.Games, d, &[2]float64{
		d - math.Hypot(a.Value-a.Interval[0], b.Interval[1]-b.Value), d + math.Hypot(a.Interval[1]-a.Value, b.Value-b.Interval[0]),
	}}
}

// mean has Student's t interval, by a series expansion that is accurate from five values on.
func mean(m sim.Moments) Figure {
	if m.N == 0 {
		return Figure{}
	}
	n := float64(m.N)
	f := Figure{N: m.N, Value: float64(m.Sum) / n}
	if m.N >= 5 {
		t := z + (z*z*z+z)/(4*(n-1)) + (5*math.Pow(z, 5)+16*z*z*z+3*z)/(96*(n-1)*(n-1))
		margin := t * math.Sqrt(max(squares(m)-n*f.Value*f.Value, 0)/(n-1)/n)
		f.Interval = &[2]float64{f.Value - margin, f.Value + margin}
	}
	return f
}

func squares(m sim.Moments) float64 { return float64(m.Squares[0])*(1<<64) + float64(m.Squares[1]) }

// boundedMean is the mean of values that lie between two bounds. Like Agresti and Coull's, its interval
// adds about two pseudo-observations at each bound, so that a few games with the same result do not
// give an interval of zero width.
func boundedMean(m sim.Moments, low, high float64) Figure {
	if m.N == 0 {
		return Figure{}
	}
	value, n := float64(m.Sum)/float64(m.N), float64(m.N)+z*z
	centre := (float64(m.Sum) + z*z/2*(low+high)) / n
	margin := z * math.Sqrt(((squares(m)+z*z/2*(low*low+high*high))/n-centre*centre)/n)
	return Figure{m.N, value, &[2]float64{min(max(centre-margin, low), value), max(min(centre+margin, high), value)}}
}

func change(gains sim.Moments) Figure { return boundedMean(gains, -1, 1) }

func (f Figure) times(k float64) Figure {
	f.Value *= k
	if f.Interval != nil {
		f.Interval = &[2]float64{f.Interval[0] * k, f.Interval[1] * k}
	}
	return f
}

// compareInterval returns 1 if the whole interval lies above a value, -1 if it lies below, and otherwise 0.
func (f Figure) compareInterval(of float64) int {
	switch {
	case f.Interval != nil && f.Interval[0] > of:
		return 1
	case f.Interval != nil && f.Interval[1] < of:
		return -1
	}
	return 0
}
