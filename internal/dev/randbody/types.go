package randbody

import (
	"fmt"
	"slices"
	"strings"
)

type kind int

const (
	intKind kind = iota
	floatKind
	stringKind
	boolKind
	anyKind
	errorKind
	hostKind
	arrayKind
	sliceKind
	mapKind
	pointerKind
	structKind
	funcKind
)

// A typ is a Go type, and what all its generated values are known to satisfy. Types are
// equal only if they are the same pointer.
type typ struct {
	kind  kind
	text  string
	under string // a basic type's underlying type
	base  string // a variable of a basic type that is in scope everywhere

	// A safe slice has at least two items, and a safe map, pointer or function is not nil.
	// Only safe values are indexed, written, followed or called.
	safe bool
	// A pure function writes only its own variables, so an expression that calls it keeps a
	// specified result.
	pure bool

	elem, key       *typ
	length          int
	fields          []field
	params, results []*typ
	variadic        bool
}

type field struct {
	name     string
	typ      *typ
	embedded bool
}

// The types that every body has.
const (
	intType = iota
	stringType
	boolType
	floatType
	anyType
	errorType
	pieceType
	moodType
	listType // a []int that may be empty
)

func (t *typ) is(kinds ...kind) bool { return slices.Contains(kinds, t.kind) }

// every reports whether t and all the types that it holds by value satisfy ok.
func (t *typ) every(ok func(*typ) bool) bool {
	if t.kind == arrayKind {
		return t.elem.every(ok)
	}
	return ok(t) && !slices.ContainsFunc(t.fields, func(f field) bool { return !f.typ.every(ok) })
}

// zeroable reports whether the zero value is allowed: whether no part of t must be safe.
func zeroable(t *typ) bool { return t.every(func(t *typ) bool { return !t.safe }) }

// equatable reports whether == on t compiles and cannot panic.
func equatable(t *typ) bool {
	return t.every(func(t *typ) bool { return !t.is(anyKind, sliceKind, mapKind, funcKind) })
}

// printable reports whether fmt shows t without an address.
func printable(t *typ) bool {
	return t.every(func(t *typ) bool {
		return !t.is(pointerKind, funcKind) && (!t.is(sliceKind, mapKind) || printable(t.elem))
	})
}

// hasNoTextMethod reports whether t holds nothing with an Error or String method, which
// fmt could not call through a lower-case field.
func hasNoTextMethod(t *typ) bool {
	return t.every(func(t *typ) bool {
		return !t.is(anyKind, errorKind, hostKind, pointerKind) &&
			(t.elem == nil || hasNoTextMethod(t.elem)) && (t.key == nil || hasNoTextMethod(t.key))
	})
}

func anything(*typ) bool          { return true }
func integer(t *typ) bool         { return t.kind == intKind }
func floating(t *typ) bool        { return t.kind == floatKind }
func number(t *typ) bool          { return t.is(intKind, floatKind) }
func textual(t *typ) bool         { return t.kind == stringKind }
func ordered(t *typ) bool         { return t.is(intKind, floatKind, stringKind) }
func slice(t *typ) bool           { return t.kind == sliceKind }
func longSlice(t *typ) bool       { return slice(t) && t.safe }
func maybeEmptySlice(t *typ) bool { return slice(t) && !t.safe }
func array(t *typ) bool           { return t.kind == arrayKind }
func mapping(t *typ) bool         { return t.kind == mapKind }
func nonNilMap(t *typ) bool       { return mapping(t) && t.safe }
func pointer(t *typ) bool         { return t.kind == pointerKind }
func nonNilPointer(t *typ) bool   { return pointer(t) && t.safe }
func maybeNilPointer(t *typ) bool { return pointer(t) && !t.safe }
func indexed(t *typ) bool         { return array(t) || longSlice(t) }
func nilable(t *typ) bool         { return t.is(anyKind, errorKind, sliceKind, mapKind, pointerKind, funcKind) }
func keyable(t *typ) bool {
	return t.is(intKind, stringKind, hostKind) || array(t) && integer(t.elem)
}

func named(text string) func(*typ) bool { return func(t *typ) bool { return t.text == text } }

// of narrows a class of containers by their elements.
func of(container, elem func(*typ) bool) func(*typ) bool {
	return func(t *typ) bool { return container(t) && elem(t.elem) }
}

func orderedMap(t *typ) bool { return mapping(t) && ordered(t.key) }

// typeWhere returns one of the body's types that satisfies ok, or nil.
func (g *generator) typeWhere(ok func(*typ) bool) *typ {
	var found []*typ
	for _, t := range g.types {
		if ok(t) {
			found = append(found, t)
		}
	}
	if found == nil {
		return nil
	}
	return pick(g, found)
}

// componentType returns a type to build another from. Half are int or string, so that
// most values have many uses.
func (g *generator) componentType(ok func(*typ) bool) *typ {
	if g.oneIn(2) {
		return g.types[pick(g, []int{intType, intType, stringType})]
	}
	return g.typeWhere(ok)
}

func basic(k kind, text string) *typ { return &typ{kind: k, text: text, under: text} }

