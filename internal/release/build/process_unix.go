//go:build unix

package build

import (
	"os"
	"os/exec"
	"os/signal"
	"syscall"
)

// startAtLowPriority gives the command a process group of its own, which its children join.
func startAtLowPriority(cmd *exec.Cmd) error {
	const lowest = 19
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return err
	}
	// On Linux a priority is a thread's, and only the group reaches them all.
	_ = syscall.Setpriority(syscall.PRIO_PGRP, cmd.Process.Pid, lowest)
	return nil
}

// killTree kills a process of startAtLowPriority, and all that it has started.
func killTree(pid int) error { return syscall.Kill(-pid, syscall.SIGKILL) }

// endChildren is for that process to end all that it has started, but not itself.
func endChildren() {
	signal.Ignore(syscall.SIGTERM)
	_ = syscall.Kill(-os.Getpid(), syscall.SIGTERM)
}
