package loaded

import (
	"bytes"
	"errors"

	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// ZippedPacks are a game and its mods on their way to another process, which so gets the very
// packs that were linked here, whatever has become of their files.
type ZippedPacks [][]byte

// ZipPacks leaves out scenarios and the content of assets.
func ZipPacks(linked *link.Linked) (zips ZippedPacks, err error) {
	for _, p := range linked.Packs {
		var zip bytes.Buffer
		if err := p.WriteRules(&zip); err != nil {
			return nil, err
		}
		zips = append(zips, zip.Bytes())
	}
	return zips, nil
}

// Link links the packs again.
func (zips ZippedPacks) Link() (*link.Linked, error) {
	var packs []*source.Pack
	for _, zip := range zips {
		p, err := source.ReadZip(zip, "pack")
		if err != nil {
			return nil, err
		}
		packs = append(packs, p)
	}
	if packs == nil {
		return nil, errors.New("no pack was sent")
	}
	linked, problems := link.Link(packs[0], packs[1:]...)
	return linked, problems.Err()
}
