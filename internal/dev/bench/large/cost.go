package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/cantrip-cards/cantrip/internal/dev/bench/turns"
)

// A cost is what something took. The memory is the most that any one process held,
// in bytes. What is not known is zero.
type cost struct {
	time, cpu time.Duration
	memory    int64
	output    []byte
}

// spawn runs a program, with env added to the environment.
func spawn(env []string, program string, args ...string) (cost, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), &stderr
	start := time.Now()
	output, err := cmd.Output()
	if err != nil {
		return cost{}, fmt.Errorf("%s: %w\n%s%s", cmd, err, output, &stderr)
	}
	s := cmd.ProcessState
	return cost{time.Since(start), s.UserTime() + s.SystemTime(), peakMemory(s), output}, nil
}

// report prints the medians of some rounds.
func report(what string, rounds int, measure func() (cost, error)) error {
	var times, cpus []time.Duration
	var memories []int64
	for range rounds {
		c, err := measure()
		if err != nil {
			return fmt.Errorf("%s: %w", what, err)
		}
		times, cpus, memories = append(times, c.time), append(cpus, c.cpu), append(memories, c.memory)
	}
	fmt.Printf("%-44s %10s %10s %10s\n", what, duration(turns.Median(times)), duration(turns.Median(cpus)), megabytes(turns.Median(memories)))
	return nil
}

func duration(d time.Duration) string {
	switch {
	case d == 0:
		return ""
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}

func megabytes(n int64) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf("%d MB", n/1e6)
}
