package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/cantrip-cards/cantrip/internal/dev/bench/turns"
)

// A sim is a job for the command sim, which times itself.
type sim struct {
	pack  string
	games int
	// bot plays every seat. If it is empty, they play at random.
	bot         string
	interpreted bool
	flags       []string
	// rulesChanged tells that the pack's games are not the release's, even at random.
	rulesChanged bool
}

func (s sim) run(t tool) (turns.Run, error) {
	args := []string{"sim", s.pack, "--games", strconv.Itoa(s.games), "--workers", "1", "--replays", "", "--json"}
	if s.bot != "" {
		args = append(args, "--bots", s.bot)
	}
	if s.interpreted {
		args = append(args, "--backend", "interp")
	}
	line, err := output(t.command(append(args, s.flags...)...))
	if err != nil {
		return turns.Run{}, err
	}
	return s.parse(line)
}

func (s sim) parse(line []byte) (turns.Run, error) {
	var result struct {
		turns.Run
		Backend string
	}
	if err := json.Unmarshal(line, &result); err != nil {
		return turns.Run{}, fmt.Errorf("the output of sim: %w", err)
	}
	if result.Backend == "interp" && !s.interpreted {
		return turns.Run{}, errors.New("sim interpreted the pack, since it could not build a runner")
	}
	// A bot that thinks may choose otherwise than it did in the release.
	if s.bot != "" || s.rulesChanged {
		result.Digest = ""
	}
	return result.Run, nil
}
