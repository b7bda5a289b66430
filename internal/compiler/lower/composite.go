package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

const (
	mapSize       = 48 // the charge for an empty map
	entryOverhead = 16 // the charge for an entry, beyond its key and value

	// maxMapCapacity bounds the capacity that a map starts with. Ranging and clearing are
	// charged by a map's length, but take time by its capacity.
	maxMapCapacity = 1024
)

func (l *lowerer) composite(e *ast.CompositeLit) value {
	t := l.typeOf(e)
	if isPointer(t) { // An element of another literal, with &T left out.
		pointer := l.allocate(l.compose(e, elemOf(t)))
		return value{l.convertUnguarded(pointer.atom, l.irType(t)), t}
	}
	return l.compose(e, t)
}

func (l *lowerer) compose(e *ast.CompositeLit, t types.Type) value {
	switch under := t.Underlying().(type) {
	case *types.Struct:
		return l.letComposite(t, l.structLit(e, under))
	case *types.Map:
		m := l.makeMap(t, l.integer(int64(len(e.Elts))))
		for _, element := range e.Elts {
			pair := element.(*ast.KeyValueExpr)
			key := l.key(m, l.value(pair.Key))
			entry := l.assignable(l.value(pair.Value), under.Elem())
			l.emitEffect(ir.Put{Map: m.atom, Key: key, Value: entry})
			l.noteBoxedIn(m.atom, entry)
		}
		return m
	}
	var c ir.Compose
	next := 0
	for _, element := range e.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			index, _ := constant.Int64Val(constant.ToInt(l.src.Info.Types[pair.Key].Value))
			if index > maxValueSize {
				panic(tooLarge{})
			}
			next, element = int(index), pair.Value
		}
		c.Elements = append(c.Elements, ir.Element{Index: next, Value: l.assignable(l.value(element), elemOf(t))})
		next++
		c.Len = max(c.Len, next)
	}
	if size := l.irType(t).Elem.Size; is[*types.Slice](t) && c.Len > 0 {
		if int64(c.Len)*size > maxValueSize {
			panic(tooLarge{})
		}
		l.chargeAlloc(l.integer(int64(c.Len)), size)
	}
	return l.letComposite(t, c)
}

func (l *lowerer) structLit(e *ast.CompositeLit, t *types.Struct) ir.Compose {
	var c ir.Compose
	for i, element := range e.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			element = pair.Value
			for i = 0; t.Field(i).Name() != pair.Key.(*ast.Ident).Name; {
				i++
			}
		}
		if v, field := l.value(element), t.Field(i); v.atom != nil && field.Name() != "_" {
			l.routine.noteFieldWrite(field.Name())
			c.Elements = append(c.Elements, ir.Element{Index: i, Value: l.assignable(v, field.Type())})
		}
	}
	return c
}

func entrySize(m *ir.Type) int64 { return m.Key.Size + m.Elem.Size + entryOverhead }

func (l *lowerer) makeMap(t types.Type, capacity ir.Atom) value {
	l.chargeAlloc(l.integer(1), mapSize)
	if n, known := constantInt(capacity); !known || n > 0 {
		l.chargeAlloc(capacity, entrySize(l.irType(t)))
	}
	if n, known := constantInt(capacity); !known || n > maxMapCapacity {
		capacity = l.extremum(token.LSS, []ir.Atom{capacity, l.integer(maxMapCapacity)})
	}
	return l.let(t, ir.Make{Len: capacity})
}

// key converts k to the key type of m, and charges for hashing it.
func (l *lowerer) key(m, k value) ir.Atom {
	t := m.typ.Underlying().(*types.Map).Key()
	key := l.assignable(k, t)
	l.chargeCompare(value{key, t})
	return key
}

// put sets an entry, and charges for it if it is new.
func (l *lowerer) put(m, key, v ir.Atom) {
	delete(l.boxedIn, m)
	l.guardNil(m, "assignment to entry in nil map")
	l.chargeCopy(v.TypeOf())
	before := l.length(m)
	l.emitEffect(ir.Put{Map: m, Key: key, Value: v})
	l.emitIf(l.operate(token.NEQ, l.length(m), before), func() { l.chargeAlloc(l.integer(1), entrySize(m.TypeOf())) })
}
