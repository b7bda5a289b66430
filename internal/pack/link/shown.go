package link

import "strings"

// Art returns the content of a card's image, or nil if it has none. The file is
// that of the pack which named it, and that may be a mod or a parent's pack.
func (d Definition) Art() []byte {
	if d.e.def == nil || d.e.def.Image == "" {
		return nil
	}
	for _, f := range d.l.owners[d.e.get("image").File].Files() {
		if f.Path == d.e.def.Image {
			return f.Data
		}
	}
	return nil
}

// Art returns the image of the card with a pack:id, or nil.
func (l *Linked) Art(card string) []byte {
	pack, id, _ := strings.Cut(card, ":")
	for _, d := range l.Named(pack, id) {
		if data := d.Art(); data != nil && d.Pack() == pack {
			return data
		}
	}
	return nil
}
