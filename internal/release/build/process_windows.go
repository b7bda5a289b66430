package build

import (
	"os/exec"
	"strconv"
	"syscall"
)

// startAtLowPriority gives the command a priority that its children inherit.
func startAtLowPriority(cmd *exec.Cmd) error {
	const idlePriorityClass = 0x40
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: idlePriorityClass | syscall.CREATE_NEW_PROCESS_GROUP}
	return cmd.Start()
}

// killTree kills a process of startAtLowPriority, and all that it has started.
func killTree(pid int) error {
	return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(pid)).Run()
}

// endChildren has no way to reach them on Windows. The go command ends with its context, and a
// compiler once it has done its package.
func endChildren() {}
