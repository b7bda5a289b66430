// Package bigpack makes up packs of any size, to measure how the tools grow with them.
package bigpack

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// A Pack is a mod of duel whose cards are in no deck. Each has a body of one to three
// statements that no other has.
type Pack struct {
	Cards []Card
	// PerFile is how many cards share a file.
	PerFile int
}

// A Card is a definition as it is written.
type Card struct {
	Name      string   `json:"name"`
	Cost      string   `json:"cost"`
	Type      string   `json:"type"`
	Power     int      `json:"power,omitempty"`
	Toughness int      `json:"toughness,omitempty"`
	Text      string   `json:"text,omitempty"`
	Effect    []string `json:"effect,omitempty"`
}

// In a statement, # stands for a number.
var statements = []string{
	"you.Add(Life, #)",
	"you.Opponent().Add(Life, -#)",
	"you.Draw(# % 3)",
	"damage(self, you.Opponent(), #)",
	"if you.Get(Life) < # { you.Draw(1) }",
	"for _, c := range you.Cards(Field) { c.Boost(Power, #, EndOfTurn) }",
	"you.Choose(you.Cards(Hand).FirstN(#)).Move(Grave)",
	`if g.Roll("2d6") > # % 12 { you.Opponent().Cards(Deck).FirstN(2).Move(Grave) }`,
	"pumpAll(creatures(you), #, 1)",
	`g.Log("gained ", you.Count(Grave)+#)`,
}

// New returns the same pack for the same numbers.
func New(cards, perFile int) *Pack {
	p, random := &Pack{PerFile: perFile}, rand.New(rand.NewPCG(1, 2))
	for i := range cards {
		c := Card{Name: fmt.Sprintf("Card %d", i), Cost: fmt.Sprintf("{%d}{%c}", 1+i%6, "WUBRG"[i%5]), Type: "Sorcery"}
		if i%2 == 0 {
			c.Type, c.Power, c.Toughness = "Creature", 1+random.IntN(6), 1+random.IntN(6)
		}
		for line := range 1 + random.IntN(3) {
			n := 1 + i // This makes the body unlike any other.
			if line > 0 {
				n = 1 + random.IntN(9)
			}
			c.Effect = append(c.Effect, strings.ReplaceAll(statements[random.IntN(len(statements))], "#", strconv.Itoa(n)))
		}
		p.Cards = append(p.Cards, c)
	}
	return p
}

// Write writes the pack into a folder.
func (p *Pack) Write(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for i := 0; i < len(p.Cards); i += p.PerFile {
		if err := p.Save(dir, i); err != nil {
			return err
		}
	}
	const manifest = `{"format": 1, "name": "big", "version": "1.0.0", "requires": {"duel": "*"}}`
	return os.WriteFile(filepath.Join(dir, "pack.json"), []byte(manifest), 0o666)
}

// Save writes the file that holds a card, as an editor would after a change to it.
func (p *Pack) Save(dir string, card int) error {
	file := card / p.PerFile
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(p.Cards[file*p.PerFile : min((file+1)*p.PerFile, len(p.Cards))]); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, fmt.Sprintf("cards%05d.json", file)), text.Bytes(), 0o666)
}
