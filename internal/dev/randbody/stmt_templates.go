package randbody

// simpleStatements are the templates of statements that hold no other statements of
// the generator's making.
var simpleStatements = []templateGroup{
	{is: anything, templates: []string{"~t = ?t", "~t = ?t", "~t = ?t", "~t = $t", "_ = $t"}},
	{is: anything, with: anything, templates: []string{
		"~t, ~x = ?t, ?x", "~t, ~x = ?t, ?x", "~t, _, ~x, _ = ?t, $x, ?x, $t", "~t, ~t, ~x = ?t, ?t, ?x",
		"#1, #2 := $t, $x!1t!2x", "var #1, #2 = $t, $x!1t!2x",
		"#1 := $t!1t\n#1, #2 := ?t, $x!2x",
		"#1, #2 := $t, $t!1t!2t\n#1, #2 = #2, #1",
		"~t, ~x = func() (@t, @x) { return ?t, ?x }()",
		"#1, #2 := func(#3, #4 @t) (#5, #6 @t) {\n#5, #6 = #3, #4\nreturn #6, #5\n}(?t, ?t)!1t!2t",
		"#1 := $t!1t\n#2 := &#1\n#1 = ?t\n#3 := *#2!3t",
		"#1 := $t!1t\nfunc() { #1 = ?t }()",
	}},
	{is: anything, with: anything, templates: []string{
		"#1 := func(_ @x, #2 @t) @t { return #2 }(func() (@x, @t) { return ?x, ?t }())!1t",
		"#1 := func(#2 ...@t) @t { return #2[len(#2)-1] }(func() (@t, @t) { return ?t, ?t }())!1t",
		"type #1 struct {\nA @t\nB @x\n}\ntype #2 #1\n#3 := #2(#1{?t, ?x})\n#3, #3.A = #2{?t, ?x}, ?t\n#4, #5 := #3.A, #3.B!4t!5x",
		"type #1 struct{ A @t }\n#2 := struct {\n*#1\nB @x\n}{&#1{?t}, ?x}\n#3 := #2\n#3.A, #3.B = ?t, ?x\n#4, #5 := #2.A, #2.B!4t!5x",
		"#1 := [2][2]@t{{?t, ?t}, {?t, ?t}}\n#1[0], #1[1][$i&1] = #1[1], #1[0][0]\n#1 = [2][2]@t{#1[1], #1[0]}\n#2, #3 := #1[0][1], #1[1][0]!2t!3t",
		"#1 := func() (#2 @t, #3 @x) {\n#2, #3 = ?t, ?x\ndefer func(#4 @t) { #2 = #4 }(#2)\nreturn ?t, #3\n}\n#5, #6 := #1()!5t!6x",
	}},
	{is: equatable, templates: []string{
		"#1 := map[struct{ K @t }]int{}\n#1[struct{ K @t }{?t}]++\n#1[struct{ K @t }{?t}] += 2\ntick(len(#1))",
		"#1 := [2]@t{?t, ?t} == [2]@t{?t, ?t}!1b",
	}},
	{is: printable, templates: []string{"say(fmt.Sprint($t))", "say(fmt.Sprintf(\"%v|%v\", $t, ?a))", "say(fmt.Sprintln($t, $t))"}},
	{is: number, templates: []string{"~t += ?t", "~t -= ?t", "~t++", "~t--"}},
	{is: integer, templates: []string{
		"~t *= ?t", "~t /= $t | 1", "~t %= 7", "~t <<= $n & 3", "~t >>= 1", "~t |= ?t", "~t &= ?t", "~t ^= ?t", "~t &^= ?t",
	}},
	{is: floating, needs: unspecified, templates: []string{"~t *= ?t", "~t /= ?t"}},
	{is: textual, templates: []string{"~t += @t($w)"}},
	{is: named("any"), templates: []string{
		"~a = -$i", "~a = $i % 3", "~a = !$b", "~a = $i << 1", "~a = $s + $w", "~a = $f < ?f",
		"#1 := func() any { return -$i }()!1a",
	}},
	{is: boxable, templates: []string{"#1, #2 := $a.(@t)!1t!2b", "~t, ~b = $a.(@t)", "_, #1 := any($t).(@t)!1b"}},
	{is: named("error"), templates: []string{"#1, #2 := strconv.Atoi($w)!1i!2r", "~i, ~r = strconv.Atoi($w)", "#1, #2, #3 := strings.Cut($s, \",\")!1s!2s!3b"}},
	{is: named("string"), templates: []string{
		"var #1 strings.Builder\n#1.WriteString($w)\n#1.WriteByte('-')\nfmt.Fprintf(&#1, \"%d\", $n)\n#2 := #1.String()!2s",
		"#1 := []byte($s + \"z\")\n#1[0]++\n#1 = append(#1, $w...)\ncopy(#1[1:], $w)\n#2 := string(#1)!2s",
	}},

	{is: named("string"), templates: []string{
		"#1 := []func(string) string{strings.ToLower, strings.TrimSpace}\n#2 := #1[$i&1]($s)!2s",
		"#1 := &strings.Builder{}\n#2 := #1.WriteString\n#2($w)\nsay(fmt.Sprint(#1, #1.Len()))",
		"var #1 fmt.Stringer = $p\nif $b {\n#1 = $m\n}\nsay(#1.String())",
		"#1 := slices.Clone($l)\nsort.Sort(sort.Reverse(sort.IntSlice(#1)))!1l",
		"#1 := map[any]int{$b: 1}\n#1[$i&1]++\n#1[$w]++\n#1[true]++\ntick(len(#1)*10 + #1[true])",
	}},

	{is: slice, templates: []string{"#1 := slices.Clone($t)\n#1 = append(#1, ?e)\n#1 = append(#1, ?e, ?e)!1t"}},
	{is: slice, needs: impure, templates: []string{"copy($t, $t)", "slices.Reverse($t)"}},
	{is: slice, needs: unspecified, templates: []string{"#1 := append($t, ?e)\n#2 := append(#1, ?e)\n#3 := append(#1, ?e)!1t!2t!3t"}},
	{is: longSlice, needs: impure, templates: []string{
		"#1 := $t!1t\n#1[0], #1[len(#1)-1] = #1[len(#1)-1], #1[0]",
		"#1 := $t!1t\n#1 = append(#1[:0], #1[1], #1[0])",
		"#1, #2 := $t, $i&1\n#2, #1[#2] = 1-#2, ?e!1t!2i",
		"#1 := $t!1t\n#2 := copy(#1[1:], #1)!2i",
	}},
	{is: of(slice, zeroable), needs: impure, templates: []string{"clear($t)"}},
	{is: of(longSlice, zeroable), needs: impure, templates: []string{"_ = slices.Delete($t, 0, 1)"}},
	{is: of(slice, ordered), needs: impure, templates: []string{
		"slices.Sort($t)", "slices.SortFunc($t, func(#1, #2 @e) int { return cmp.Compare(#2, #1) })",
		"#1, #2 := slices.BinarySearch($t, ?e)!1i!2b",
	}},
	{is: of(longSlice, ordered), templates: []string{"#1, #2 := slices.Min($t), slices.Max($t)!1e!2e"}},
	{is: longSlice, templates: []string{
		"#1 := slices.Repeat($t[:2], 1+$i&7)\n#2 := func(#3 @e) int { return ^3e$i & 3 }\n" +
			"slices.SortFunc(#1, func(#4, #5 @e) int { return #2(#4) - #2(#5) })!1t",
		"#1 := slices.SortedStableFunc(slices.Values(slices.Repeat($t[:2], 1+$i&15)), func(#2, #3 @e) int { return ^2e^3e$i })\n#4 := @t(#1)!4t",
		"#1 := slices.MaxFunc($t, func(#2, #3 @e) int { return ^2e^3e$i })!1e",
	}},
	{is: of(longSlice, boxable), templates: []string{
		"#1 := []@e(slices.Clone($t))\n#2 := func(#3 @e) int { return ^3e$i }\n" +
			"sort.SliceStable(#1, func(#4, #5 int) bool { return #2(#1[#4]) < #2(#1[#5]) })\n#6 := @t(#1)!6t",
	}},
	{is: longSlice, templates: []string{"#1 := $t!1t\n#2 := (*[2]@e)(#1)\n#3 := *#2\n#4 := #3[1]!4e"}},
	{is: array, templates: []string{"#1 := $t!1t\n#2 := #1[:]\n#2[1] = ?e", "#1 := $t!1t\n#2 := #1!2t\n#1[0] = ?e"}},

	{is: mapping, templates: []string{"#1, #2 := $t[?k]!1e!2b", "~e, ~b = $t[?k]", "_, #1 := $t[?k]!1b"}},
	{is: mapping, needs: impure, templates: []string{"delete($t, ?k)", "clear($t)", "maps.DeleteFunc($t, func(_ @k, _ @e) bool { return true })"}},
	{is: nonNilMap, needs: impure, templates: []string{
		"$t[?k] = ?e", "$t[?k] = ?e", "maps.Copy($t, $t)",
		"$t[?k], ~i = func() (@e, int) { return ?e, ?i }()",
	}},
	{is: of(nonNilMap, number), needs: impure, templates: []string{"$t[?k]++", "$t[?k] += ?e"}},
	{is: of(mapping, integer), templates: []string{"var #1 @e\nfor _, #2 := range $t {\n#1 += #2\n}!1e"}},
	{is: nonNilPointer, needs: impure, templates: []string{"*$t = ?e"}},

	{is: named("Piece"), templates: []string{
		"$p.Become(?m).Add(?i)", "#1, #2 := $p.Stats()!1i!2s", "~i, ~s = $p.Stats()",
		"#1 := $p!1p\n#2 := #1.Power\n#1 = ?p\ntick(#2())",
		"#1 := Piece.Add\ntick(#1(?p, ?i))", "#1 := table.Sum\ntick(#1() + #1(?i))",
		"#1 := struct {\nPiece\nN int\n}{?p, ?i}\ntick(#1.Add(#1.N))",
		"#1 := [...]int{Angry: ?i, Sleepy: ?i}\ntick(#1[$m&1] + len(#1))",
		"#1 := []Filter{In(Angry), func(#2 Piece) bool { return ^2p$b }}\nsay(fmt.Sprint(table.Where(#1[$i&1])))",
	}},
	{is: named("Piece"), needs: impure, templates: []string{"table.Flush()"}},

	{is: named("int"), needs: faulting, templates: []string{"if $b {\npanic($w)\n}", "if $b {\npanic($r)\n}", "var #1 func(int)\nif $b {\n#1(?i)\n}", "~i /= $i & 1"}},
	{is: mapping, needs: faulting | impure, templates: []string{"var #1 @t\nif $b {\n#1[?k] = ?e\n}"}},
	{is: slice, needs: faulting | impure, templates: []string{"$t[$i&3] = ?e"}},
	{is: maybeNilPointer, needs: faulting | impure, templates: []string{"*$t = ?e"}},
}

