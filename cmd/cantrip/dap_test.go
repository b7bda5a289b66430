package main

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/internal/cli/command"
)

func TestTheDebuggerFindsTheGameBesideAMod(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"game/pack.json":   {Data: []byte(`{"format": 1, "name": "game"}`)},
		"mod/pack.json":    {Data: []byte(`{"format": 1, "name": "mod", "requires": {"game": "*"}}`)},
		"orphan/pack.json": {Data: []byte(`{"format": 1, "name": "orphan", "requires": {"lost": "*"}}`)},
	})
	if err != nil {
		t.Fatal(err)
	}
	open := withRequiredPacks(command.LinkOnly)
	linked, problems, err := open([]string{filepath.Join(dir, "mod")})
	if err != nil || problems.Err() != nil {
		t.Fatal(err, problems)
	}
	if len(linked.Packs) != 2 || linked.Packs[0].Name() != "game" {
		t.Errorf("there are %d packs, and the first is %s", len(linked.Packs), linked.Packs[0].Name())
	}
	if _, problems, _ := open([]string{filepath.Join(dir, "orphan")}); problems.Err() == nil {
		t.Error("a mod whose game is nowhere has no error")
	}
}
