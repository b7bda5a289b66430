package symbols

import (
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/query/language"
)

// keepFormerID adds the old id to "was", by which saves, computed ids and mods that are not at
// hand still find a card, a stat or a zone.
func (r *rename) keepFormerID(found []reference) {
	sym := r.of.Symbol
	if sym.isGo() {
		return
	}
	pack, old := packNamed(r.docs[0].Linked, sym.Pack), jsonedit.Quote(sym.ID)
	name, was := manifestName, `"was": `+old
	replace := func(span diag.Span, text string) {
		r.edits = append(r.edits, edit{Edit: language.Edit{Span: span, Text: text}, pack: pack, name: name})
	}
	i := slices.IndexFunc(found, func(ref reference) bool { return ref.Declares })
	if i < 0 {
		// It is one of the zones that every game has without declaring them.
		zone := jsonedit.Quote(r.id) + ": {" + was + "}"
		if zones := pack.Manifest().Get("zones"); zones != nil {
			replace(addMember(zones, len(zones.Members)-1, zone))
		} else {
			replace(addMember(pack.Manifest(), len(pack.Manifest().Members)-1, `"zones": {`+zone+"}"))
		}
		return
	}
	name = found[i].name
	object := found[i].whole
	former := object.Get("was")
	items := decode.OneOrMany(former)
	switch back := slices.IndexFunc(items, func(n *jsontree.Node) bool { return n.Text == r.id }); {
	case object.Kind != jsontree.Object:
		replace(object.Span, `{"default": `+object.Source()+", "+was+"}")
	case former == nil && sym.isCard():
		id := slices.IndexFunc(object.Members, func(m jsontree.Member) bool { return end(m.Value.Span) > found[i].Offset })
		replace(addMember(object, id, was))
	case former == nil:
		replace(addMember(object, len(object.Members)-1, was))
	case back >= 0:
		replace(items[back].Span, old)
	case former.Kind == jsontree.String:
		replace(former.Span, "["+former.Source()+", "+old+"]")
	case former.Kind == jsontree.Array && len(items) > 0:
		replace(after(items[len(items)-1]), ", "+old)
	default:
		replace(former.Span, old)
	}
}

func after(n *jsontree.Node) diag.Span { return diag.Span{File: n.File, Offset: end(n.Span)} }

// addMember returns an insertion after the member at an index, or with -1 into an empty object.
// The new member gets a line of its own if that one has.
func addMember(object *jsontree.Node, index int, member string) (diag.Span, string) {
	if index < 0 {
		return diag.Span{File: object.File, Offset: object.Offset + 1}, member
	}
	m, text := object.Members[index], object.File.Text
	before := text[strings.LastIndexByte(text[:m.Key.Offset], '\n')+1 : m.Key.Offset]
	rest, _, _ := strings.Cut(text[end(m.Value.Span):], "\n")
	if strings.TrimSpace(before) == "" && strings.Trim(rest, ", \t") == "" {
		return after(m.Value), ",\n" + before + member
	}
	return after(m.Value), ", " + member
}
