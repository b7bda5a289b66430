package runner_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/shipped"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/runner"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
)

func TestResultsOfScenarios(t *testing.T) {
	pack, err := source.Open("eights")
	if err != nil {
		t.Fatal(err)
	}
	game, err := loaded.Open(shipped.Registry(), pack)
	if err != nil {
		t.Fatal(err)
	}
	scenarios, _ := scenario.Read(game.Linked())
	play := func(job runner.Job) []scenario.Result {
		job.Test = new("")
		outcome, err := runner.Local(game, scenarios)(t.Context(), job)
		if err != nil {
			t.Fatal(err)
		}
		return outcome.Tests
	}
	whole := play(runner.Job{})
	if some := play(runner.Job{Among: []int{0, 2}}); !reflect.DeepEqual(some, []scenario.Result{whole[0], whole[2]}) {
		t.Errorf("got %v, want the first result and the third", some)
	}
	for _, r := range play(runner.Job{Condensed: true}) {
		kept, _ := json.Marshal(r.Trace)
		if len(kept) > 50 {
			t.Errorf("%s keeps %d bytes of its trace", r.Name, len(kept))
		}
	}
}
