package main

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/dev/bench/turns"
)

// A recording is a job that gives runs which are written down, whichever tool asks.
type recording struct {
	runs   []turns.Run
	askers []string
}

func (r *recording) run(t tool) (turns.Run, error) {
	r.askers = append(r.askers, t.program)
	return r.runs[len(r.askers)-1], nil
}

func TestTableHasTheMedianAndRangeOfNeighbouringRuns(t *testing.T) {
	took := func(decisions, seconds float64) turns.Run { return turns.Run{Decisions: decisions, Seconds: seconds} }
	steady := &recording{runs: []turns.Run{
		took(1e6, 100), took(1e6, 1), // Runners are built.
		took(1e6, 1), took(1e6, 5),
		took(2e6, 8), took(1e6, 8),
		took(1e6, 2), took(1e6, 6),
	}}
	different := &recording{runs: []turns.Run{{Decisions: 1, Seconds: 1, Digest: "a"}, {Decisions: 1, Seconds: 1, Digest: "b"}}}
	idle := &recording{runs: []turns.Run{took(0, 1), took(0, 1)}}

	var table strings.Builder
	err := printTable(&table, []row{{"different", different}, {"idle", idle}, {"steady", steady}}, 3, tool{program: "new"}, tool{program: "old"})
	wantError(t, err, "different: the games differ")
	wantError(t, err, "idle: nothing was measured")
	lines := strings.SplitN(table.String(), "\n", 3)
	if got, want := strings.Join(strings.Fields(lines[2]), " "), "| steady | 3.00 (2.00 to 5.00) | 2.000 | 6.000 |"; got != want {
		t.Errorf("the rows are %q, want %q", got, want)
	}
	if !slices.Equal(steady.askers, slices.Repeat([]string{"new", "old"}, 4)) {
		t.Errorf("the tools ran in the order %v", steady.askers)
	}
}

func TestOnlyRandomBotsMustPlayTheSameGames(t *testing.T) {
	line := []byte(`{"games":2,"decisions":30,"seconds":0.5,"digest":"abc","backend":"compiled"}`)
	for bot, digest := range map[string]string{"": "abc", "mcts": ""} {
		got, err := sim{bot: bot}.parse(line)
		if want := (turns.Run{Decisions: 30, Seconds: 0.5, Digest: digest}); got != want || err != nil {
			t.Errorf("bot %q: got %+v and %v, want %+v", bot, got, err, want)
		}
	}
}

func TestInterpretingByMistakeIsAnError(t *testing.T) {
	_, err := sim{}.parse([]byte(`{"backend":"interp"}`))
	wantError(t, err, "could not build a runner")
}

func TestSessionRepeatsItsRequestsAndNoticesOtherGames(t *testing.T) {
	var asked []string
	// A game of this client is one prompt.
	client := func(prompt string) asker {
		return func(request string) ([]byte, error) {
			asked = append(asked, request)
			if strings.Contains(request, "new") {
				return []byte(`{"ok": true, "view": {"prompt": ` + prompt + `}}`), nil
			}
			return []byte(`{"ok": true, "view": {}}`), nil
		}
	}
	s := &session{answers: 2}
	first, firstErr := s.measure(client(`{"options": [{"answer": 0}]}`))
	other, otherErr := s.measure(client(`{"numbers": {"min": 3, "max": 4}}`))
	asked = nil
	same, sameErr := s.measure(client(`{"numbers": {"min": 3, "max": 3}}`))
	if err := errors.Join(firstErr, otherErr, sameErr); err != nil {
		t.Fatal(err)
	}
	if first.Digest != same.Digest || first.Digest == other.Digest {
		t.Errorf("the digest is %s, then %s for the same choices and %s for others", first.Digest, same.Digest, other.Digest)
	}
	answer := `{"op": "answer", "answer": 0}`
	if want := []string{`{"op": "info"}`, `{"op": "new", "seed": 0}`, answer, `{"op": "new", "seed": 2}`, answer}; !slices.Equal(asked, want) {
		t.Errorf("the requests are %q, want %q", asked, want)
	}
	_, err := s.measure(func(string) ([]byte, error) { return []byte(`{"ok": false, "error": {"code": "illegal"}}`), nil })
	wantError(t, err, "illegal")
}

func TestRowsAreChosenByName(t *testing.T) {
	chosen, err := matchRows("^duel$|mcts-delve")
	if err != nil || len(chosen) != 2 || chosen[0].name != "duel" || chosen[1].name != "mcts-delve" {
		t.Errorf("got %v and %v", chosen, err)
	}
	_, err = matchRows("chess")
	wantError(t, err, "matches none of eights, duel")
}

func TestMissingCommitIsNamed(t *testing.T) {
	wantError(t, extract("0123456789", t.TempDir()), "needs the commit 0123456789")
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one with %q", err, text)
	}
}
