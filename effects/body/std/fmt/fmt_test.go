package fmt_test

import (
	"errors"
	gofmt "fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	gostrings "strings"
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/effects/body/std/fmt"
	"github.com/cantrip-cards/cantrip/effects/body/std/internal/stdtest"
	"github.com/cantrip-cards/cantrip/effects/body/std/strings"
)

type zone int

func (z zone) String() string { return [...]string{"deck", "hand"}[z] }

type unit struct {
	Name string
	hp   int
	At   zone
	Next *unit
}

// suited pairs operands with the verbs that suit them.
var suited = []struct {
	verbs    string
	operands []any
}{
	{"vdboOxXcqUsft", []any{0, -7, int8(-128), uint8(200), uint64(math.MaxUint64), '♠', uintptr(9), []int{1, -2}, [2]uint16{3, 4}, map[int]int{2: 1, -1: 0}}},
	{"vbgGxXfFeEd", []any{0.0, -2.5, 1e21, 1e-7, 123456789.0, float32(0.1), math.Inf(1), math.NaN(), 1e300, 2 + 3i, complex64(0.1i), []float64{1.5}}},
	{"vsqxX", []any{"", "héllo\n", "\xff", []string{"a", "b"}, []byte("hi"), [2]byte{1, 2}, []byte(nil), zone(1), []zone{0, 1}, errors.New("no"), []error{nil, errors.New("x")}}},
	{"vtd", []any{true, []bool{false}, nil, "x", []any{nil, 1}}},
	{"d", []any{zone(1), struct{ A, b int }{1, 2}}},
	{"v", []any{unit{"a", 1, 1, nil}, &unit{}, (*unit)(nil), &[]int{1}, map[string]int(nil), map[[2]int]string{{2, 1}: "a", {1, 9}: "b"},
		map[bool][]any{true: {1, "a"}, false: nil}, map[any]int{"b": 1, "a": 2}, struct{ zone }{1}, (func())(nil)}},
}

func TestDirectivesMatchGo(t *testing.T) {
	for _, group := range suited {
		for _, operand := range group.operands {
			for _, verb := range group.verbs {
				for _, flags := range []string{"", "+", "-", "#", " ", "0", "+0", "-0", "# "} {
					for _, size := range []string{"", "7", ".2", "9.0", "."} {
						format := "<%" + flags + size + string(verb) + ">"
						want := gofmt.Sprintf(format, operand)
						var got string
						fault := stdtest.Fault(func(b *body.Budget) { got = fmt.Sprintf(b, format, operand) })
						showsNames := gostrings.Contains(flags, "#") && verb == 'v' || gostrings.ContainsAny(flags, "+#") && gostrings.Contains(want, "%!")
						if fault != nil && !showsNames || fault == nil && got != want {
							t.Errorf("%s of %#v is %q (fault %v), want %q", format, operand, got, fault, want)
						}
					}
				}
			}
		}
	}
}

func TestQuotingMatchesGo(t *testing.T) {
	for _, flags := range []string{"", "+", "-", "#", "0", "-0", "#0", "+#", " "} {
		for _, size := range []string{"", "14", ".2", "14.6", "."} {
			for verb, operands := range map[string][]any{
				"q": {"é\u00a0猫\xff`", "é猫x", []byte("é\n"), 'é', '\u00a0', -1, 0xd800, uint64(1 << 63)},
				"U": {'é', '\u00a0', 'a', -1, 0xd800, uint64(1<<32 + 'a')},
			} {
				for _, operand := range operands {
					format := "%" + flags + size + verb
					if got, want := fmt.Sprintf(stdtest.Budget(), format, operand), gofmt.Sprintf(format, operand); got != want {
						t.Errorf("%s of %#v is %s, want %s", format, operand, got, want)
					}
				}
			}
		}
	}
}

func TestOddFormatsMatchGo(t *testing.T) {
	pieces := []string{"%", "%", "%", "d", "v", "s", "w", "[1]", "[2]", "[9]", "[", "]", "[x]", "*", ".", "3", "0", "-", " ", "é", "\xff"}
	operands := []any{3, -4, "x", nil, uint8(2)}
	r := rand.New(rand.NewPCG(1, 1))
	for range 100_000 {
		format := ""
		for range r.IntN(8) {
			format += pieces[r.IntN(len(pieces))]
		}
		r.Shuffle(len(operands), func(i, j int) { operands[i], operands[j] = operands[j], operands[i] })
		some := operands[:r.IntN(4)]
		if got, want := fmt.Sprintf(stdtest.Budget(), format, some...), gofmt.Sprintf(format, some...); got != want {
			t.Fatalf("%q of %v is %q, want %q", format, some, got, want)
		}
	}
}

func TestSpacingMatchesGo(t *testing.T) {
	type name string
	operands := []any{1, 2, "a", "b", nil, name("c"), zone(0), 1.5, errors.New("e")}
	b := stdtest.Budget()
	var w strings.Builder
	_, _ = fmt.Fprint(b, &w, operands...)
	_, _ = fmt.Fprintln(b, &w, operands...)
	n, _ := fmt.Fprintf(b, &w, "%03d", 7)
	want := gofmt.Sprint(operands...) + gofmt.Sprintln(operands...)
	if got := fmt.Sprint(b, operands...) + fmt.Sprintln(b, operands...); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := fmt.Sprint(b, &w); got != want+"007" || n != 3 {
		t.Errorf("the builder holds %q, and the last write was %d bytes", got, n)
	}
}

