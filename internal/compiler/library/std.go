package library

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"sync"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/library/stdapi"
	"github.com/cantrip-cards/cantrip/internal/compiler/prelude"
)

const preludePath = "github.com/cantrip-cards/cantrip/internal/compiler/prelude/src/"

const iterSource = `package iter
type Seq[V any] func(yield func(V) bool)
type Seq2[K, V any] func(yield func(K, V) bool)
`

// standard returns the library without an API, which all others share.
var standard = sync.OnceValues(func() (*Library, error) {
	l := &Library{
		hosts:      map[*types.Package]*body.API{},
		sources:    map[*types.Package]*Source{},
		std:        map[string]*types.Package{},
		unfiltered: map[string]*types.Package{},
	}
	if err := l.addSource("iter", iterSource); err != nil {
		return nil, err
	}
	for _, api := range stdapi.All() {
		pkg, err := l.addHost(api)
		if err != nil {
			return nil, err
		}
		l.std[api.Name] = visiblePackage(pkg, api)
	}
	for _, name := range []string{"cmp", "slices", "maps"} {
		texts, err := preludeFiles(name)
		if err != nil {
			return nil, err
		}
		if err := l.addSource(preludePath+name, texts...); err != nil {
			return nil, err
		}
	}
	return l, nil
})

func preludeFiles(name string) ([]string, error) {
	files, err := fs.Glob(prelude.FS, "src/"+name+"/*.go")
	if err != nil {
		return nil, err
	}
	var texts []string
	for _, file := range files {
		text, err := fs.ReadFile(prelude.FS, file)
		if err != nil {
			return nil, err
		}
		texts = append(texts, string(text))
	}
	return texts, nil
}

func (l *Library) addSource(importPath string, texts ...string) error {
	name := path.Base(importPath)
	fset := token.NewFileSet()
	var files []*ast.File
	for _, text := range texts {
		file, err := parser.ParseFile(fset, name, text, parser.SkipObjectResolution)
		if err != nil {
			return fmt.Errorf("the standard package %s: %w", name, err)
		}
		files = append(files, file)
	}
	s := NewSource(types.NewPackage(importPath, name))
	if err := s.Check(fset, files, l.unfiltered, nil); err != nil {
		return fmt.Errorf("the standard package %s: %w", name, err)
	}
	l.sources[s.Types], l.unfiltered[importPath], l.std[name] = s, s.Types, visiblePackage(s.Types, nil)
	return nil
}
