// Package testpacks has packs that exercise the kernel, and their compiled code. Only
// tests import it.
package testpacks

import (
	"embed"
	"io/fs"
	"path"

	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

//go:generate go run ../regen packs

//go:embed packs
var packs embed.FS

// Open reads one of the packs.
func Open(name string) (*source.Pack, error) {
	sub, err := fs.Sub(packs, path.Join("packs", name))
	if err != nil {
		return nil, err
	}
	return source.Read(sub, name)
}

// Names returns the names of all the packs.
func Names() (names []string) {
	entries, _ := packs.ReadDir("packs") // It is embedded, and so it is there.
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}
