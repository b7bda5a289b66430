// Package effectbench times ten effects as generated code, by
// hand with the same budget calls, by hand without them, under yaegi, and in
// gopher-lua. All forms run on one kernel through one API, entered as a game
// enters any effect. `go run ./internal/dev/effectbench/report` prints the figures.
//
// The effects are in packs/bench, from which registry.go is generated. budgeted.go and
// unbudgeted.go have them by hand, and effects.lua in Lua, which lua.go binds to the API.
package effectbench

//go:generate go run ../regen packs
