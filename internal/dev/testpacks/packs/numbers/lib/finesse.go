//go:build ignore

package lib

func nimble(c Card) bool {
	gear := c.Attachments()
	return len(gear.Named("Finesse")) > 0 && len(gear.That(Light)) > 0
}
