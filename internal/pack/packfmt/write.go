package packfmt

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/cantrip-cards/cantrip/internal/base/atomicfile"
	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/base/textfile"
)

// Write makes the change to its file, which keeps its encoding and line ends. It fails if the
// file has been edited since it was read.
func (c Change) Write() error {
	// A pack's links lead nowhere outside it, and must stay links.
	path, err := filepath.EvalSymlinks(c.File.Path)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	switch textfile.UnixLines(jsontree.RawText(data)) {
	case c.File.Text:
		return atomicfile.Write(path, jsonedit.EncodeEdits(data, c.Edits), 0o666)
	case jsonedit.Apply(c.File.Text, c.Edits):
		return nil // Another run, or a link to this file, came first.
	}
	return fmt.Errorf("%s was edited meanwhile, and is left as it is", c.File.Path)
}
