package server

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/cantrip-cards/cantrip/internal/dev/browsertest"
)

func screenshots(b *browsertest.Browser, name string) {
	b.Screenshot(name + "-wide")
	b.Resize(390, 844)
	b.Screenshot(name + "-narrow")
	b.Resize(1440, 900)
}

// startIn starts a match from the first page, and returns its links.
func startIn(b *browsertest.Browser, s *testServer, game string) []string {
	b.Go(s.url)
	b.Wait(".fan .card")
	screenshots(b, "start-"+game)
	b.Click("button.primary")
	b.Wait(".links")
	screenshots(b, "links-"+game)
	return browsertest.Eval[[]string](b, `[...document.querySelectorAll(".links a")].map((a) => a.href)`)
}

const asking = `.table[aria-busy="false"] .prompt[data-asking]`

// One player uses the mouse and the other the keyboard. The second reloads the
// page, and later both lose the server and find it again by themselves.
func TestTwoBrowsersFinishAMatch(t *testing.T) {
	s := start(t, shippedGame("eights"), Options{})
	browsers := []*browsertest.Browser{browsertest.Open(t), browsertest.Open(t)}
	links := startIn(browsers[0], s, "eights")
	token := func(i int) string { return links[i][strings.Index(links[i], "#")+1:] }
	for i, b := range browsers {
		b.Go(links[i])
	}
	for moves := 0; s.state(token(2)).View.Result == nil; moves++ {
		switch moves {
		case 2:
			browsers[1].Go("about:blank")
			browsers[1].Go(links[1])
		case 4:
			s.stop()
			browsers[1].WaitText(".connection", "reconnecting")
			s = s.restart(s.game)
		}
		seat := int(s.state(token(2)).View.Waiting[0])
		b, before := browsers[seat], s.state(token(seat))
		b.Until(fmt.Sprintf(`document.querySelector('.connection[data-state="connected"]') && document.querySelector(%q) &&
			document.querySelectorAll(".log li").length === %d`, asking, len(before.Log.Lines)))
		switch {
		case seat == 1:
			b.Press("1")
		case b.Has(".slot[data-offered]"):
			b.Click(".slot[data-offered]")
		default:
			b.Click(".option")
		}
		eventually(t, "the answer is taken", func() bool { return s.state(token(seat)).Ask > before.Ask })
	}
	for i, b := range browsers {
		end, want := s.state(token(i)), "A draw"
		if winners := end.View.Result.Winners; len(winners) > 0 {
			want = fmt.Sprintf("Player %d wins", winners[0]+1)
			if int(winners[0]) == i {
				want = "You win"
			}
		}
		if got := b.Text(".result h2"); got != want {
			t.Errorf("p%d reads %q, not %q", i+1, got, want)
		}
		if lines := browsertest.Eval[int](b, `document.querySelectorAll(".log li").length`); lines != len(end.Log.Lines) {
			t.Errorf("p%d's log has %d lines of %d", i+1, lines, len(end.Log.Lines))
		}
	}
	screenshots(browsers[0], "served-eights")
}

func TestPackTextStaysText(t *testing.T) {
	const markup = "<img src=x onerror=alert(1)>"
	s := start(t, interpreted(map[string]string{
		"pack.json": `{"format": 1, "name": "markup", "title": "` + markup + `", "description": "` + markup + `", "stack": true,
			"stats": {"motto": ""}, "zones": {"<i>": {"in_play": true}}}`,
		"assets/art.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>top.ran = true</script></svg>`,
		"game.json": `[{"name": "<script>", "image": "art.svg", "type": "<u>", "text": "` + markup + ` {<b>}", "motto": "</script>` + markup + `"},
			{"deck": "All", "cards": {"<script>": 2}}, {"deck": "<option>", "cards": {"<script>": 2}},
			{"rules": "Markup", "decks": ["All"], "phases": ["main"], "setup": "for _, p := range g.Players() { p.Draw(2) }"},
			{"phase": "main", "pass": true, "actions": [{"action": "play", "zone": "hand", "effect": [
				"self.Move(Field)", "g.Log(\"` + markup + `\")", "you.ChooseDef([]Def{g.Def(\"<script>\")})", "g.Log(you.ChooseNumber(3, 9))", "you.Win()"]}]}]`,
	}), Options{})
	b := browsertest.Open(t)
	check := func(selector, text string) {
		t.Helper()
		b.WaitText(selector, text)
		if browsertest.Eval[bool](b, `document.querySelector('body script, body u, img:not([src*="/art/"]), .symbol b') !== null || "ran" in window`) {
			t.Fatalf("a pack's text has become markup: %s", browsertest.Eval[string](b, "document.body.innerHTML"))
		}
	}
	b.Go(s.url)
	check(".fan .card-name", "<script>")
	check("h1", markup)
	tokens := s.newMatch(`{"seats": [{"name": "` + markup + `"}, {}]}`)
	b.Go(s.url + "/table#" + tokens[0])
	check(".card-name", "<script>")
	check(".who", markup)
	b.Until(`document.querySelector(".card-art img").naturalWidth === 9`)

	browsertest.Eval[bool](b, `document.querySelector(".slot").focus(), true`)
	b.Press("i")
	check(".sheet .card-text", markup)
	b.Press(kb.Enter)
	check(".stack", "play <script>")
	b.Press("0")
	eventually(t, "p2 may respond", func() bool { return s.state(tokens[1]).View.Prompt != nil })
	s.choose(tokens[1], "pass")
	check(".log", markup)
	check(".tray .card-name", "<script>")
	b.Click(".tray .slot")
	b.Click(".numbers input")
	b.Press(kb.Home + kb.Delete + "7" + kb.Enter)
	check(".result", "You win")
	check(".log [data-logged]", "7")

	b.Go(s.url + "/table#wrong")
	b.WaitText(".notice", "No seat has this token")
}

func TestPlayingABotFromTheFirstPage(t *testing.T) {
	s := start(t, shippedGame("duel"), Options{})
	b := browsertest.Open(t)
	b.Go(s.url)
	b.Wait(".fan .card")
	b.Press(kb.Tab + kb.Tab + "Host" + kb.Tab + kb.Tab + kb.ArrowDown + kb.ArrowDown)
	screenshots(b, "start-duel")
	b.Press(kb.Tab + kb.Tab + kb.Enter)
	b.WaitText(".links", "The greedy bot plays this seat")
	b.Go(browsertest.Eval[string](b, `document.querySelector(".links a").href`))
	b.WaitText(`.seat[data-near] .who`, "Host")
	for !strings.Contains(b.Text(".log"), "turn 3") {
		b.Wait(asking)
		if b.Has(".option[data-declines]") {
			b.Press("0")
		} else {
			b.Press("1")
		}
	}
	b.Wait(asking)
	screenshots(b, "served-duel")
}
