package command

import (
	"fmt"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
)

// Describe returns where a body is written and what it belongs to, such as "bees.json:4: hive:Drone
// effect".
func (c *PackCommand) Describe(b kernel.Body) string {
	return fmt.Sprintf("%s: %s", c.Linked.Locate(b, body.Place{}, 0).Span, c.Linked.Units()[b-1].Label)
}

// A BodyPlace is where a body is written, and what it belongs to.
type BodyPlace struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Card string `json:"card"`
	// Body is its label, such as "hive:Drone effect".
	Body string `json:"body"`
}

// PlaceOf is Describe as data.
func (c *PackCommand) PlaceOf(b kernel.Body) BodyPlace {
	at := c.Linked.Locate(b, body.Place{}, 0)
	line, _ := at.File.Position(at.Offset)
	return BodyPlace{at.File.Path, line, at.Card, c.Linked.Units()[b-1].Label}
}

// ListUnrun prints the bodies that never ran.
func (c *PackCommand) ListUnrun(what string, bodies []kernel.Body) {
	if len(bodies) > 0 {
		c.Linef("No %s ran %s:", what, Count(len(bodies), "body", "bodies"))
	}
	for _, b := range bodies {
		c.Linef("    %s", c.Describe(b))
	}
}

// Difference describes where an interpreted trace and a compiled one first differ.
func (c *PackCommand) Difference(d *scenario.Difference) string {
	text := "the back ends differ"
	if d.Event > 0 {
		text += fmt.Sprintf(" at event %d", d.Event)
	}
	if d.Body != 0 {
		text += ", in " + c.Describe(d.Body)
	}
	return fmt.Sprintf("%s\n  interp:   %s\n  compiled: %s", text, d.First, d.Other)
}
