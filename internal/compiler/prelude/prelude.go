// Package prelude holds the source of the generic packages that bodies see:
// slices, maps and cmp.
//
// An interpreter cannot call generic host functions, so these are written in
// the effect language. They are instantiated and given budgets like any helper,
// which is why they charge nothing themselves and range freely over maps. They
// import only iter, each other, and budget-free functions of effects/body/std.
package prelude

import "embed"

// FS holds the packages' files, as src/PACKAGE/FILE.go.
//
//go:embed src/cmp/cmp.go src/maps/maps.go
//go:embed src/slices/edit.go src/slices/search.go src/slices/seq.go src/slices/sort.go
var FS embed.FS
