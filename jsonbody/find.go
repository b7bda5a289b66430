package jsonbody

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// A pattern is the last keys on the way to a body.
type pattern struct {
	keys      []string
	signature *body.Signature
}

// patternsOf returns a format's patterns in order of precedence.
func patternsOf(f Format) ([]pattern, error) {
	var patterns []pattern
	for _, text := range slices.Sorted(maps.Keys(f.Bodies)) {
		if f.Bodies[text] == nil {
			return nil, fmt.Errorf("the format gives %q no signature", text)
		}
		patterns = append(patterns, pattern{strings.Split(text, "/"), f.Bodies[text]})
	}
	slices.SortStableFunc(patterns, func(a, b pattern) int {
		return cmp.Or(cmp.Compare(len(b.keys), len(a.keys)), slices.Compare(a.wildcards(), b.wildcards()))
	})
	return patterns, nil
}

// wildcards returns where the pattern has a *, last first.
func (p pattern) wildcards() (places []int) {
	for i, key := range slices.Backward(p.keys) {
		if key == "*" {
			places = append(places, i)
		}
	}
	return places
}

func (p pattern) matches(keys []string) bool {
	return len(keys) >= len(p.keys) && slices.EqualFunc(p.keys, keys[len(keys)-len(p.keys):], func(want, key string) bool {
		return want == "*" || want == key
	})
}

// find adds the bodies within n, to which keys lead.
func (r *reader) find(n *jsontree.Node, keys []string, label string) {
	if own := n.Get(r.label); own != nil && (own.Kind == jsontree.String || own.Kind == jsontree.Number) {
		label = own.Text
	}
	for _, item := range n.Items {
		r.find(item, keys, label)
	}
	for _, m := range n.Members {
		inner := append(slices.Clip(keys), m.Key.Text)
		if i := slices.IndexFunc(r.patterns, func(p pattern) bool { return p.matches(inner) }); i >= 0 {
			r.add(source{node: m.Value, label: cmp.Or(label, strings.Join(keys, "/"))}, m.Key.Text, r.patterns[i].signature)
		} else {
			r.find(m.Value, inner, label)
		}
	}
}

func (r *reader) add(s source, key string, signature *body.Signature) {
	if s.node.Kind == jsontree.Null {
		return
	}
	var lines []string
	for _, line := range s.lines() {
		if line.Kind != jsontree.String {
			diag.Errorf(&r.problems, line.Span, "a body is a string or a list of strings, found %s", line.Kind).Card = s.label
			return
		}
		lines = append(lines, line.Text)
	}
	set := r.set
	set.sources = append(set.sources, s)
	set.units = append(set.units, &body.Unit{
		Text: strings.Join(lines, "\n"), Signature: signature, Scope: set.Scope, Label: strings.TrimSpace(s.label + " " + key),
	})
	set.bodies[s.node] = Body(len(set.units))
}
