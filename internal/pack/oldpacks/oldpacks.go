// Package oldpacks keeps the shipped packs as each release had them, so that what was
// stored with one keeps playing after the games change. A release's folder never changes.
package oldpacks

import (
	"embed"
	"io/fs"
	"path"

	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

//go:embed release*/*.zip
var zips embed.FS

// Find returns the released pack with a name and hash, or nil.
func Find(want match.PackVersion) *source.Pack {
	releases, _ := fs.ReadDir(zips, ".")
	for _, release := range releases {
		data, err := zips.ReadFile(path.Join(release.Name(), want.Name+".zip"))
		if err != nil {
			continue
		}
		if p, err := source.ReadZip(data, want.Name); err == nil && p.Hash() == want.Hash {
			return p
		}
	}
	return nil
}
