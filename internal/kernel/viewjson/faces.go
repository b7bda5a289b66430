package viewjson

import (
	"slices"

	"github.com/cantrip-cards/cantrip/engine/view"
)

// A writtenFace is a copy of a face, with its JSON. Most cards read the same from one view to the
// next, and comparing their texts is quick, since those are shared.
type writtenFace struct {
	face view.Face
	json []byte
}

// cachedFace writes the face of the card with an id.
func (e *Encoder) cachedFace(id int, f *view.Face) {
	if e.faces == nil {
		e.faces = new([faceSlots]writtenFace)
	}
	last := &e.faces[uint(id)%faceSlots]
	if sameFace(&last.face, f) {
		e.out = append(e.out, last.json...)
		return
	}
	start := len(e.out)
	e.face(f)
	own := *f
	own.Types, own.Keywords = append(last.face.Types[:0], f.Types...), append(last.face.Keywords[:0], f.Keywords...)
	own.Stats = append(last.face.Stats[:0], f.Stats...)
	last.face, last.json = own, append(last.json[:0], e.out[start:]...)
}

const faceSlots = 128

func sameFace(a, b *view.Face) bool {
	return a.Card == b.Card && a.Name == b.Name && a.Text == b.Text && a.Image == b.Image && a.Cost == b.Cost && a.TypeLine == b.TypeLine &&
		slices.Equal(a.Types, b.Types) && slices.Equal(a.Keywords, b.Keywords) && slices.Equal(a.Stats, b.Stats)
}