func TestErrorfWraps(t *testing.T) {
	first, second := errors.New("first"), errors.New("second")
	b := stdtest.Budget()
	if err := fmt.Errorf(b, "a %v", first); errors.Is(err, first) {
		t.Error("an operand of the v verb was wrapped")
	}
	if err := fmt.Errorf(b, "a %w", first); errors.Unwrap(err) != first || err.Error() != "a first" {
		t.Errorf("got %q around %v", err, errors.Unwrap(err))
	}
	err := fmt.Errorf(b, "%[2]w %[1]w %[1]w", first, second)
	if causes := err.(interface{ Unwrap() []error }).Unwrap(); !slices.Equal(causes, []error{first, second}) {
		t.Errorf("causes are %v", causes)
	}
}

// The interpreter makes its structs by reflection, and they have no names.
func TestInterpretedShapesPrintAlike(t *testing.T) {
	outcome := func(v any) (text string) {
		if fault := stdtest.Fault(func(b *body.Budget) { text = fmt.Sprint(b, v) }); fault != nil {
			return fault.Error()
		}
		return text
	}
	type compiled struct{ why any }
	shape := reflect.StructOf([]reflect.StructField{{Name: "why", PkgPath: "pack", Type: reflect.TypeFor[any]()}})
	for _, held := range []any{1, "a", errors.New("e"), zone(1), []zone{0}, map[string]int{"a": 1}, new(int)} {
		interpreted := reflect.NewAt(shape, reflect.ValueOf(&compiled{held}).UnsafePointer()).Elem()
		if got, want := outcome(interpreted.Interface()), outcome(compiled{held}); got != want {
			t.Errorf("holding %T: interpreted %q, compiled %q", held, got, want)
		}
	}
}

type rank int

func (r rank) Compare(other rank) int { return int(other - r) }

func TestKeysFollowTheirCompareMethod(t *testing.T) {
	if got := fmt.Sprint(stdtest.Budget(), map[rank]int{1: 0, 3: 0, 2: 0}); got != "map[3:0 2:0 1:0]" {
		t.Errorf("got %s", got)
	}
}

func TestFaults(t *testing.T) {
	printing := func(format string, operands ...any) func(*body.Budget) {
		return func(b *body.Budget) { fmt.Sprintf(b, format, operands...) }
	}
	cycle := []any{nil}
	cycle[0] = cycle
	var shared any
	for range 80 {
		shared = []any{shared, shared}
	}
	huge := gostrings.Repeat("x", 1<<20)
	stdtest.CheckFailures(t, []stdtest.Failure{
		{Name: "address verb", Kind: body.Panic, Run: printing("%p", new(int))},
		{Name: "type verb", Kind: body.Panic, Run: printing("%T", 1)},
		{Name: "Go syntax", Kind: body.Panic, Run: printing("%#v", 1)},
		{Name: "hidden String method", Kind: body.Panic, Run: printing("%v", struct{ at zone }{1})},
		{Name: "pointer to a number", Kind: body.Panic, Run: printing("%v", new(int))},
		{Name: "inner pointer", Kind: body.Panic, Run: printing("%v", unit{Next: &unit{}})},
		{Name: "function", Kind: body.Panic, Run: printing("%v", func() {})},
		{Name: "insides of an error", Kind: body.Panic, Run: printing("%d", errors.New("e"))},
		{Name: "extra struct", Kind: body.Panic, Run: printing("", unit{})},
		{Name: "unordered keys", Kind: body.Panic, Run: printing("%v", map[float64]int{math.NaN(): 1, math.NaN(): 2})},
		{Name: "width", Kind: body.Memory, Run: printing("%999999999d", 1)},
		{Name: "precision operand", Kind: body.Memory, Run: printing("%.*f", math.MaxInt, 1.0)},
		{Name: "many widths", Kind: body.Memory, Run: printing("%999999d", make([]int, 1000))},
		{Name: "shared text", Kind: body.Memory, Run: printing("%v", slices.Repeat([]string{huge}, 1000))},
		{Name: "cycle", Kind: body.Depth, Run: printing("%v", cycle)},
		{Name: "shared structure", Kind: body.Steps, Run: printing("%v", shared)},
		{Name: "items of no size", Kind: body.Steps, Run: printing("%v", make([]struct{}, 1<<40))},
		{Name: "open brackets", Kind: body.Steps, Run: printing(gostrings.Repeat("%[", 1<<20))},
	})
}

func TestAllocatesOnlyTheResult(t *testing.T) {
	b := stdtest.Budget()
	operands := []any{"hit", 1000, 2.5}
	if n := testing.AllocsPerRun(100, func() { fmt.Sprintf(b, "%s for %d at %.1f", operands...) }); n > 1 {
		t.Errorf("%v allocations", n)
	}
}
