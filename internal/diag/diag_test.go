package diag

import (
	"strings"
	"testing"
)

func TestMarksStandUnderTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		"a Powr":         "  ^^^^",
		"\t蜂 Powr":       "\t   ^^^^",
		"e\u0301\t Powr": " \t ^^^^",
	} {
		d := Diagnostic{Span: Span{&File{Text: text}, strings.Index(text, "Powr"), len("Powr")}}
		if !strings.HasSuffix(d.String(), "\n      | "+want) {
			t.Errorf("got\n%s", d)
		}
	}
}

func TestWarningsDoNotCrowdOutAnError(t *testing.T) {
	var l List
	file := &File{}
	for i := range 20 * MaxKept {
		before := Count(l)
		Errorf(&l, Span{File: file, Offset: i}, "doubtful").Severity = Warning
		if Count(l) != before+1 || len(l) > 8*MaxKept || Full(l) {
			t.Fatalf("after %d warnings the count is %d and the length %d", i+1, Count(l), len(l))
		}
	}
	if l.Err() != nil {
		t.Fatal("warnings have made an error")
	}
	Errorf(&l, Span{File: file, Offset: 20 * MaxKept}, "wrong")
	text := l.Sorted().Error()
	if !strings.Contains(text, "wrong") || !strings.Contains(text, "there are more warnings") || strings.Count(text, "doubtful") != MaxShown {
		t.Errorf("got ...%s", text[len(text)-200:])
	}
}
