package link

import (
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
)

// patchesStat reports whether an edit is like {"patch": {"stat": "life"}, "default": 10}.
func patchesStat(edit *node) bool { return edit.Get("patch").Get("stat") != nil }

// patchDefaults gives stats the defaults that patches have for them.
func (l *linker) patchDefaults() {
	given := map[*kernel.Stat]*node{}
	for _, edit := range l.edits {
		if !patchesStat(edit) {
			continue
		}
		r, ref, value := l.reader(""), edit.Get("patch").Get("stat"), edit.Get("default")
		r.Only(edit, "patch", "default")
		r.Only(edit.Get("patch"), "stat")
		r.Text(ref)
		if !decode.IsString(ref) || l.absentOptional(l.owners[ref.File], ref.Text) {
			continue
		}
		switch st := lookup(l, r, &l.stats, ref); {
		case st == nil:
		case st.Pack == "":
			r.Errorf(ref, "%s is built in, so it has no default to patch", st.ID)
		case value == nil:
			r.Errorf(edit, `a patch of a stat needs a "default"`)
		case given[st] != nil && l.conflict(given[st], value):
			r.Errorf(value, "conflict: %s (%s) and %s (%s) both patch the default of %s", l.owners[given[st].File].Name(), given[st].Span,
				l.owners[value.File].Name(), value.Span, st.ID).Suggestion = "the one that requires the other wins"
		default:
			st.Default, given[st], l.patched[value] = l.value(r, st, value), value, true
		}
	}
}
