package viewjson_test

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel/viewjson"
)

// fill gives every field under v a random value, which is often zero.
func fill(v reflect.Value, r *rand.Rand) {
	if v.Kind() != reflect.Struct && r.IntN(4) == 0 {
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			fill(field, r)
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), r)
	case reflect.Slice:
		n := r.IntN(3)
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		for i := range n {
			fill(v.Index(i), r)
		}
	case reflect.String:
		odd := []string{"", "—", "\u2028", string([]byte{byte(r.IntN(256))})}
		v.SetString(strings.Repeat("a", r.IntN(1+r.IntN(70))) + odd[r.IntN(len(odd))] + "bcde"[r.IntN(5):])
	case reflect.Bool:
		v.SetBool(true)
	default:
		v.SetInt(r.Int64N(30) - 5)
	}
}

func TestSameAsEncodingJSON(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, escapeHTML := range []bool{false, true} {
		e := viewjson.Encoder{EscapeHTML: escapeHTML}
		for range 1000 {
			var game view.Game
			lines := make([]view.Line, 2)
			for _, p := range []any{&game, &lines[0], &lines[1]} {
				fill(reflect.ValueOf(p).Elem(), r)
			}
			var want bytes.Buffer
			library := json.NewEncoder(&want)
			library.SetEscapeHTML(escapeHTML)
			if err := library.Encode([]any{game, lines}); err != nil {
				t.Fatal(err)
			}
			e.Raw("[")
			e.Game(&game)
			e.Raw(",")
			e.Lines(lines)
			e.Raw("]\n")
			if got := e.Take(); !bytes.Equal(got, want.Bytes()) {
				t.Fatalf("got  %swant %s", got, want.Bytes())
			}
		}
	}
}

func TestAChangeToAnyFieldOfAFaceIsWritten(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	e := viewjson.Encoder{EscapeHTML: true}
	game := view.Game{Zones: []view.Zone{{Cards: []view.Card{{ID: 1}}}}}
	face := reflect.ValueOf(&game.Zones[0].Cards[0].Face).Elem()
	for i := range 20 * face.NumField() {
		changed := face.Field(i % face.NumField())
		if changed.Kind() == reflect.Slice && changed.Len() > 0 {
			changed = changed.Index(0) // As when a view's memory is used again.
		}
		fill(changed, r)
		e.Game(&game)
		want, err := json.Marshal(game)
		if got := e.Take(); err != nil || !bytes.Equal(got, want) {
			t.Fatalf("got  %s\nwant %s, %v", got, want, err)
		}
	}
}
