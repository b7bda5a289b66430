package client_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

// TestTranscript sends the requests of the documentation, and compares the replies.
func TestTranscript(t *testing.T) {
	page, err := os.ReadFile("../../docs/deploying/clients.md")
	if err != nil {
		t.Fatal(err)
	}
	p := newPlayer(t, open(t, "eights"))
	var got []byte
	var last reply
	compared := 0
	for line := range strings.Lines(string(page)) {
		if request, ok := strings.CutPrefix(line, "> "); ok {
			got = p.Handle([]byte(strings.Replace(request, `"…"`, string(encode(last.Save)), 1)))
		} else if want, ok := strings.CutPrefix(line, "< "); ok {
			var whole, shortened any
			if json.Unmarshal(got, &whole) != nil || json.Unmarshal(got, &last) != nil || json.Unmarshal([]byte(want), &shortened) != nil || !shortens(shortened, whole) {
				t.Errorf("the page has\n%sbut the reply is\n%s", want, got)
			}
			compared++
		}
	}
	if compared < 7 {
		t.Errorf("the page has only %d replies", compared)
	}
}

// shortens reports whether short is whole with keys left out, and "…" for any
// value or for the rest of a list.
func shortens(short, whole any) bool {
	switch short := short.(type) {
	case map[string]any:
		object, ok := whole.(map[string]any)
		for key, value := range short {
			ok = ok && shortens(value, object[key])
		}
		return ok
	case []any:
		list, ok := whole.([]any)
		for i, value := range short {
			ok = ok && i < len(list) && shortens(value, list[i])
		}
		return ok && (len(short) == len(list) || len(short) > 0 && short[len(short)-1] == "…")
	}
	return short == whole || short == "…" && whole != nil
}
