package interp

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/toy"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyapi"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyrun"
)

func result(t *testing.T, in *Interpreter, u *body.Unit) string {
	o, err := toyrun.Run(in, u)
	if err != nil || o.Fault != "" {
		t.Errorf("%s: %v %+v", u.Text, err, o)
	}
	return o.Result
}

func TestOneKeyIsLinkedToEachScope(t *testing.T) {
	c := toyrun.Case{Text: `fmt.Sprint(table.At(2).Get(Power), power(table))`, Lib: `func power(t Table) int { return t.Find("bee").Get(Power) }`}
	first, second := c.Unit(), c.Unit()
	second.Scope.Names[0].Value = toy.NewCounter(3)
	in := New(toyapi.API())
	if a, b, again := result(t, in, first), result(t, in, second), result(t, in, first); a != "3 2" || b != "0 0" || again != a {
		t.Errorf("got %q, %q and %q", a, b, again)
	}
	if in.Len() != 1 {
		t.Errorf("%d keys are prepared, want 1", in.Len())
	}
}

func TestKeep(t *testing.T) {
	in := New(toyapi.API())
	kept, dropped := toyrun.Case{Text: `"kept"`}.Unit(), toyrun.Case{Text: `"dropped"`}.Unit()
	result(t, in, kept)
	f, err := in.Load(dropped)
	if err != nil {
		t.Fatal(err)
	}
	in.Keep([]*body.Unit{kept})
	if in.Len() != 1 {
		t.Errorf("%d keys are prepared, want 1", in.Len())
	}
	b := body.NewBudget(body.DefaultLimits())
	if got := f.(func(*body.Budget, toy.Table) string)(&b, toy.Table{}); got != "dropped" {
		t.Errorf("a function of a dropped unit gave %q", got)
	}
}

func TestLoadErrors(t *testing.T) {
	in := New(toyapi.API())
	for _, test := range []struct {
		toyrun.Case
		want string
	}{
		{toyrun.Case{Name: "first", Text: "\n  Powr"}, "first:2:3: undefined: Powr; did you mean Power?"},
		{toyrun.Case{Name: "second", Text: "\n  Powr"}, "second:2:3"},
		{toyrun.Case{Text: "f()", Lib: "func f() string { return 1 }"}, "lib.go:1:26: cannot use 1"},
		{toyrun.Case{Name: "dog", Text: `table.Find("dog").String()`}, `dog: linking the piece "dog"`},
	} {
		if _, err := in.Load(test.Unit()); err == nil || !strings.HasPrefix(err.Error(), test.want) {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
	if got := result(t, in, toyrun.Case{Text: "g()", Lib: "func f() string { return 1 }\nfunc g() string { return `g` }"}.Unit()); got != "g" {
		t.Errorf("beside a broken helper that it does not reach, a body gave %q", got)
	}
}

func TestConcurrentUse(t *testing.T) {
	c := toyrun.Case{Lib: `type list struct { n int; next *list }
func sum(l *list) int { if l == nil { return 0 }; return l.n + sum(l.next) }`, Text: `var l *list
for i, p := range table.Pieces().Where(func(p Piece) bool { return p.Get(Power) > 1 }) { l = &list{i + p.Get(Power), l} }
m := map[string]int{"n": sum(l)}
return fmt.Sprint(m, slices.Sorted(maps.Values(m)))`}
	in := New(toyapi.API())
	shared, err := in.Load(c.Unit())
	if err != nil {
		t.Fatal(err)
	}
	var workers sync.WaitGroup
	for w := range 4 {
		workers.Go(func() {
			own := c
			own.Text += fmt.Sprint("//", w%2)
			for range 50 {
				b := body.NewBudget(body.DefaultLimits())
				got := shared.(func(*body.Budget, toy.Table) string)(&b, toy.NewTable(&toy.State{}))
				if want := "map[n:6] [6]"; got != want || result(t, in, own.Unit()) != want {
					t.Errorf("got %q, want %q", got, want)
				}
			}
		})
	}
	workers.Wait()
}

func TestAFaultPrintsNothing(t *testing.T) {
	file, err := os.Create(t.TempDir() + "/stderr")
	if err != nil {
		t.Fatal(err)
	}
	stderr := os.Stderr
	os.Stderr = file
	o, err := toyrun.Run(New(toyapi.API()), toyrun.Case{Text: `func() string { panic("no") }()`}.Unit())
	os.Stderr = stderr
	if err != nil || o.Fault != body.Panic {
		t.Errorf("got %+v, %v", o, err)
	}
	if n, err := file.Seek(0, io.SeekEnd); n != 0 || err != nil {
		t.Errorf("%d bytes went to standard error (%v)", n, err)
	}
	if err := file.Close(); err != nil {
		t.Error(err)
	}
}

func TestTheGreatestDepthEndsInAFault(t *testing.T) {
	u := toyrun.Case{Text: "f()", Lib: "func f() string { return f() }"}.Unit()
	f, err := New(toyapi.API()).Load(u)
	if err != nil {
		t.Fatal(err)
	}
	limits := body.Limits{Steps: 1 << 40, Depth: 1 << 40}
	b := body.NewBudget(limits)
	defer func() {
		if fault := b.Caught(recover(), u, limits); fault.Kind != body.Depth {
			t.Errorf("got %v", fault)
		}
	}()
	f.(func(*body.Budget, toy.Table) string)(&b, toy.Table{})
}

func BenchmarkLoad(b *testing.B) {
	in := New(toyapi.API())
	for i := 0; b.Loop(); i++ {
		if _, err := in.Load(toyrun.Case{Text: fmt.Sprintf(`for _, p := range table.Pieces() { p.Bump(%d) }; return ""`, i)}.Unit()); err != nil {
			b.Fatal(err)
		}
	}
}
