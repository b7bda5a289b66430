package cantrip

import "io/fs"

//go:generate go run ./internal/dev/embedlist

// Source returns the part of this module's source inside which `cantrip build`
// generates a release. A program that does not call it does not hold it.
func Source() fs.FS { return embedded }