// declareTypes chooses the body's types and constants, and declares them.
func (g *generator) declareTypes() string {
	g.types = []*typ{
		intType: basic(intKind, "int"), stringType: basic(stringKind, "string"),
		boolType: basic(boolKind, "bool"), floatType: basic(floatKind, "float64"),
		anyType: {kind: anyKind, text: "any"}, errorType: {kind: errorKind, text: "error"},
		pieceType: {kind: hostKind, text: "Piece"}, moodType: {kind: hostKind, text: "Mood"},
		listType: {kind: sliceKind, text: "[]int"},
	}
	g.types[listType].elem = g.types[intType]

	a, b, c := g.name("c"), g.name("c"), g.name("c")
	g.constants = []string{a, b, c}
	text := removable(fmt.Sprintf(pick(g, []string{
		"const (\n%s = iota*2 + 1\n%s\n%s\n)\n",
		"const (\n_ = 1 << iota\n%s\n%s\n%s\n)\n",
		"const %s, %s = 7 / 2, 2\nconst %s = %[1]s * %[2]s\n",
	}), a, b, c))

	makers := []func() *typ{g.newSlice, g.newMap, g.newStruct, g.newFunc, g.newPointer, g.newArray}
	g.rand.Shuffle(len(makers), func(i, j int) { makers[i], makers[j] = makers[j], makers[i] })
	makers = slices.Concat([]func() *typ{g.newBasic, g.newBasic}, makers, []func() *typ{pick(g, makers), pick(g, makers)})
	for _, maker := range makers {
		t := maker()
		g.types = append(g.types, t)
		switch {
		case t.kind == structKind && t.text != structText(t):
			text += removable("type " + t.text + " " + structText(t) + "\n")
		case g.oneIn(4) || t.kind == stringKind:
			name := g.name("T")
			text += removable("type " + name + pick(g, []string{" ", " ", " = "}) + t.text + "\n")
			t.text = name
		}
	}
	return text
}

func (g *generator) newBasic() *typ {
	switch g.rand.IntN(8) {
	case 0:
		return basic(floatKind, "float32")
	case 1:
		return basic(stringKind, "string")
	}
	return basic(intKind, pick(g, []string{"int8", "int16", "int32", "int64", "uint8", "uint8", "uint16", "uint32", "uint64", "uint"}))
}

func (g *generator) newSlice() *typ {
	elem := g.componentType(anything)
	return &typ{kind: sliceKind, text: "[]" + elem.text, elem: elem, safe: !g.oneIn(3)}
}

func (g *generator) newArray() *typ {
	elem, n := g.componentType(anything), 2+g.rand.IntN(2)
	return &typ{kind: arrayKind, text: fmt.Sprintf("[%d]%s", n, elem.text), elem: elem, length: n}
}

func (g *generator) newMap() *typ {
	key, elem := g.componentType(keyable), g.componentType(zeroable)
	return &typ{kind: mapKind, text: "map[" + key.text + "]" + elem.text, key: key, elem: elem, safe: !g.oneIn(5)}
}

func (g *generator) newPointer() *typ {
	elem := g.typeWhere(func(t *typ) bool { return t.is(structKind, arrayKind) })
	if elem == nil || g.oneIn(3) {
		elem = g.componentType(anything)
	}
	return &typ{kind: pointerKind, text: "*" + elem.text, elem: elem, safe: !g.oneIn(4)}
}

func (g *generator) newStruct() *typ {
	t := &typ{kind: structKind, text: g.name("T")}
	inner := g.typeWhere(func(t *typ) bool { return t.kind == structKind && t.text[0] == 'T' })
	if inner != nil && !g.oneIn(3) {
		t.fields = append(t.fields, field{inner.text, inner, true})
	}
	for range 1 + g.rand.IntN(3) {
		f := field{name: g.name("F"), typ: g.componentType(anything)}
		if hasNoTextMethod(f.typ) && g.oneIn(2) {
			f.name = strings.ToLower(f.name)
		}
		t.fields = append(t.fields, f)
	}
	switch g.rand.IntN(6) {
	case 0, 1:
		next := &typ{kind: pointerKind, text: "*" + t.text, elem: t}
		g.types = append(g.types, next)
		t.fields = append(t.fields, field{name: g.name("Next"), typ: next})
		if g.oneIn(3) {
			kids := &typ{kind: sliceKind, text: "[]" + next.text, elem: next}
			t.fields = append(t.fields, field{name: g.name("Kids"), typ: kids})
		}
	case 2:
		t.text = structText(t)
	}
	return t
}

func structText(t *typ) string {
	var fields []string
	for _, f := range t.fields {
		if f.embedded {
			fields = append(fields, f.name)
		} else {
			fields = append(fields, f.name+" "+f.typ.text)
		}
	}
	return "struct{ " + strings.Join(fields, "; ") + " }"
}

func (g *generator) newFunc() *typ {
	t := &typ{kind: funcKind, safe: true, pure: g.specified && g.oneIn(2)}
	for range g.rand.IntN(3) {
		t.params = append(t.params, g.componentType(anything))
	}
	t.variadic = g.oneIn(3)
	if t.variadic {
		rest := g.componentType(anything)
		t.params = append(t.params, &typ{kind: sliceKind, text: "[]" + rest.text, elem: rest})
	}
	for range pick(g, []int{0, 1, 1, 1, 2, 2, 3}) {
		t.results = append(t.results, g.componentType(anything))
	}
	t.text = signature(t, nil, nil)
	return t
}

// signature writes out a function type, with the names that are given.
func signature(t *typ, paramNames, resultNames []string) string {
	list := func(types []*typ, names []string, variadic bool) string {
		items := make([]string, len(types))
		for i, item := range types {
			items[i] = item.text
			if variadic && i == len(types)-1 {
				items[i] = "..." + item.elem.text
			}
			if names != nil {
				items[i] = names[i] + " " + items[i]
			}
		}
		return "(" + strings.Join(items, ", ") + ")"
	}
	return "func" + list(t.params, paramNames, t.variadic) + " " + list(t.results, resultNames, false)
}
