package server

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
)

func TestMessagesAreWrittenAsTheirTagsSay(t *testing.T) {
	least := state{View: &view.Game{}, Log: logChange{Lines: []view.Line{}}}
	most := state{1, &view.Game{Turn: 2}, logChange{3, []view.Line{{Text: "<b>"}}, "0-4"}, []player{{Name: "A&B"}}, "hash", true, &match.Stops{}, match.UntilTurn}
	for field, value := range reflect.ValueOf(most).Fields() {
		if value.IsZero() {
			t.Errorf("the test leaves out %s", field.Name)
		}
	}
	for _, m := range []message{{}, {Stored: 1}, {State: &least}, {5, &most, &apiError{stale, "late"}}} {
		must(0, m.encode(func(got []byte) error {
			if want := must(json.Marshal(m)); string(got) != string(want) {
				t.Errorf("got  %s\nwant %s", got, want)
			}
			return nil
		}))
	}
}
