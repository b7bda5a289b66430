package conform

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/engine/view"
)

// viewDifference describes the first difference between two views.
func viewDifference(a, b view.Game) string {
	path, x, y := "", reflect.ValueOf(a), reflect.ValueOf(b)
	for {
		label, innerX, innerY := differingPart(x, y)
		if !innerX.IsValid() {
			return fmt.Sprintf("%s as %.200s, but as %.200s", path[1:], compact(x), compact(y))
		}
		path, x, y = path+label, innerX, innerY
	}
}

// differingPart returns the first fields or items in which two values differ, with their
// step of a path. They are invalid if the values do not have the same parts.
func differingPart(x, y reflect.Value) (step string, a, b reflect.Value) {
	switch {
	case x.Kind() == reflect.Pointer && !x.IsNil() && !y.IsNil():
		return "", x.Elem(), y.Elem()
	case x.Kind() == reflect.Struct:
		for i := range x.NumField() {
			if !reflect.DeepEqual(x.Field(i).Interface(), y.Field(i).Interface()) {
				key, _, _ := strings.Cut(x.Type().Field(i).Tag.Get("json"), ",")
				return strings.TrimSuffix("."+key, "."), x.Field(i), y.Field(i)
			}
		}
	case x.Kind() == reflect.Slice && x.Len() == y.Len():
		for i := range x.Len() {
			if !reflect.DeepEqual(x.Index(i).Interface(), y.Index(i).Interface()) {
				return fmt.Sprintf("[%v]", itemName(x.Index(i).Interface(), i)), x.Index(i), y.Index(i)
			}
		}
	}
	return "", reflect.Value{}, reflect.Value{}
}

func itemName(item any, index int) any {
	switch item := item.(type) {
	case view.Zone:
		if item.Seat != view.NoSeat {
			return item.Seat.String() + "'s " + item.Zone
		}
		return item.Zone
	case view.Card:
		return item.Name
	case view.Stat:
		return item.Stat
	case view.Player:
		return item.Seat
	}
	return index
}

func compact(v reflect.Value) []byte {
	data, _ := json.Marshal(v.Interface()) // A view is plain data.
	return data
}

// expectEqual returns an error that shows, as JSON, where two values differ.
func expectEqual(what string, want, got any) error {
	if reflect.DeepEqual(want, got) {
		return nil
	}
	a, b := jsonLines(want), jsonLines(got)
	at := 0
	for at < min(len(a), len(b))-1 && a[at] == b[at] {
		at++
	}
	around := func(lines []string) string { return strings.Join(lines[max(at-3, 0):min(at+2, len(lines))], " ") }
	return fmt.Errorf("%s differs:\n  %s\n  %s", what, around(a), around(b))
}

func jsonLines(v any) []string {
	data, err := json.MarshalIndent(v, "", "")
	if err != nil {
		return []string{err.Error()}
	}
	return slices.Collect(strings.SplitSeq(string(data), "\n"))
}
