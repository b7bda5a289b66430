package cantrip

import (
	"embed"
	"io/fs"
)

//go:embed go.mod go.sum *.go cards effects engine internal interp
var embedded embed.FS

// Source returns the source of this module, inside which `cantrip build`
// generates a release. A program that does not call it does not hold it.
func Source() fs.FS { return embedded }
