package check

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
)

// describe prints all that a caller can learn of a link, but for the numbers of its bodies and
// of the kernel's objects.
func describe(l *link.Linked, problems link.Diagnostics) (lines []string) {
	for _, d := range problems {
		lines = append(lines, fmt.Sprint(place(d.Span), d))
	}
	if l == nil || !l.Symbols.Complete {
		return lines
	}
	d := describer{Linked: l, bodies: []string{""}}
	if l.Rules != nil {
		d.table = kernel.NewGame(l.Rules, func(*kernel.Game) kernel.Runner { return nil })
	}
	var bodies []string
	for i, u := range l.Units() {
		b, fault := kernel.Body(i+1), new(kernel.Fault)
		if l.IsVacant(b) {
			d.bodies = append(d.bodies, "a vacant body")
			continue
		}
		l.Blame(fault, b, body.Place{Offset: max(len(u.Text)-1, 0)})
		d.bodies = append(d.bodies, fmt.Sprint(u.Label, u.Text, u.Key(), u.Scope.Name, place(l.Locate(b, body.Place{}, 1).Span), fault))
	}
	for i, text := range d.bodies[1:] {
		if b := kernel.Body(i + 1); !l.IsVacant(b) {
			bodies = append(bodies, text+" over "+d.bodies[l.Original(b)])
		}
	}
	lines = append(lines, slices.Sorted(slices.Values(bodies))...)
	for _, def := range l.Definitions() {
		lines = append(lines, d.definition(def))
	}
	for _, k := range merge.Kinds {
		for _, e := range l.Symbols.Defs.Live(k) {
			lines = append(lines, d.value(reflect.ValueOf(*l.Symbols.Output(e)), 0))
		}
	}
	var tags []string
	for _, t := range l.Symbols.Rules.Tags {
		tags = append(tags, fmt.Sprint(t.Qualified(), l.Symbols.IsAskedFor(t)))
	}
	rules := *l.Symbols.Rules
	rules.Tags, rules.Named, rules.Events = nil, nil, nil // Their order is that of first use.
	return append(lines, fmt.Sprint(slices.Sorted(slices.Values(tags))), d.value(reflect.ValueOf(rules), 1), l.Packs[0].Hash())
}

// place tells versions of a file apart too.
func place(at diag.Span) string {
	if at.File == nil {
		return "nowhere"
	}
	return fmt.Sprint(at.File.Path, len(at.File.Text), at.Offset, at.Length)
}

type describer struct {
	*link.Linked
	// bodies describes each, by its number.
	bodies []string
	// table is nil if the link has errors.
	table *kernel.Game
}

func (d describer) definition(def link.Definition) string {
	parts := []any{def.Kind(), def.ID(), place(def.At()), def.Settings()}
	for _, r := range def.References() {
		parts = append(parts, r.Key, place(r.At), d.bodies[r.Body])
		if r.Body == 0 {
			parts = append(parts, place(r.To.At()))
		}
	}
	card := def.Card()
	if card == nil {
		return fmt.Sprint(parts...)
	}
	reading, _ := d.Reading(card)
	parts = append(parts, d.Unread(card), reading.Phrases, reading.Stops, len(reading.Definitions), d.Symbols.IsLeftOut(card))
	if d.Rules == nil {
		return fmt.Sprint(parts...)
	}
	for _, st := range d.Rules.Stats {
		parts = append(parts, d.table.Show(st, d.Rules.Printed(card, st)))
	}
	for _, p := range d.Rules.Prints(card) {
		parts = append(parts, p.Stat.ID, p.Text, d.bodies[p.Formula])
	}
	var tags []string
	for _, t := range d.Rules.Tags {
		if card.HasTag(t) {
			tags = append(tags, t.Qualified())
		}
	}
	return fmt.Sprint(parts, slices.Sorted(slices.Values(tags)), d.Rules.DefOf(d.Rules.DefValue(card)) == card)
}

// value prints the exported fields of a kernel object. What has a definition of its own is only
// named, but must be the object that the rules have.
func (d describer) value(v reflect.Value, depth int) string {
	var parts []string
	switch x := v.Interface().(type) {
	case kernel.Body:
		return d.bodies[x]
	case kernel.Modifier:
		if x.Stat != nil && x.Stat.Kind != kernel.IntStat && x.Op == kernel.Set {
			if d.table != nil {
				parts = append(parts, d.table.Show(x.Stat, x.Value))
			}
			x.Value = 0
			v = reflect.ValueOf(x)
		}
	case *kernel.Def:
		if x != nil && depth > 1 {
			return fmt.Sprint(x.Qualified(), slices.Contains(d.Symbols.Rules.Defs, x))
		}
	case *kernel.Stat, *kernel.Tag, *kernel.Zone, *kernel.RollTable, *kernel.Deck, *kernel.Phase:
		if !v.IsNil() && depth > 1 && v.Elem().FieldByName("ID").String() != "" {
			return v.Elem().FieldByName("ID").String()
		}
	}
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			return "nil"
		}
		return d.value(v.Elem(), depth)
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, d.value(v.Index(i), depth))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).IsExported() {
				parts = append(parts, d.value(v.Field(i), depth+1))
			}
		}
	default:
		return fmt.Sprint(v)
	}
	return "{" + strings.Join(parts, " ") + "}"
}
