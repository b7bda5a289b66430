package link

import (
	"regexp"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
)

const faceDownKey = "works_face_down"

// mindsFaceDown reports whether a body turns its own card up, shows it, or asks how it lies.
var mindsFaceDown = regexp.MustCompile(`\bself\.(TurnFaceUp|Reveal|FaceDown)\(`).MatchString

// worksFaceDown reads the key of an ability or a modifier. Without the key, one such as a
// trap's, whose bodies were plainly written for a face-down card, works.
func (l *linker) worksFaceDown(r decode.Reader, key *node, bodies ...kernel.Body) bool {
	if key != nil {
		return r.Flag(key)
	}
	return slices.ContainsFunc(bodies, func(b kernel.Body) bool { return b != 0 && mindsFaceDown(l.units[b-1].Text) })
}
