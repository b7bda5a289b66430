package lower

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/compiler/library"
)

func TestFindEscapes(t *testing.T) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", `package p
type T struct{ a [2]int }
func (*T) byPointer() {}
func (T) byValue()    {}
func f(plain, seen, taken int, field, sliced, receiver, copied T, pointer *T, slice []int) {
	_ = func(own int) { _, _ = seen, own }
	_, _, _ = plain, &taken, &(field.a[0])
	_, _, _, _ = sliced.a[:], slice[:], &slice[0], &pointer.a
	receiver.byPointer()
	copied.byValue()
	pointer.byPointer()
}`, 0)
	if err != nil {
		t.Fatal(err)
	}
	src := library.NewSource(types.NewPackage("p", "p"))
	if err := src.Check(fset, []*ast.File{file}, nil, nil); err != nil {
		t.Fatal(err)
	}
	got := map[string]escape{}
	for obj, how := range findEscapes(src.Info, file.Decls[3]) {
		got[obj.Name()] = how
	}
	want := map[string]escape{"seen": captured, "taken": addressed, "field": addressed, "sliced": addressed, "receiver": addressed}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
