// Package short keeps `go test -short ./...` within a minute.
package short

import "testing"

// Skip skips a test under -short. It is for those that take about a second or more: the ones
// that run the Go toolchain, a browser or a cluster, or play very many games.
func Skip(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("too slow for -short")
	}
}
