package apidoc

import (
	_ "embed"
	"encoding/json"
	"errors"
	"go/types"
	"path"
	"slices"
	"sync"

	"github.com/cantrip-cards/cantrip/internal/compiler/front"
)

//go:embed std.json
var std []byte

// comments has those of the API and of the standard library, as effects.Player.Draw or strings.Cut.
var comments = sync.OnceValue(func() map[string]string {
	var all map[string]string
	api, err := Effects()
	err = errors.Join(err, json.Unmarshal(std, &all))
	if err != nil {
		panic(err) // Both are generated and embedded.
	}
	for _, e := range api.Entries {
		if e.On == nil {
			all["effects."+e.Name] = e.Doc
		}
		for _, owner := range e.On {
			all["effects."+owner+"."+e.Name] = e.Doc
		}
	}
	return all
})

// Comment returns the documentation of something that analyzed code can name: a helper, or a
// part of the API or of the standard library. It is empty for the rest.
func Comment(a *front.Analysis, obj types.Object) string {
	if _, place, ok := a.Declaration(obj); ok {
		isLocal := obj.Parent() != nil && obj.Parent() != obj.Pkg().Scope()
		if place.File == nil || isLocal {
			return ""
		}
		return commentBefore(place.File.Text[:place.Offset])
	}
	if obj.Pkg() == nil {
		return ""
	}
	return comments()[path.Base(obj.Pkg().Path())+"."+Symbol(obj)]
}

// Symbol returns the name of a package's object as an API's table of symbols has it: with its
// type in front if it is a method or a field.
func Symbol(obj types.Object) string {
	if fn, ok := obj.(*types.Func); ok && fn.Signature().Recv() != nil {
		receiver := fn.Signature().Recv().Type()
		if pointer, ok := receiver.(*types.Pointer); ok {
			receiver = pointer.Elem()
		}
		if named, ok := receiver.(*types.Named); ok {
			return named.Obj().Name() + "." + obj.Name()
		}
	}
	if v, ok := obj.(*types.Var); ok && v.IsField() && v.Pkg() != nil {
		for _, name := range v.Pkg().Scope().Names() {
			owner, isType := v.Pkg().Scope().Lookup(name).(*types.TypeName)
			if isType && hasField(owner.Type(), v) {
				return name + "." + v.Name()
			}
		}
	}
	return obj.Name()
}

func hasField(t types.Type, field *types.Var) bool {
	s, ok := t.Underlying().(*types.Struct)
	return ok && slices.Contains(slices.Collect(s.Fields()), field)
}
