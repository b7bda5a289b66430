package debugger

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/compiler/front"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
)

// A Launch says what to debug. It has either Scenario or Replay.
type Launch struct {
	// Linked has been checked, and has no errors.
	Linked *link.Linked
	// Scenario is the name of one, or a part of the name that no other has.
	Scenario string
	// Replay is the path of a replay or a save.
	Replay string
}

// A playable is a scenario or a replay.
type playable struct {
	// play returns the verdict, and whether it is good.
	play func(g *kernel.Game, observe func(kernel.Line)) (verdict string, ok bool)
	// position is the outermost frame of a game that play was given.
	position func(g *kernel.Game) Frame
}

// New returns a debugger whose game has not started.
func New(l Launch) (*Debugger, error) {
	compiler, err := front.New(effectsapi.API())
	if err != nil {
		return nil, err
	}
	d := &Debugger{linked: l.Linked, StopAtFaults: true, expressions: map[expressionKey]*expression{}}
	d.code = newCode(compiler, l.Linked, func() *run { return d.run })
	d.traced, err = loaded.New(d.code, l.Linked)
	if err != nil {
		return nil, err
	}
	d.restart()
	switch {
	case (l.Scenario == "") == (l.Replay == ""):
		err = errors.New(`give either "scenario", the name of one, or "replay", a file`)
	case l.Scenario != "":
		d.playable, err = findScenario(l.Linked, l.Scenario)
	default:
		d.playable, err = readReplay(d.traced, l.Replay)
	}
	if err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

func findScenario(linked *link.Linked, name string) (playable, error) {
	all, problems := scenario.Read(linked)
	if err := problems.Err(); err != nil {
		return playable{}, err
	}
	// A mod's scenario wins over one of the same name in the game.
	slices.Reverse(all)
	var names, partial []string
	for _, s := range all {
		names = append(names, s.Name)
		if strings.Contains(fold.Name(s.Name), fold.Name(name)) {
			partial = append(partial, s.Name)
		}
	}
	if len(partial) == 1 {
		name = partial[0]
	}
	if i := slices.Index(names, name); i >= 0 {
		return playableScenario(all[i]), nil
	}
	if len(partial) > 1 {
		return playable{}, fmt.Errorf("%d scenarios have %q in their names, such as %q and %q", len(partial), name, partial[0], partial[1])
	}
	if meant, ok := suggest.Closest(name, names); ok {
		return playable{}, fmt.Errorf("no scenario is named %q; did you mean %q?", name, meant)
	}
	return playable{}, fmt.Errorf("no scenario is named %q", name)
}

func playableScenario(s *scenario.Scenario) playable {
	return playable{
		play: func(g *kernel.Game, observe func(kernel.Line)) (string, bool) {
			g.Observe(observe)
			if failure := s.Play(g).Failure; failure != "" {
				return "FAIL " + s.Name + "\n" + failure, false
			}
			return "ok   " + s.Name, true
		},
		position: func(g *kernel.Game) Frame {
			step, _ := scenario.CurrentStep(g)
			return Frame{Name: "scenario: " + s.Name, At: step}
		},
	}
}

func readReplay(game *loaded.Game, path string) (playable, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return playable{}, err
	}
	replay, err := decodeReplay(game, data)
	if err != nil {
		return playable{}, fmt.Errorf("%s: %w", path, err)
	}
	name, caveat := filepath.Base(path), ""
	if match.IsSave(data) {
		caveat = "\nA save holds only the step that was under way. To debug what came before, give a replay."
	}
	return playable{
		play: func(g *kernel.Game, observe func(kernel.Line)) (string, bool) {
			if err := replay.PlayObserved(g, game.Origin(), observe); err != nil {
				return fmt.Sprintf("FAIL %s does not play as it was recorded: %v", name, err), false
			}
			return fmt.Sprintf("ok   %s plays as it was recorded, with the digest %016x%s", name, g.Digest(), caveat), true
		},
		position: func(g *kernel.Game) Frame {
			return Frame{Name: fmt.Sprintf("replay: %s, turn %d, after decision %d", name, g.PeekTurn(), g.Decisions())}
		},
	}, nil
}

func decodeReplay(game *loaded.Game, data []byte) (*match.Replay, error) {
	if !match.IsSave(data) {
		return match.ReadReplay(data)
	}
	m, err := match.Load(game.NewGame(), game.Origin(), data)
	if err != nil {
		return nil, err
	}
	return m.Replay(), nil
}

// Files returns all that can hold code or scenarios, in the game and its mods.
func (d *Debugger) Files() (files []*diag.File) {
	for _, p := range d.linked.Packs {
		files = append(append(files, p.Manifest().File), p.Helpers()...)
		for _, f := range p.Files() {
			if f.Tree != nil {
				files = append(files, f.Tree.File)
			}
		}
	}
	return files
}
