package dice

import "slices"

// best returns the odds of the sum of the k best among n values of one.
//
// It takes in turn each value that the worst kept die may have. Some j < k
// dice are better than that, at least k-j of the rest equal it, and so the sum
// is k times the value plus what j better dice exceed it by.
func (c *calculator) best(one odds, n, k int) (odds, error) {
	worse := sumsBefore(one.p)
	better := sumsBefore(one.negated().p)
	slices.Reverse(better)

	var sum odds
	for i, p := range one.p {
		if p == 0 {
			continue
		}
		weights, err := c.betterDice(n, k, worse[i], p, better[i])
		if err != nil {
			return odds{}, err
		}
		part := certain(k * (one.min + i))
		var excess odds
		for j, weight := range weights {
			if j == 1 {
				excess = c.given(odds{1, one.p[i+1:]}, better[i])
			}
			if j > 0 {
				part, err = c.add(part, excess)
				if err != nil {
					return odds{}, err
				}
			}
			if weight == 0 {
				continue
			}
			if err := c.mix(&sum, part, weight); err != nil {
				return odds{}, err
			}
		}
	}
	return sum.trimmed(c.floor), nil
}

// given returns conditional odds: it rescales a part whose chances add up to mass, so that they
// add up to one.
func (c *calculator) given(part odds, mass float64) odds {
	p := make([]float64, len(part.p))
	for i := range p {
		p[i] = part.p[i] / mass
	}
	c.work -= 2 * int64(len(p))
	return odds{part.min, p}
}

// betterDice takes the chances that one die is worse than, equal to and better
// than some value. For each j, it returns the chance that the kth best of n
// dice has that value and exactly j are better. It stops at the last j that matters.
func (c *calculator) betterDice(n, k int, worse, equal, better float64) ([]float64, error) {
	above, err := c.binomial(n, better, worse+equal)
	if err != nil {
		return nil, err
	}
	var weights []float64
	for j := above.min; j < min(k, above.min+len(above.p)); j++ {
		ties, err := c.binomial(n-j, equal, worse)
		if err != nil {
			return nil, err
		}
		enough := 0.0
		for _, p := range ties.p[min(max(k-j-ties.min, 0), len(ties.p)):] {
			enough += p
		}
		if weight := above.p[j-above.min] * enough; weight >= c.floor {
			weights = append(append(weights, make([]float64, j-len(weights))...), weight)
		}
	}
	return weights, nil
}

// binomial returns the odds of the number of hits in n trials, where hits are
// to misses as hit is to miss. Working outward from the likeliest number
// avoids factorials, which overflow, and their logarithms, which lose digits.
func (c *calculator) binomial(n int, hit, miss float64) (odds, error) {
	mode := min(int(float64(n+1)*(hit/(hit+miss))), n)
	p, mass := []float64{1}, 1.0
	for j, chance := mode, 1.0; j > 0 && chance >= c.floor; j-- {
		chance *= float64(j) * miss / (float64(n-j+1) * hit)
		p, mass = append(p, chance), mass+chance
	}
	fewest := mode - len(p) + 1
	slices.Reverse(p)
	for j, chance := mode, 1.0; j < n && chance >= c.floor; j++ {
		chance *= float64(n-j) * hit / (float64(j+1) * miss)
		p, mass = append(p, chance), mass+chance
	}
	for i := range p {
		p[i] /= mass
	}
	return odds{fewest, p}.trimmed(c.floor), c.spend(0, 16*int64(len(p)))
}

// sumsBefore returns, for each i, the sum of p[:i]. It carries the rounding
// error along (Kahan's method), since best raises these sums to high powers.
func sumsBefore(p []float64) []float64 {
	sums := make([]float64, len(p))
	var sum, lost float64
	for i, x := range p {
		sums[i] = sum
		x += lost
		sum += x
		lost = x - (sum - sums[i])
	}
	return sums
}
