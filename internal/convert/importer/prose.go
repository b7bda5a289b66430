package importer

import (
	"go/parser"
	"go/token"
	"regexp"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
)

// Designers use the header "effect" both for Go bodies and for rules text. This file tells them
// apart.

var (
	// goLike matches syntax that no sentence has, even where the Go around it is broken.
	goLike = regexp.MustCompile(`[\w\])}]\.[A-Z]\w*\(|:=|^[\s!(-]*[a-z]\w*(?:\[\w+\])?(?:\.\w+)*\(`)
	// goStart matches how Go without a call may begin, and "Flying" or "ATK = 0" do not.
	goStart = regexp.MustCompile(`^(?:/[/*]|return\b|(?s:[a-z_{].*[={<>]))`)
)

func isGo(text string) bool {
	if goLike.MatchString(text) {
		return true
	}
	if !goStart.MatchString(text) {
		return false
	}
	_, err := parser.ParseFile(token.NewFileSet(), "", "package p\nfunc _() {\n"+text+"\n}", parser.SkipObjectResolution)
	return err == nil
}

// separateProse moves the sentences in the effect column to the card's text, or
// if it has one, to a column of their own.
func (im *importer) separateProse() {
	const spare = "effect_text"
	var places []string
	to := cardfile.Text
	for _, c := range im.cards {
		cell, has := c.Cells[cardfile.Effect]
		c.prose = has && !isNull(cell) && !isGo(lines(cell)) && cardfile.Digest(cell.Text) != c.Stamp.Digests[cardfile.Effect]
		if c.prose {
			places = append(places, c.At)
			if c.Cells[cardfile.Text].Text != "" {
				to = spare
			}
		}
	}
	if len(places) == 0 {
		return
	}
	for _, c := range im.cards {
		if c.prose {
			c.Cells[to] = c.Cells[cardfile.Effect]
			delete(c.Cells, cardfile.Effect)
		}
	}
	if !slices.Contains(im.list.Columns, to) {
		im.list.Columns = append(im.list.Columns, to)
	}
	im.notef("An effect that is no Go was taken as %q: %s.", to, cardfile.ListFirstFew(places))
}
