package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
)

// A tool is a build of cantrip. It runs in dir, where the packs are, and has a cache of its own.
type tool struct{ program, dir, cache string }

func (t tool) command(args ...string) *exec.Cmd {
	cmd := exec.Command(t.program, args...)
	cmd.Dir = t.dir
	cmd.Env = append(os.Environ(), "CANTRIP_CACHE="+t.cache)
	return cmd
}

// output runs a command, and shows its standard error only if it fails.
func output(cmd *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s%s", cmd, err, out, bytes.TrimSpace(stderr.Bytes()))
	}
	return out, nil
}
