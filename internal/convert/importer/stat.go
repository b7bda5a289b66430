package importer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/formula"
)

// statFor returns the declared stat that a column is for, or nil.
func (im *importer) statFor(key string) *kernel.Stat {
	if slices.Contains(reservedKeys, key) {
		return nil
	}
	if st, err := im.declared.Stat(key); err == nil {
		return st
	}
	for _, st := range im.declared.Rules.Stats {
		own := slices.ContainsFunc(im.list.Columns, func(other string) bool { return other != key && fold.Name(other) == fold.Name(st.ID) })
		if st.Pack != "" && !own && !slices.Contains(reservedKeys, st.ID) && cardfile.MayMean(key, st.ID) {
			return st
		}
	}
	return nil
}

// declaredByImport reports whether a stat's declaration is still as an import wrote it.
func (im *importer) declaredByImport(st *kernel.Stat) bool {
	if st.Pack != im.name {
		return false
	}
	v := im.folder.manifest().childObject("stats").get(st.ID)
	return v != nil && im.record.Stats[st.ID] == hash(canonical(*v))
}

var kindNames = map[kernel.StatKind]string{kernel.IntStat: "int", kernel.BoolStat: "bool", kernel.TextStat: "text", kernel.DecimalStat: "decimal"}

// declareStat gives a column the type that its cells have. One that an import
// declared before keeps its type while cards outside the list depend on that.
func (im *importer) declareStat(id string, cells []cardfile.Cell) column {
	kind := im.inferKind(cells)
	if st := im.statFor(id); st != nil {
		widens := st.Kind == kernel.IntStat && kind == kernel.DecimalStat
		id = st.ID
		if !im.declaredByImport(st) || len(cells) == 0 || !widens && im.usedElsewhere(id) {
			return statColumn(id, st.Kind, false)
		}
	} else if len(cells) == 0 {
		im.notef("The column %q is empty.", id)
		return statColumn(id, kind, false)
	}
	// With no default, a card whose cell is empty has no value, rather than 0.
	declaration := `{"type": "` + kindNames[kind] + `"}`
	if len(im.declared.Packs) > 1 {
		// The players of a game should not gain a rarity.
		declaration = `{"type": "` + kindNames[kind] + `", "of": "card"}`
	}
	im.startedStats = im.startedStats || im.folder.manifest().get("stats") == nil
	stats := im.folder.manifest().childObject("stats")
	if stats.get(id) == nil {
		im.newStats = append(im.newStats, id)
	}
	// The same declaration keeps its layout and its comments.
	if hashOf(stats.get(id)) != hash(canonical(mustParse(declaration))) {
		stats.set(id, declaration)
	}
	im.record.Stats[id] = hash(canonical(mustParse(declaration)))
	return statColumn(id, kind, false)
}

// usedElsewhere reports whether a card will keep a value for a key that is not from the list.
func (im *importer) usedElsewhere(key string) bool {
	listed := make(map[defKey]bool, len(im.cards))
	for _, c := range im.cards {
		listed[cardKey(c.id)] = true
		if !im.Overwrite && im.changedByHand(cardKey(c.id), key) {
			return true
		}
	}
	named := sync.OnceValue(func() map[string]bool { return im.referencedIDs(im.untouched()) })
	for r, o := range im.folder.definitions {
		if r.isCard() && !listed[r] && o.holder(key).get(key) != nil && (!im.removable(r) || named()[fold.Name(o.id())]) {
			return true
		}
	}
	return false
}

var (
	starred = regexp.MustCompile(`^(?:\d+ ?[+-] ?)?\*(?: ?[+-] ?\d+)?$`)
	// placeholderCell matches what people type into a cell that has no value.
	placeholderCell = regexp.MustCompile(`^(?i:\p{Pd}+|−|/|n/?a|none|null|nil|nan|#[A-Z/0]+[!?]?)$`)
)

// inferKind takes a column for numbers if two thirds of its values are, since a
// power may be X or ∞.
func (im *importer) inferKind(cells []cardfile.Cell) kernel.StatKind {
	kind, numbers, others, flags, hasYes := kernel.IntStat, 0, 0, 0, false
	for _, c := range cells {
		value, isFlag := cardfile.ParseBool(c)
		switch {
		case c.Number != "":
			numbers++
			if !isWhole(c.Number) {
				kind = kernel.DecimalStat
			}
		case c.Form == cardfile.Inferred && (starred.MatchString(c.Text) || im.isFormula(c.Text)):
			numbers++
		case isFlag:
			flags, hasYes = flags+1, hasYes || value || len(c.Text) > 2
		case !placeholderCell.MatchString(c.Text):
			others++
		}
	}
	switch {
	case hasYes && numbers+others == 0:
		return kernel.BoolStat
	case numbers > 0 && numbers >= 2*(others+flags):
		return kind
	}
	return kernel.TextStat
}

func isWhole(number string) bool {
	_, err := strconv.ParseInt(number, 10, 64)
	return err == nil
}

// isFormula reports whether a text works something out from other columns.
func (im *importer) isFormula(text string) bool {
	if len(text) > 200 || !strings.ContainsAny(text, "+-*/(") {
		return false
	}
	f, err := formula.Parse(text)
	return err == nil && len(f.Names()) > 0 && !slices.ContainsFunc(f.Names(), func(n formula.Name) bool {
		return !slices.ContainsFunc(im.list.Columns, func(key string) bool { return cardfile.MayMean(key, n.Text) })
	})
}

// rangeLike matches a cell such as 1-3, which a pack would evaluate although the designer means a
// range.
var rangeLike = regexp.MustCompile(`^[^\pL]*$`)

func statColumn(id string, kind kernel.StatKind, declared bool) column {
	c := column{key: id, declared: declared}
	switch kind {
	case kernel.IntStat, kernel.DecimalStat:
		c.needsProbe = func(value string) bool { return value[0] == '"' }
		c.value = func(cell cardfile.Cell) string {
			switch {
			case cell.Number != "" && (kind == kernel.DecimalStat || isWhole(cell.Number)):
				return cell.Number
			case cell.Number != "" || cell.Form == cardfile.Nested || rangeLike.MatchString(cell.Text) && !starred.MatchString(cell.Text):
				return ""
			}
			return jsonedit.Quote(cell.Text)
		}
	case kernel.BoolStat:
		c.value = flagOf
	default:
		c.value = func(cell cardfile.Cell) string { text, _ := textOf(cell); return jsonedit.Quote(text) }
		if kind == kernel.EnumStat {
			c.needsProbe = always
		}
	}
	return c
}
