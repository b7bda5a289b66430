package released

import (
	"bytes"
	"slices"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// Pack returns a stored pack of format 1, which was made of a shipped one or a folder.
func Pack(t testing.TB, name, origin string) *source.Pack {
	t.Helper()
	file := "format1/" + name + ".zip"
	if slices.Contains(source.Shipped(), name) {
		file = "../internal/pack/oldpacks/release1/" + name + ".zip"
	}
	p, err := source.ReadZip(Stored(t, file, func() []byte {
		var zipped bytes.Buffer
		p, err := source.Open(origin)
		if err == nil {
			err = p.WriteZip(&zipped)
		}
		if err != nil {
			t.Fatal(err)
		}
		return zipped.Bytes()
	}), file)
	if err != nil {
		t.Fatal(err)
	}
	return p
}
