package lsp

import (
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

func (e *editor) quickFixes(name, text string) (fixes []*protocol.CodeAction) {
	e.t.Helper()
	at := e.at(name, text).Position
	actions, err := e.CodeAction(e.t.Context(), &protocol.CodeActionParams{TextDocument: e.id(name), Range: protocol.Range{Start: at, End: at}})
	e.must(err)
	for _, a := range actions {
		fixes = append(fixes, a.(*protocol.CodeAction))
	}
	return fixes
}

func TestDidYouMeanPutsTheWordRight(t *testing.T) {
	e := newEditor(t, hive())
	e.write("hive/more.json", `[
		{"name": "\"Queen\" é", "sting": "2 * honey", "effect": "you.Create(g.Def(\"Bee\"), Hand); _ = targets[0]"},
		{"deck": "e", "cards": {"\"Queen\" é": 1}},
		{"name": "Hive", "abilities": [{"on": "enter", "do": "you.Draw(1)"}]}]`)
	for _, c := range []struct{ file, right, wrong string }{
		{"cards.json", "Draw(1)", "Drw(1)"},
		{"cards.json", "feed", "fead"},
		{"cards.json", `"effect"`, `"efect"`},
		{"cards.json", `"sting"`, `"stng"`},
		{"rules.json", `"Wasp":`, `"W\u0073ap":`},
		{"more.json", `"\"Queen\" é": 1`, `"\"Quen\" é": 1`},
		{"more.json", `honey`, `hony`},
		{"more.json", `targets[0]`, `target`},
		{"more.json", `"enter"`, `"entre"`},
		{"more.json", `\"Bee\"`, `\"Bea\"`},
		{"pack.json", `"player"`, `"playr"`},
		{"cards.test.json", `"honey"`, `"hony"`},
		{"lib/helpers.go", "Honey", "Honny"},
	} {
		name := "hive/" + c.file
		right := e.text(name)
		e.setText(name, strings.Replace(right, c.right, c.wrong, 1))
		if fixes := e.quickFixes(name, c.wrong[:2]+"‸"+c.wrong[2:]); len(fixes) > 0 {
			e.apply(fixes[0].Edit)
		}
		if got := e.text(name); got != right {
			t.Errorf("%s became\n%s", c.wrong, got)
			e.setText(name, right)
		}
	}
}

func TestDeclaringAMissingStat(t *testing.T) {
	for _, c := range []struct{ card, want string }{
		{`"wax": 2`, `"wax": 0`},
		{`"wax": 0.5`, `"wax": {"type": "decimal"}`},
		{`"stats": {"wax": true}`, `"wax": false`},
		{`"wax": "soft"`, `"wax": ""`},
		{`"sting": "wax + 1"`, `"wax": 0`},
		{`"effect": "you.Add(WaxCells, 1)"`, `"wax cells": 0`},
		{`"effect": "you.Draw(self.Get(Stats.Wax))"`, `"wax": 0`},
		{`"effect": "if Wax.Of(self) { you.Draw(1) }"`, `"wax": false`},
		{`"effect": "Wax.Set(self, true)"`, `"wax": false`},
		{`"effect": "if Wax.Of(self) == \"a\" { you.Draw(1) }"`, `"wax": ""`},
		{`"effect": "Wax.Set(self, 1.5)"`, `"wax": {"type": "decimal"}`},
		{`"effect": "you.Cards(Hand).Mark(Wax, true)"`, `"wax": false`},
		{`"effect": "self.Move(Wax)"`, ""},
		{`"effect": "Wax(1)"`, ""},
	} {
		t.Run(c.card, func(t *testing.T) {
			crlf := strings.NewReplacer("\n", "\r\n").Replace
			e := newEditor(t, hive())
			e.write("hive/pack.json", crlf(hiveManifest))
			text := `{"name": "Moth", ` + c.card + "}"
			e.setText("hive/new.json", text)
			fixes := e.quickFixes("hive/new.json", text[strings.Index(text, "ax"):])
			i := slices.IndexFunc(fixes, func(a *protocol.CodeAction) bool { return strings.HasPrefix(a.Title, "Declare") })
			if (i >= 0) != (c.want != "") {
				t.Fatalf("got %d fixes, and the declaration at %d", len(fixes), i)
			}
			if i < 0 {
				return
			}
			e.apply(fixes[i].Edit)
			if got, want := e.text("hive/pack.json"), crlf(strings.Replace(hiveManifest, `"sting": 0`, "\"sting\": 0,\n    "+c.want, 1)); got != want {
				t.Errorf("got %q\nwant %q", got, want)
			}
			e.settle()
		})
	}
}

func TestDeclaringAModsFirstStat(t *testing.T) {
	e := newEditor(t, hive())
	e.write("mod/pack.json", `{"format": 1, "name": "mod", "requires": {"hive": "*"}}`)
	e.setText("mod/cards.json", `{"name": "Moth", "dust": 1}`)
	e.apply(e.quickFixes("mod/cards.json", "dust")[0].Edit)
	if got := e.text("mod/pack.json"); got != `{"format": 1, "name": "mod", "requires": {"hive": "*"}, "stats": {"dust": 0}}` {
		t.Errorf("got %s", got)
	}
	e.settle()
}

func TestTheFirstFixSuitsTheUseOfTheName(t *testing.T) {
	e := newEditor(t, hive())
	e.write("hive/lib/more.go", "package lib\nfunc sting(p Player) {}")
	for _, c := range [][3]string{
		{"stnig(you)", "stnig", "Change to sting"},
		{"you.Add(Stnig, 1)", "Stnig", "Change to Sting"},
		{"you.Add(Armor, 1)", "Armor", `Declare the stat "armor" in pack.json`},
		{"g.Add(Round, 1)", "Round", `Declare the stat "round" in pack.json`},
		{"if Tapped.Of(self) { feed(you) }", "Tapped", `Declare the stat "tapped" in pack.json`},
		{"self.Move(Exile)", "Exile", ""},
		{"self.Move(Hony)", "Hony", "Change to Honey"},
		{"self.Move(Hiney2)", "Hiney2", ""},
		{"_ = Armor", "Armor", ""},
		{"_ = make(Piel, 0)", "Piel", "Change to Pile"},
		{"var c Crad; _ = c", "Crad", "Change to Card"},
		{"_ = mni(1, 2)", "mni", "Change to min"},
		{"_ = slcies.Max([]int{1})", "slcies", "Change to slices"},
	} {
		e.setText("hive/new.json", `{"name": "Moth", "effect": "`+c[0]+`"}`)
		var got string
		if fixes := e.quickFixes("hive/new.json", c[1]); len(fixes) > 0 {
			got = fixes[0].Title
		}
		if got != c[2] {
			t.Errorf("%s: the first fix is %q, want %q", c[0], got, c[2])
		}
		e.awaitLastEdit()
		if all := strings.Join(e.messages(), "\n"); strings.Contains(all, "is a method") {
			t.Errorf("%s: %s", c[0], all)
		}
	}
}
