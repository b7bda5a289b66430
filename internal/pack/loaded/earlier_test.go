package loaded

import (
	"bytes"
	"errors"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/cards/packs"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/interp"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// copyOfEights has one text of the shipped pack replaced by another.
func copyOfEights(was, is string) *source.Pack {
	shipped, files := must(fs.Sub(packs.Files(), "eights")), fstest.MapFS{}
	must(0, fs.WalkDir(shipped, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = &fstest.MapFile{Data: bytes.ReplaceAll(must(fs.ReadFile(shipped, name)), []byte(was), []byte(is))}
		}
		return err
	}))
	return must(source.Read(files, "copy"))
}

func TestAShippedGameFallsBackOnItsRelease(t *testing.T) {
	released := copyOfEights("Jack", "Knave")
	defer func(find Finder) { findReleased = find }(findReleased)
	findReleased = ByHash([]*source.Pack{released})

	backend := interp.New(effectsapi.API())
	m := must(must(Open(backend, released)).NewMatch(kernel.Setup{Seed: 1}))
	must(0, m.Answer(m.Waiting()[0], 0))

	today := must(Open(backend, must(source.Open("eights"))))
	game, resumed, err := today.Resume(m.Save())
	if err != nil || resumed.Digest() != m.Digest() || !game.Origin().SamePacks(m.Origin()) {
		t.Errorf("the save gives %v", err)
	}
	if table, err := today.PlayReplay(m.Replay(), nil); err != nil || table.Digest() != m.Digest() {
		t.Errorf("the replay gives %v", err)
	}

	// A designer who has edited a copy wants to hear that it does not fit.
	own := must(Open(backend, copyOfEights("", "")))
	if _, err := own.LoadMatch(m.Save()); !errors.As(err, new(*kernel.Mismatch)) {
		t.Errorf("with a copy, the save gives %v", err)
	}
	if _, err := own.PlayReplay(m.Replay(), nil); !errors.As(err, new(*kernel.Mismatch)) {
		t.Errorf("with a copy, the replay gives %v", err)
	}
}
