package randbody

// anyTypeTemplates are the templates of expressions that suit any type.
var anyTypeTemplates = []string{
	"func() @t { return ?t }()",
	"func(#1 @t) @t { tick(?i); return #1 }(?t)",
	"(*new($t))",
}

// expressions are the templates of expressions. Each gives exactly its group's
// type t, is not a constant, and is safe if t is.
var expressions = []templateGroup{
	{is: integer, templates: []string{
		"($t + ?t)", "(?t - $t)", "($t * ?t)", "($t - ($t - ?t))", "($t + $t*?t)", "($t / ($t | 1))", "($t % 5)",
		"($t & ?t)", "($t | ?t)", "($t ^ ?t)", "($t &^ ?t)", "(-$t)", "(^$t)", "(- -$t)", "(+$t)",
		"($t << ($n & 7))", "($t >> uint8($i))", "($t | 1<<($i&7))", "@t(1<<($n&3))", "($t >> 2)",
		"min($t, ?t)", "max(?t, $t, ?t)", "@t($n)", "@t($i)", "@t(tick(?i))", "@t(float64($i&127) / 4)",
	}},
	{is: integer, needs: unspecified, templates: []string{"@t($f)", "@t($f * 1e18)", "@t(cap($l))", "@t(cap(append($l, ?i)))"}},
	{is: integer, needs: faulting, templates: []string{"($t / $t)", "($t % ($t & 1))", "($t << (int8($i) % 4))"}},
	{is: named("int"), templates: []string{
		"tick(?i)", "tick(?i)", "tick(?i)", "len($s)", "len([]rune($s))", "int(($s + \"z\")[0])", "cmp.Compare($s, ?s)",
		"strings.Index($s, $w)", "strings.Count($s, \"a\")", "len(strings.Fields($s))", "cmp.Or($i, ?i)",
		"sort.Search(8, func(#1 int) bool { return ^1i$b })",
		"$p.Power()", "$p.Add(?i)", "Piece.Power($p)", "int($m)", "table.Sum()", "table.Sum(?i, ?i)", "table.Sum($l...)",
		"len(table.Where(func(#1 Piece) bool { return ^1p$b }))", "len(table.Where(In(?m)))",
		"table.Apply(Boost{Power: ?i})", "table.Apply(Boost{?i, func(#1 Piece) bool { return ^1p$b }})",
	}},
	{is: named("int"), with: slice, templates: []string{"len($x)", "slices.IndexFunc($x, func(#1 @e) bool { return ^1e$b })"}},
	{is: named("int"), with: of(slice, ordered), templates: []string{"slices.Index($x, ?e)", "slices.Compare($x, $x)"}},
	{is: named("int"), with: mapping, templates: []string{"len($x)"}},
	{is: named("int"), needs: faulting, templates: []string{
		"$l[$i]", "$a.(int)", "len($s[$i:])", "int($s[$i])", "len(slices.Clip($l)[:$i&3])", "slices.Max($l)",
		"[3]int{1, 2, 3}[$i]", "len(make([]int, $i%4))", "len(strings.Repeat($w, $i%3))", "len($r.Error())",
	}},
	{is: named("int"), with: maybeNilPointer, needs: faulting, templates: []string{"len([]@e{*$x})"}},

	// A product is converted so that it cannot fuse with a sum.
	{is: floating, templates: []string{
		"($t + ?t)", "(?t - $t)", "@t($t * ?t)", "@t($t / ?t)", "(-$t)", "min($t, ?t)", "max(?t, $t)", "@t($n)", "@t($i)", "@t(float32($i&1023) / 3)",
		"@t(math.Floor($f))", "@t(math.Sqrt($f))", "@t(math.Abs($f))", "@t(math.Round($f))", "@t(math.Mod($f, ?f))",
	}},
	{is: floating, needs: unspecified, templates: []string{"($t*$t + ?t)", "@t($f)", "@t(math.Pow($f, ?f))", "@t(math.Exp($f))", "@t(math.Log($f))"}},

	{is: textual, templates: []string{"($t + @t($w))", "(@t($w) + $t)", "@t($s)", "min($t, ?t)", "max($t, ?t)", "($t + \"yz\")[1:]", "@t([]byte($t))", "@t([]rune($t))"}},
	{is: named("string"), templates: []string{
		"strconv.Itoa($i)", "strings.ToUpper($s)", "strings.TrimSpace($s)", "strings.Repeat($w, $i&3)",
		"strings.Replace($s, \"a\", $w, 1)", "strings.Join(strings.Split($s, \",\"), \"-\")", "strings.TrimPrefix($s, ?s)",
		"strings.Map(func(#1 rune) rune { return #1 | 32 }, $s)", "strings.NewReplacer(\"a\", \"b\", \"b\", \"a\").Replace($s)",
		"fmt.Sprintf(\"%03d|%5.2f|%t\", $n, $f, $b)", "fmt.Sprintf(\"%-4x|%q\", $n, $w)", "fmt.Sprintf(\"%.9s\", fmt.Sprint(?a, ?r))",
		"fmt.Sprint($p.Stats())", "fmt.Sprint(strconv.Atoi($w))", "$m.String()", "cmp.Or($s, $w)",
	}},
	{is: named("string"), with: textual, templates: []string{"string($x)"}},

	{is: named("bool"), templates: []string{
		"($b && ?b)", "(?b && $b)", "($b || ?b)", "($b && $b || $b)", "(!$b)", "bool($b)", "($b != ?b)", "(tick(?i) > 2)",
		"($a == any($i))", "($a == 3)", "($a != \"a\")", "any($b).(bool)", "errors.Is($r, ?r)", "($m == Angry)",
		"strings.Contains($s, $w)", "strings.HasPrefix($s, ?s)", "In(Angry)($p)",
	}},
	{is: named("bool"), with: ordered, templates: []string{"($x < ?x)", "(?x <= $x)", "($x > ?x)", "($x >= $x)", "($x == ?x)", "cmp.Less($x, ?x)"}},
	{is: named("bool"), with: equatable, templates: []string{"($x == $x)", "($x != $x)"}},
	{is: named("bool"), with: nilable, templates: []string{"($x == nil)", "(nil != $x)"}},
	{is: named("bool"), with: of(slice, equatable), templates: []string{"slices.Contains($x, ?e)", "slices.Equal($x, $x)"}},
	{is: named("bool"), with: of(mapping, equatable), templates: []string{"maps.Equal($x, $x)"}},
	{is: named("bool"), needs: faulting, templates: []string{"(any($l) == any($l))"}},

	{is: named("error"), templates: []string{"fmt.Errorf(\"e%d: %w\", $i&7, $r)", "errors.Unwrap($r)", "errors.Join($r, errors.New($w))"}},
	{is: named("Piece"), templates: []string{"$p.Become(?m)", "$p.Become(Sleepy)", "table.Pick(?i)"}},
	{is: named("Mood"), templates: []string{"$p.Mood()", "($m + Angry)", "max($m, Angry)"}},

	// Appending to a clipped slice never writes to memory that another can see.
	{is: slice, templates: []string{
		"append(slices.Clip($t), ?e)", "append(@t(nil), ?e, ?e)", "slices.Clone($t)", "$t[:]", "@t(slices.Collect(slices.Values($t)))",
		"slices.Insert(slices.Clip($t), 0, $e)", "slices.Concat($t, @t{?e})", "append(@t{?e}, $t...)",
	}},
	{is: slice, needs: unspecified, templates: []string{"append($t, ?e)", "append($t, ?e, ?e)", "append($t[:0], ?e, ?e)", "slices.Insert($t, 0, $e)"}},
	{is: longSlice, templates: []string{"$t[:2]", "$t[0:2:2]", "slices.Repeat($t[:1], 2)"}},
	{is: maybeEmptySlice, templates: []string{"$t[:0]", "make(@t, 0, $i&3)", "slices.DeleteFunc(slices.Clone($t), func(#1 @e) bool { return ^1e$b })"}},
	{is: of(slice, zeroable), templates: []string{"make(@t, 2+$i&1)"}},
	{is: of(slice, ordered), templates: []string{"@t(slices.Sorted(slices.Values($t)))"}},
	{is: of(maybeEmptySlice, equatable), templates: []string{"slices.Compact(slices.Clone($t))"}},
	{is: array, templates: []string{"@t(append(([]@e)(nil), ?e, ?e, ?e))"}},
	{is: mapping, templates: []string{"make(@t)", "make(@t, $i&3)", "maps.Clone($t)"}},
	{is: pointer, templates: []string{"(@t)(&`e)"}},
}
