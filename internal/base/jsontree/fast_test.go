package jsontree

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/internal/diag"
)

// FuzzParseFast checks the fast parser against hujson: the same tree for every valid file, and for any
// other none, and the same problems.
func FuzzParseFast(f *testing.F) {
	var wide strings.Builder
	for i := range 40 {
		fmt.Fprintf(&wide, `"%d": %[1]d,`, i)
	}
	for _, text := range []string{
		`{"a": [1, -2.5e+3, 0, true, false, null, {}, [],], /* é */ "b\u00e9": "x\"y\"", "c": "\\\"\n\ud83d",} // end`,
		"[\"é\", \t// a\n1]", "", " ", "[", "[1", "[1 2]", "[,]", "[1,,]", "{,}", `{"a"}`, `{"a":}`, `{1: 2}`, `{"a": 1]`, "[}", "1 2", "1\x00",
		`{"a": 1, "a": 2}`, `{"a": 1, "\u0061": 2}`, "{" + wide.String() + "}", "{" + wide.String() + `"7": 0}`,
		"[{},\n {\"a\": 1 2},\n {}]", `[1, {"a": 1, "a": 2}, 3`, `[1, {"a": 1, "a": 2}]`, "[1, 2] 3", "[1, 2,", "[1, , 2]", "[1, " + strings.Repeat("[", MaxNesting),
		"01", "1.", "-", "+1", "nul", "True", `"\x"`, `"\`, `"a`, "\"a\nb\"", "\"\t\"", "1 /", "1 /*/", "1 // \u2028", "/**/1",
		strings.Repeat("[", MaxNesting) + strings.Repeat("]", MaxNesting), strings.Repeat("[", MaxNesting+1) + strings.Repeat("]", MaxNesting+1),
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || strings.Contains(text, "\r") {
			t.Skip("Decode lets no such text through")
		}
		var problems diag.List
		file := &diag.File{Text: text}
		want := parseWithDiagnostics(file, &problems)
		var reported diag.List
		Parse(file, &reported)
		if !slices.Equal(reported, problems) {
			t.Errorf("%q: got the problems %v, want %v", text, reported, problems)
		}
		if len(problems) > 0 {
			want = nil
		}
		if got, _ := parseFast(file); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	})
}
