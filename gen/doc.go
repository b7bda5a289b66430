// Package gen turns bodies into Go source, for a release to compile in. It writes the same
// normal form that package interp interprets, and so gives the same results.
//
// [Files] groups the units by key, so that equal bodies share their code, and divides the
// groups into shards of one file each (gen.go). Each group becomes a function that reads
// the pack's names from a [body.Linker] and returns the body as a closure (shard.go).
// stmt.go, expr.go and types.go print the normal form with jennifer, and uses.go finds
// what a function reads and calls. docs/developing/lowering.md has an example.
package gen
