package apidoc

import (
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/library"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
)

func effectsOf(t *testing.T) Reference {
	t.Helper()
	r, err := Effects()
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestReferenceIsWhatBodiesSee(t *testing.T) {
	api := effectsapi.API()
	lib, err := library.New(api)
	if err != nil {
		t.Fatal(err)
	}
	got, want := map[string]bool{}, map[string]bool{}
	for _, e := range effectsOf(t).Entries {
		if e.Doc == "" {
			t.Errorf("%v %s has no comment", e.On, e.Name)
		}
		if e.On == nil {
			got[e.Name] = e.Changes
		}
		for _, on := range e.On {
			if e.Kind == Method {
				got[on+"."+e.Name] = e.Changes
			}
		}
	}
	for _, name := range lib.API.Scope().Names() {
		obj := lib.API.Scope().Lookup(name)
		want[name] = api.Symbols[name].Changes
		if _, isType := obj.(*types.TypeName); !isType {
			continue
		}
		for m := range types.NewMethodSet(obj.Type()).Methods() {
			key := name + "." + m.Obj().Name()
			_, listed := got[key]
			_, ofCard := got["Card."+m.Obj().Name()]
			_, ofPlayer := got["Player."+m.Obj().Name()]
			if borrowed := name == "Target" && !listed && (ofCard || ofPlayer); m.Obj().Exported() && !api.Symbols[key].Hidden && !borrowed {
				want[key] = api.Symbols[key].Changes
			}
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the reference differs from the bindings, in its names or in which change the game; run make generate:\n%s", diff)
	}
}

func TestFind(t *testing.T) {
	r := effectsOf(t)
	for _, c := range []struct{ word, has, lacks string }{
		{"draw", "Draw(n int)", "Move("},
		{"you.Draw", "Draw(n int)", "Move("},
		{"Target.Draw", "Draw(n int)", "Move("},
		{"player", "Get(s Stat) int", "Move("},
		{"Card.Move", "Move(z Zone) *", "Pile\n"},
	} {
		if text := r.Find(c.word).Text(); !strings.Contains(text, c.has) || strings.Contains(text, c.lacks) {
			t.Errorf("%s should find %q and not %q:\n%s", c.word, c.has, c.lacks, text)
		}
	}
}

func TestDeclared(t *testing.T) {
	scope := &body.Scope{
		Name: "hive",
		Names: []body.Name{
			{Group: "Stats", Ident: "Power", Type: "Stat"}, {Group: "HiveStats", Ident: "Power", Type: "Stat", Fallback: true},
			{Group: "Stats", Ident: "Attack", Type: "Stat"}, {Group: "Events", Ident: "Attack", Type: "EventKind"},
		},
		Files: []body.File{{Path: "lib/a.go", Text: `package hive

// sting hurts
// a player.
func sting(p Player,
	n int) bool { return true }

const most = 3

// A swarm grows.
type swarm struct{ n int }

func (s *swarm) grow() { s.n++ }
`}},
	}
	var got []string
	list := Declared([]*body.Scope{scope})
	for _, e := range list {
		got = append(got, strings.Join(slices.Concat(e.On, []string{e.Name, e.Signature, e.Doc}), "|"))
	}
	want := []string{
		"Events|Attack|Events.Attack EventKind|", "Stats|Power|Power Stat|", "Stats|Attack|Stats.Attack Stat|",
		"sting|sting(p Player, n int) bool|sting hurts a player.", "most|const most = 3|", "swarm|type swarm struct{ n int }|A swarm grows.",
		"swarm|grow|(s *swarm) grow()|",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatal(diff)
	}
	if e := list[3]; e.Pack != "hive" || e.File != "lib/a.go" || e.Line != 5 {
		t.Errorf("sting is in %s at %s:%d", e.Pack, e.File, e.Line)
	}
}
