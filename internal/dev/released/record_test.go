package released

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// A fakeTB keeps the errors of a test.
type fakeTB struct {
	testing.TB
	errors []string
}

func (w *fakeTB) Errorf(format string, args ...any) {
	w.errors = append(w.errors, fmt.Sprintf(format, args...))
}

func (w *fakeTB) Failed() bool { return w.errors != nil }

func TestCheckRecord(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "go.mod", nil)
	for _, c := range []struct{ recording, facts, complaint, record string }{
		{"1", "b a b", "", "a b"},
		{"", "a b", "", "a b"},
		{"", "a b c", "lacks these", "a b"},
		{"", "a", "no longer holds:\nb", "a b"},
		{"1", "a c", "no longer holds:\nb", "a b"},
		{"1", "c a b", "", "a b c"},
	} {
		t.Setenv("CANTRIP_RECORD", c.recording)
		w := &fakeTB{TB: t}
		CheckRecord(w, "facts.txt", strings.Fields(c.facts))
		if w.Failed() != (c.complaint != "") || !strings.Contains(strings.Join(w.errors, ""), c.complaint) {
			t.Errorf("%+v: the complaints are %q", c, w.errors)
		}
		if data, _ := os.ReadFile("released/facts.txt"); strings.Join(strings.Fields(string(data)), " ") != c.record {
			t.Errorf("%+v: the record is %q", c, data)
		}
	}
}
