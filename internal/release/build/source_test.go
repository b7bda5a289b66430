package build

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip"
)

func TestProgramsAreGeneratedOutsideTheEmbeddedSource(t *testing.T) {
	top, _, _ := strings.Cut(mainDir, "/")
	if _, err := fs.Stat(cantrip.Source(), top); err == nil {
		t.Errorf("the root package embeds %s, so a program's files would have it compiled again in each build", top)
	}
}
