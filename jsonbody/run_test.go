package jsonbody_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/toy"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyapi"
	"github.com/cantrip-cards/cantrip/interp"
	"github.com/cantrip-cards/cantrip/jsonbody"
)

type effectFunc = func(*body.Budget, toy.Table)

// A game runs effects, in which Next(piece) runs the set's last body inside them.
type game struct {
	program *jsonbody.Program
	table   toy.Table
	budget  *body.Budget
}

func newGame(t *testing.T, limits body.Limits, pairs ...string) *game {
	t.Helper()
	set, g := read(t, pairs...), &game{table: toy.NewTable(new(toy.State))}
	set.Scope.Names = []body.Name{{Ident: "Next", Type: "Filter", Value: toy.Filter(func(toy.Piece) bool {
		jsonbody.RunWithin(g.program, g.budget, jsonbody.Body(len(set.Units())), g.call)
		return true
	})}}
	var err error
	g.program, err = jsonbody.NewProgram(set, interp.New(toyapi.API()), limits)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func (g *game) call(f effectFunc, budget *body.Budget) {
	g.budget = budget
	f(budget, g.table)
}

func (g *game) run(b jsonbody.Body) error { return jsonbody.Run(g.program, b, g.call) }

func TestRun(t *testing.T) {
	g := newGame(t, body.Limits{Steps: 100}, "a.json", `{"do": "for range 40 { table.Bump(1) }", "score": "table.Score()"}`)
	for _, b := range []jsonbody.Body{1, 0, 1, 1} {
		if err := g.run(b); err != nil {
			t.Fatal(err)
		}
	}
	score := 0
	err := jsonbody.Run(g.program, 2, func(f func(*body.Budget, toy.Table) int, b *body.Budget) { score = f(b, g.table) })
	if err != nil || score != 120 {
		t.Errorf("the score is %d, %v; want 120", score, err)
	}
	wantProblems(t, g.run(2), `^a.json:1:52: this body is a func\(.*\) int, but is run as a func\(`)
	if err := g.run(3); err == nil {
		t.Error("a body that is not in the set runs")
	}
}

func TestFaults(t *testing.T) {
	const outer = `{"name": "Rat", "do": ["Next(table.At(0))", "table.At(9)"]},` + "\n"
	lib := filepath.FromSlash("lib/share.go")
	for name, c := range map[string]struct {
		text string
		want jsonbody.Fault
	}{
		"runaway": {
			"{\"name\": \"Rat\", \"do\": [\"_ = \\\"\\\"\",\n\"for {}\"]}",
			jsonbody.Fault{Kind: body.Steps, Message: "the limit is 1000 steps", Label: "Rat", File: "a.json", Line: 2, Col: 2},
		},
		"in a helper": {
			`{"name": "Rat", "do": "share(0)"}`,
			jsonbody.Fault{Kind: body.Divide, Message: "in a helper of the body at a.json:1", Label: "Rat", File: lib, Line: 2, Col: 11},
		},
		"in the inner body": {
			outer + `{"name": "Bat", "do": "panic(\"no\")"}`,
			jsonbody.Fault{Kind: body.Panic, Message: "no", Label: "Bat", File: "a.json", Line: 2, Col: 24},
		},
		"after the inner body": {
			outer + `{"name": "Bat", "do": "table.Bump(1)"}`,
			jsonbody.Fault{Kind: body.Index, Message: "out of range", Label: "Rat", File: "a.json", Line: 1, Col: 53},
		},
		"bodies that start each other": {
			outer + `{"name": "Bat", "do": "Next(table.At(0))"}`,
			jsonbody.Fault{Kind: body.Depth, Message: "a call depth of 200", Label: "Bat", File: "a.json", Line: 2, Col: 24},
		},
		"one budget for both": {
			`{"name": "Rat", "do": "for range 3 { Next(table.At(0)) }"},` + "\n" + `{"name": "Bat", "do": "for range 400 {}"}`,
			jsonbody.Fault{Kind: body.Steps, Message: "out of steps", Label: "Bat", File: "a.json", Line: 2, Col: 24},
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, body.Limits{Steps: 1000}, "a.json", "["+c.text+"]", "lib/share.go", "func share(n int) int {\n\treturn 1 / n\n}")
			err := g.run(1)
			got, ok := errors.AsType[*jsonbody.Fault](err)
			if !ok || !strings.Contains(got.Message, c.want.Message) {
				t.Fatalf("the error is %v, want a fault with %q", err, c.want.Message)
			}
			c.want.Message = got.Message
			if diff := cmp.Diff(c.want, *got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestUncheckedBodyIsAnError(t *testing.T) {
	g := newGame(t, body.Limits{}, "a.json", `[{"do": "Next(table.At(0))"}, {"name": "Bat", "do": "tabel"}]`)
	for _, b := range []jsonbody.Body{1, 2} {
		wantProblems(t, g.run(b), `^a.json:1:54: Bat: .*tabel`)
	}
}

func TestStaleRegistryIsRefused(t *testing.T) {
	set := read(t, "a.json", `[{"do": "old()"}, {"name": "Bat", "do": "changed()"}]`)
	registry := body.NewRegistry([]body.Compiled{{Key: set.Units()[0].Key().String(), Link: func(*body.Linker) body.Func { return nil }}})
	_, err := jsonbody.NewProgram(set, registry, body.Limits{})
	wantProblems(t, err, `^a.json:1:42: Bat: this body is new or changed`)
}
