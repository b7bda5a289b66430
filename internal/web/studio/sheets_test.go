package studio

import (
	"bytes"
	"compress/zlib"
	"context"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	printing "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/cantrip-cards/cantrip/internal/dev/browsertest"
)

func TestBuildBalanceAndPrintADeck(t *testing.T) {
	b := browsertest.Open(t)
	mod := folderOf(t, map[string]string{
		"pack.json":  `{"format": 1, "name": "mine", "requires": {"duel": "*"}}`,
		"cards.json": `{"name": "<script>Imp", "type": "Creature", "cost": "{R}", "power": 1, "toughness": 1}`,
	})
	f := startOn(t, "duel", mod)
	b.Go(f.url + "/#/decks?deck=duel:Cinder+Wilds")
	b.WaitText(".legality", "The deck is legal.")

	// By keyboard: find the card, and add one too many.
	b.Click(".decks-page .query")
	b.Press("pack:mine")
	b.WaitText(".pool .search-bar", "1 card")
	b.Press(kb.ArrowDown + strings.Repeat(kb.Enter, 5))
	b.WaitText(".legality", "A deck may hold 4 of <script>Imp, and this has 5.")
	b.Press("-")
	b.WaitText(".legality", "The deck is legal.")
	b.Click(".deck-foot input")
	b.Press("Imps" + kb.Enter)
	b.Wait(`.deck-links a[href*="Imps"]`)
	if saved := string(must(os.ReadFile(filepath.Join(mod, "decks.json")))); !strings.Contains(saved, `{"card": "<script>Imp", "count": 4}`) {
		t.Errorf("decks.json has\n%s", saved)
	}

	b.Click(`.deck-links a[href*="balance"]`)
	b.Click("[name=compiled]")
	b.Click("[name=games]")
	b.Press(kb.End + "000" + kb.Enter)
	b.Until(`document.querySelector("progress").value > 0`)
	b.Click(".stop")
	b.WaitText(".sim-state", "Stopped after")
	b.Until(`document.querySelector(".report iframe")?.contentDocument.body?.innerText.includes("Imps")`)

	for paper, size := range map[string][2]float64{"a4": {210, 297}, "letter": {215.9, 279.4}} {
		browsertest.Eval[string](b, `location.hash = "#/print?deck=mine:Imps&paper=`+paper+`"`)
		b.Wait(`.paper[data-paper="` + paper + `"]`)
		b.WaitText(".print-total", "64 cards on 8 sheets")
		pdf := browsertest.Run(b, "printing", func(ctx context.Context, target *chromedp.Target) (printing.PrintToPDFResult, error) {
			return cdp.Call(ctx, target, printing.PrintToPDF, printing.PrintToPDFParams{PreferCSSPageSize: new(true)})
		}).Data
		if dir := os.Getenv("CANTRIP_SCREENSHOTS"); dir != "" {
			_ = os.WriteFile(filepath.Join(dir, paper+".pdf"), pdf, 0o666)
		}
		if pages := countSized(pdf, regexp.MustCompile(`/MediaBox \[0 0 (\S+) (\S+)\]`), 1, size); pages != 8 {
			t.Errorf("%s: %d pages have the paper's size, want 8", paper, pages)
		}
		if cards := countCards(pdf); cards < 64 {
			t.Errorf("%s: %d rectangles have a card's size, want one at least for each of 64", paper, cards)
		}
	}
}

// countSized counts the matches whose two numbers, times a scale, are points that make a size in millimetres.
func countSized(data []byte, pattern *regexp.Regexp, scale float64, size [2]float64) (n int) {
	for _, m := range pattern.FindAllSubmatch(data, -1) {
		off := func(i int) float64 {
			return math.Abs(must(strconv.ParseFloat(string(m[i+1]), 64))*scale*25.4/72 - size[i])
		}
		if max(off(0), off(1)) < 0.3 {
			n++
		}
	}
	return n
}

// countCards counts the rectangles of 63 by 88 mm. Chromium begins a page with two
// transforms, whose product takes its pixels to points.
func countCards(pdf []byte) (n int) {
	for _, stream := range bytes.Split(pdf, []byte(">> stream\n"))[1:] {
		r, err := zlib.NewReader(bytes.NewReader(stream))
		if err != nil {
			continue
		}
		content, _ := io.ReadAll(r)
		scale := 1.0
		for _, m := range regexp.MustCompile(`(?m)^([\d.]+) 0 0 \S+ \S+ \S+ cm$`).FindAllSubmatch(content, 2) {
			scale *= must(strconv.ParseFloat(string(m[1]), 64))
		}
		n += countSized(content, regexp.MustCompile(`(?m) ([\d.]+) ([\d.]+) re$`), scale, [2]float64{63, 88})
	}
	return n
}
