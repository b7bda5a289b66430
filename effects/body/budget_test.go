package body

import (
	"errors"
	"math"
	"strings"
	"testing"
)

func catch(u *Unit, l Limits, run func(*Budget)) (f *Fault) {
	b := NewBudget(l)
	defer func() {
		if recovered := recover(); recovered != nil {
			f = b.Caught(recovered, u, l)
		}
	}()
	run(&b)
	return nil
}

func TestFaults(t *testing.T) {
	limits := Limits{Steps: 3, Depth: 1, Memory: 2048}
	var none []int
	for _, test := range []struct {
		run  func(*Budget)
		want string
	}{
		{func(b *Budget) { b.Spend(1); b.Step(0); b.Scan(2047); b.Scan(1023) }, ""},
		{func(b *Budget) { b.Spend(3); b.Step(0) }, "steps fault: out of steps: the limit is 3 steps (loop turns and calls)"},
		{func(b *Budget) { b.Enter(); b.Leave(); b.Enter() }, ""},
		{func(b *Budget) { b.Enter(); b.Enter() }, "depth fault: calls are nested too deeply: the limit is a call depth of 1"},
		{func(b *Budget) { b.Alloc(-5, 8); b.Alloc(256, 8); b.Alloc(math.MaxInt, 0) }, ""},
		{func(b *Budget) { b.Alloc(256, 8); b.Alloc(1, 1) }, "memory fault: out of memory: the limit is 2 KiB"},
		{func(b *Budget) { b.Alloc(1<<32, 1<<32) }, "memory fault: out of memory: the limit is 2 KiB"},
		{func(*Budget) { Raise(Cycle, "a needs a") }, "cycle fault: a needs a"},
		{func(*Budget) { none[0]++ }, "index fault: index out of range [0] with length 0"},
		{func(*Budget) { _ = 1 / len(none) }, "divide fault: integer divide by zero"},
		{func(*Budget) { panic(errors.New("no")) }, "panic fault: no"},
		{func(*Budget) { panic(&none) }, "panic fault: the host panicked"},
	} {
		got := ""
		if f := catch(testUnit(), limits, test.run); f != nil {
			got = f.Error()
		}
		if got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

func TestPlaces(t *testing.T) {
	u := testUnit()
	fail := func(s Site) Place {
		return catch(u, Limits{}, func(b *Budget) { b.Step(s) }).Place
	}
	if got := fail(7); got != (Place{Offset: 7}) {
		t.Errorf("a site in the unit is at %+v", got)
	}
	got := fail(u.Helpers()[0].Site + 5)
	if got.File != &u.Scope.Uses[0].Files[0] || !strings.HasPrefix(testLib[got.Offset:], "buzz") {
		t.Errorf("a site in a helper is at %+v", got)
	}
	inner := &Fault{Kind: Nil, Place: Place{Offset: 3}}
	if f := catch(u, Limits{}, func(b *Budget) { b.At(9); panic(inner) }); *f != *inner {
		t.Errorf("a fault that was caught before became %+v", f)
	}
}

func TestAbsorb(t *testing.T) {
	full := NewBudget(Limits{Steps: 10, Depth: 5, Memory: 100})
	outer, inner, want := full, full, full
	outer.Spend(1)
	want.Spend(1)
	for _, b := range []*Budget{&inner, &want} {
		b.Spend(3)
		b.Work(90)
		b.Alloc(2, 8)
	}
	outer.Absorb(&inner, &full)
	if outer != want {
		t.Errorf("got %+v, want %+v", outer, want)
	}
}
