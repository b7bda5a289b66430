package studio

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/cantrip-cards/cantrip/internal/dev/browsertest"
	"github.com/cantrip-cards/cantrip/internal/playtest/runner"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
	"github.com/cantrip-cards/cantrip/internal/release/build"
)

type page struct{ *browsertest.Browser }

func (f *fixture) browse(address string) page {
	p := page{browsertest.Open(f.t)}
	p.Go(f.url + "/#/" + address)
	return p
}

func (p page) control(key string) {
	browsertest.Run(p.Browser, "Ctrl+"+key, chromedp.KeyEvent(key, chromedp.KeyModifiers(kb.ModifierCtrl)))
}

func (p page) run(script string) { browsertest.Eval[bool](p.Browser, script+", true") }

// retype replaces the text of a field.
func (p page) retype(selector, text string) {
	p.Click(selector)
	p.run("document.activeElement.select()")
	p.Press(text)
}

func (p page) focused(selector string) {
	p.Until("document.activeElement.matches(`" + selector + "`)")
}

const (
	theirLife = `.seat[data-seat="1"] .number[data-stat="orchard:life"]`
	wasp      = `.board .slot[data-offered][aria-label="Wasp"]`
)

func TestEditingACardInMidMatch(t *testing.T) {
	f := start(t, nil)
	p := f.browse("table")
	p.Click(".setup .primary")
	p.Click(wasp)
	p.WaitText(theirLife, "19")

	p.run("document.querySelector(`" + wasp + "`).focus()")
	p.Press("i")
	p.Click(".edit-card")
	p.focused(".editor-pane .code textarea")
	p.retype(".editor-pane .code textarea", "you.Opont")
	p.Press(kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft + "p")
	p.WaitText(`.completions [aria-selected="true"]`, "Opponent")
	p.Press(kb.Tab + "().Add(Life, -5)")
	p.WaitText(".editor-pane .generated", "-5")
	p.Click(".editor-pane .save")
	p.WaitText(".status-light", "1 scenario fails")
	p.Click(wasp)
	p.WaitText(theirLife, "14")

	p.retype(".editor-pane .code textarea", "you.Opponent().Add(Lief, -9)")
	p.WaitText(".editor-pane .notes", "undefined: Lief")
	p.WaitText(".editor-pane [data-mark]", "Lief")
	p.control("s")
	p.WaitText(".pack-problems", "undefined: Lief")
	p.Click(wasp)
	p.WaitText(theirLife, "9")

	// Another editor mends it, and the studio's follows.
	f.change("cards.json", "Lief, -9", "Life, -5")
	p.Until(`document.querySelector(".pack-problems").hidden && document.querySelector(".editor-pane .code textarea").value.endsWith("-5)")`)
	p.Click(`[aria-keyshortcuts="s"]`)
	p.WaitText(".toast", "Saved p1: play Wasp in orchard/"+playedFile)
	if !strings.Contains(f.read(playedFile), `"p2": {"life": 9}`) {
		t.Errorf("the scenario is\n%s", f.read(playedFile))
	}

	v, name := f.current(), "p1: play Wasp"
	scenarios, _ := scenario.Read(v.linked)
	compiled := runner.Remote(must(build.Runner(t.Context(), v.linked, false, func() {})), f.Names)
	job := runner.Job{Test: &name}
	results := slices.Concat(must(runner.Local(v.game, scenarios)(t.Context(), job)).Tests, must(compiled(t.Context(), job)).Tests)
	if len(results) != 2 || results[0].Failure+results[1].Failure != "" || results[0].Trace.Compare(&results[1].Trace) != nil {
		t.Errorf("on the two back ends it went %+v", results)
	}
}

func TestACardNamedScriptStaysTextAndKeysReachIt(t *testing.T) {
	f := start(t, nil)
	p := f.browse("cards")
	onlyText := func(selector, text string) {
		t.Helper()
		p.WaitText(selector, text)
		if p.Has(`body script, img[src="x"], .card-type b`) {
			t.Fatalf("%s has become markup", selector)
		}
	}
	onlyText(".tile .card-text", "<img src=x")
	p.Press("/")
	p.focused(".query")
	p.retype(".query", `"<script>"`)
	p.WaitText(".total", "1 result")
	p.Press(kb.ArrowDown)
	p.focused(".tile")
	p.Press(kb.Enter)
	onlyText(".editor-title h1", "<script>")
	onlyText(".code pre", `g.Log("<script>alert(1)</script>")`)

	p.Click(`nav [data-path="table"]`)
	p.Click(`.setup [name="seed"]`)
	p.Press(kb.Enter)
	p.focused(".prompt")
	p.Press("p")
	p.retype(".picker input", `"<script>"`+kb.Enter)
	onlyText(".prompt .option", "play <script>")
	p.Click(`.board .slot[aria-label="<script>"]`)
	onlyText(".log li", "<script>alert(1)</script>")
	p.Press("s")
	onlyText(".toast", "p1: play <script>")
	p.Click(theirLife)
	p.WaitText(".why", "20")
	p.retype(".mover input", "77"+kb.Enter)
	p.WaitText(theirLife, "77")
	p.Press("u")
	p.WaitText(theirLife, "20")
	p.Click(`nav [data-path="scenarios"]`)
	onlyText(".scenarios-page li", "p1: play <script>")
}

func TestTheEditorAddsKeysAndShowsAConflict(t *testing.T) {
	f := start(t, nil)
	p := f.browse("cards")
	p.Click(".search-bar button")
	p.Press("Plum" + kb.Enter)
	p.WaitText(".editor-title h1", "Plum")
	p.retype(".adder input", "effect"+kb.Enter)
	p.focused(".code textarea")
	p.Press("if true {" + kb.Enter + "you.Draw(1)" + kb.Enter + "}")
	f.change("cards.json", `"name": "Plum"`, `"name": "Plum", "power": 3`)
	p.WaitText(".conflict", `"power": 3`)
	p.Click(".conflict button:last-child")
	p.WaitText(".save", "Saved")
	const want = `{
    "name": "Plum",
    "effect": [
      "if true {",
      "  you.Draw(1)",
      "}"
    ]
  }
]
`
	if got := f.read("cards.json"); !strings.HasSuffix(got, want) {
		t.Errorf("the file is\n%s", got)
	}
	p.Click(".switch button:last-child")
	p.retype(`[aria-label="JSON"]`, `{"name": "Plum" "power": 1}`)
	p.WaitText(".notes.general", "line 1")
}
