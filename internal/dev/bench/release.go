package main

import (
	"archive/zip"
	"bytes"
	"embed"
	"fmt"
	"os"
	"os/exec"
)

const releaseCommit = "d70b07a"

// ogres is a mod with the plainest deck for duel: lands, and creatures without abilities.
//
//go:embed ogres
var ogres embed.FS

const ogresFolder = "./ogres"

// buildRelease fills the tool's folder with the release's source and [ogres], and builds its program.
func buildRelease(release tool) error {
	if err := extract(releaseCommit, release.dir); err != nil {
		return err
	}
	if err := os.CopyFS(release.dir, ogres); err != nil {
		return err
	}
	// With -trimpath, Go's build cache serves although the folder is new each time.
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-o", release.program, "./cmd/cantrip")
	build.Dir = release.dir
	_, err := output(build)
	return err
}

// extract writes the current folder, as it was at a commit, into dir.
func extract(commit, dir string) error {
	archive, err := output(exec.Command("git", "archive", "--format=zip", commit))
	if err != nil {
		return fmt.Errorf("the table needs the commit %s from this project's history: run it in a git clone, "+
			"after `git fetch --unshallow` if that is shallow\n%w", commit, err)
	}
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return err
	}
	return os.CopyFS(dir, files)
}