// blockStatements are the templates of statements that hold others.
var blockStatements = []templateGroup{
	{is: anything, templates: []string{
		"if $b {$B}", "if $b {$B} else {$B}", "if $b {$B\n} else if $b {$B} else {$B}",
		"if #1 := $t; ^1t$b {^1t$B} else {^1t$B}", "{$B}",
		"if $b {\ngoto #1\n}\n{$B}\n#1:\ntick(0)",
	}},
	{is: named("int"), templates: []string{
		"#Lfor range 2 {$L}",
		"#1 := 0\n#2:\n{$B}\nif #1++; #1 < 2 {\ngoto #2\n}",
		"#1:\nswitch {\ndefault:\nfor #2 := range table.Each() {\nif ^2p$b {\nbreak #1\n}^2p$B}\nsay(\"all\")\n}",
		"var #1 [2]int\n#2 := 0\n#Lfor #2, #1[#2&1] = range [3]int{?i, ?i, ?i} {$L}\nsay(fmt.Sprint(#1, #2))",
		"#1 := 0\n#Lfor #1 = range 3 {$L}\ntick(#1)",
		"#Lfor #1, #2 := 0, func() int { return 0 }; #1 < 3; #1, #2 = #1+1, func() int { return #1 } {\ntick(#2())^1i$G}",
		"#Lfor #1 := range 3 {^1i$L}",
		"#Lfor #1 := range $n & 3 {^1n$L}",
		"#Lfor #1 := 0; #1 < 3; #1++ {^1i$G}",
		"#Lfor #1, #2 := 0, $i&3; #1 < #2; #1, #2 = #1+1, #2-1 {^1i^2i$G}",
		"#Lfor #1 := tick(0); ; #1++ {\nif #1 > 2 {\nbreak\n}^1i$G}",
		"#1 := 0\n#Lfor #1 < 3 && $b {\n#1++$L}",
		"#1 := 0\n#Lfor {\nif #1++; #1 > 2 {\nbreak\n}$L}",
		"#Lfor #1, #2 := range $w {\ntick(int(#2))^1i$G}",
		"#Lfor #1 := range $w {^1i$G}",
		"#Lfor #1 := range strings.SplitSeq($w, \",\") {^1s$L}",
		"#Lfor #1 := range table.Each() {^1p$L}",
		"#Lfor _, #1 := range table.Where(In(?m)) {^1p$L}",
		// Each turn has its own variable, which closures and pointers keep.
		"var #1 []func() int\n#Lfor #2 := 0; #2 < 3; #2++ {\n#1 = append(#1, func() int { #2++; return #2 })^2i$G}\n" +
			"for _, #3 := range #1 {\ntick(#3() + #3())\n}",
		"var #1 []*int\n#Lfor #2 := range 3 {\n#1 = append(#1, &#2)^2i$L}\nfor _, #3 := range #1 {\ntick(*#3)\n}",
		"var #1 func(int) int\n#1 = func(#2 int) int {\nif #2 <= 0 {\nreturn ?i\n}\nreturn #1(#2-1) + ^2i$i\n}\ntick(#1($i & 3))",
		"table.Later(func() {\n$V})",
		"for #1 := range 2 {\n_ = #1\ntable.Later(func() {\ntick(#1)\n$V})\n}",
	}},
	{is: named("int"), needs: impure, templates: []string{
		"func() {\n$V}()",
		"func() {\ndefer say($w)\ndefer func() {\n$V}()\nfunc() {\n$V}()\n}()",
		"#1 := func() (#2 int) {\nfor #3 := range 2 {\ndefer tick(#3)\ndefer func() { #2 = #2*2 + #3 }()\n}\nreturn ?i\n}()!1i",
		"func() {\n#1 := $p\ndefer #1.Add(?i)\n#1 = ?p\n#2 := func() {\n$V}\ndefer #2()\n}()",
	}},
	{is: anything, templates: []string{
		"#1 := func(#2 func(int, @t) bool) {\n_ = #2(0, ?t) && #2(tick(1), ?t)\nsay(\"end\")\n}\n#Lfor #3, #4 := range #1 {^3i^4t$L}",
		"var #1 []func() @t\n#Lfor range 2 {\n#2 := $t\n#1 = append(#1, func() @t { return #2 })^2t$L}\n#3 := #1[0]()!3t",
	}},
	{is: func(t *typ) bool { return t.is(sliceKind, arrayKind) }, templates: []string{
		"#Lfor #1, #2 := range $t {^1i^2e$G}", "#Lfor _, #1 := range $t {^1e$G}", "#Lfor #1 := range $t {^1i$G}",
		"#1, #2 := $i, $e!1i!2e\n#Lfor #1, #2 = range $t {$G}",
		"#1 := $t!1t\n#Lfor #2, #3 := range #1 {^2i^3e$G}",
	}},
	{is: array, templates: []string{"#Lfor #1, #2 := range &`t {^1i^2e$L}"}},
	{is: slice, templates: []string{
		"#Lfor #1, #2 := range slices.Backward($t) {^1i^2e$G}", "#Lfor #1 := range slices.Values($t) {^1e$G}",
		"if #1 := $t; len(#1) > 0 {\n#2 := #1[len(#1)-1]^2e$B}",
	}},
	{is: mapping, templates: []string{"if #1, #2 := $t[?k]; #2 {^1e$B}", "#Lfor #1 := range 3 {\n#2, #3 := $t[^1i$k]\n_ = #1^2e^3b$L}"}},
	{is: orderedMap, templates: []string{"#Lfor _, #1 := range slices.Sorted(maps.Keys($t)) {^1k$G}"}},
	{is: mapping, needs: unspecified, templates: []string{
		"#Lfor #1, #2 := range $t {^1k^2e$G}", "#Lfor #1 := range $t {^1k$G}", "#Lfor #1 := range maps.Values($t) {^1e$G}",
		"#1 := $t!1t\n#Lfor #2, #3 := range #1 {^2k^3e$G}",
	}},
	{is: boxable, templates: []string{
		"if #1, #2 := $a.(@t); #2 {^1t$B}",
		"#Lfor _, #1 := range []any{?t, ?a, ?t} {\n#2, #3 := #1.(@t)^2t^3b$L}",
	}},
	{is: maybeNilPointer, templates: []string{"if #1 := $t; #1 != nil {\n#2 := *#1^2e$B}"}},
	{is: maybeNilPointer, needs: impure, templates: []string{"if #1 := $t; nil != #1 {\n*#1 = ?e\n}"}},
}
