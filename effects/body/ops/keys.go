package ops

import (
	"cmp"
	"math/bits"
	"reflect"
	"slices"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/effects/body/internal/order"
)

// OrderedKeys fills keys, which has the length of m, with the keys of m in
// ascending order. It returns the part that holds them: NaN keys are left out,
// since no lookup finds them.
func OrderedKeys[M ~map[K]V, K cmp.Ordered, V any](b *body.Budget, m M, keys []K) []K {
	n, text := 0, 0
	for k := range m {
		if k == k { // Only a NaN differs from itself.
			keys[n] = k
			n++
		}
		if v := reflect.ValueOf(k); v.Kind() == reflect.String {
			text += v.Len()
		}
	}
	chargeSort(b, len(m), text)
	slices.Sort(keys[:n])
	return keys[:n]
}

// Keys is [OrderedKeys] for keys of any type.
func Keys[M ~map[K]V, K comparable, V any](b *body.Budget, m M, keys []K) []K {
	var zero K
	if _, ordered := any(zero).(comparer[K]); !ordered || reflect.TypeFor[K]().Kind() != reflect.Struct {
		return keys[:SortKeys(b, reflect.ValueOf(m), reflect.ValueOf(keys))]
	}
	n := 0
	for k := range m {
		if k == k { // A key with a NaN in it differs from itself.
			keys[n] = k
			n++
		}
	}
	chargeSort(b, len(m), len(m)*hostCompareSize)
	compare := func(x, y K) int { return any(x).(comparer[K]).Compare(y) }
	slices.SortFunc(keys[:n], compare)
	for i := 1; i < n; i++ {
		requireDistinct(compare(keys[i-1], keys[i]))
	}
	return keys[:n]
}

// A comparer is a type that the host gives an order.
type comparer[K any] interface{ Compare(K) int }

func requireDistinct(comparison int) {
	if comparison == 0 {
		body.Raise(body.Panic, "cannot range over this map: two of its keys have no order")
	}
}

// SortKeys does the work of [Keys] or [OrderedKeys] by reflection, at the same
// charge, and returns how many keys it stored.
func SortKeys(b *body.Budget, m, keys reflect.Value) int {
	sorted := make([]reflect.Value, 0, m.Len())
	text := 0
	composite := false
	switch m.Type().Key().Kind() {
	case reflect.Struct, reflect.Array, reflect.Interface:
		composite = true
	}
	for it := m.MapRange(); it.Next(); {
		k := order.Addressable(it.Key())
		if k.Kind() == reflect.String || composite {
			text += compareSize(k)
		}
		if m.MapIndex(k).IsValid() {
			sorted = append(sorted, k)
		}
	}
	chargeSort(b, m.Len(), text)
	slices.SortFunc(sorted, order.Compare)
	for i, k := range sorted {
		if i > 0 {
			requireDistinct(order.Compare(sorted[i-1], k))
		}
		keys.Index(i).Set(k)
	}
	return len(sorted)
}

// chargeSort charges by size alone, because the comparisons that a sort makes
// depend on the order in which the map gave up its keys.
func chargeSort(b *body.Budget, n, bytes int) {
	b.Scan((16*n + bytes) * bits.Len(uint(n)))
}

// hostCompareSize is the compareSize of a host's struct, whose Compare method an
// interpreter calls by reflection.
const hostCompareSize = 256

// compareSize returns about how many bytes comparing v reads. Storing v as a key has
// already paid for one such walk.
func compareSize(v reflect.Value) int {
	n := 0
	switch v.Kind() {
	case reflect.String:
		return v.Len()
	case reflect.Interface:
		return compareSize(v.Elem())
	case reflect.Struct:
		if v.NumMethod() > 0 {
			return hostCompareSize
		}
		for i := range v.NumField() {
			n += 16 + compareSize(v.Field(i))
		}
	case reflect.Array:
		for i := range v.Len() {
			n += 16 + compareSize(v.Index(i))
		}
	}
	return n
}
