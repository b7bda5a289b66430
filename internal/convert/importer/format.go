package importer

import (
	"github.com/tailscale/hujson"

	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
	"github.com/cantrip-cards/cantrip/internal/pack/packfmt"
)

// Bodies are written as `cantrip fmt` would leave them, and are compared in that form.

// formats reports whether a card's value holds bodies to format. An unedited cell of an export is
// taken as it is, so that a round trip changes nothing.
func (im *importer) formats(row *card, key string) bool {
	if row == nil || !im.hasColumn(key) || !im.columns[im.columnAt[key]].code {
		return false
	}
	return !im.list.Resolved && row.Stamp.Digests[key] != cardfile.Digest(row.Cells[key].Text)
}

// formatted returns a card's value with its bodies formatted. It may be nil.
func formatted(key string, v *hujson.Value) *hujson.Value {
	if v == nil {
		return nil
	}
	return new(mustParse(packfmt.CardValue(key, jsonOf(v))))
}

func jsonOf(v *hujson.Value) string { return string(hujson.Value{Value: v.Value}.Pack()) }

// formatBase renews a base that is the hash of one of some values as it was before formatting.
func (h *history) formatBase(key string, values ...*hujson.Value) {
	for _, v := range values {
		if v != nil && h.base(key) == hashOf(v) {
			h.bases = append([]valueHashes{{key: hashOf(formatted(key, v))}}, h.bases...)
			return
		}
	}
}
