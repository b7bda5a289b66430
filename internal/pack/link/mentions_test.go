package link

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/abi"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// A key that the linker learns and Mentions does not would be left out by an editor's rename.
func TestMentionsHaveEveryBodyThatIsLinked(t *testing.T) {
	shipped, _ := filepath.Glob("../../../cards/packs/*/pack.json")
	forTests, _ := filepath.Glob("../../dev/testpacks/packs/*/pack.json")
	compared := 0
	for _, manifest := range append(shipped, forTests...) {
		pack, err := source.Read(os.DirFS(filepath.Dir(manifest)), manifest)
		if err != nil {
			t.Fatal(err)
		}
		linked, _ := Link(pack)
		code := map[diag.Span]Mention{}
		for _, from := range linked.Symbols.Packs {
			for _, file := range linked.Symbols.Source(from).DefinitionFiles() {
				for _, n := range decode.OneOrMany(file) {
					linked.Symbols.Mentions(from, n, func(m Mention) {
						if m.Role == Body {
							code[decode.OneOrMany(m.Node)[0].Within(0, 0)] = m
						}
						if m.Role == Formula {
							m.Kind = abi.Formula
							code[m.Node.Span] = m
						}
					})
				}
			}
		}
		for i, u := range linked.Units() {
			if linked.SourceMap.bodies[i].fromText.card != nil {
				continue
			}
			compared++
			at := linked.SourceMap.Span(kernel.Body(i+1), 0, 0)
			if m, ok := code[at]; !ok || m.Kind.Signature() != u.Signature {
				t.Errorf("%s at %s is mentioned: %t, with the parameters %s", u.Label, at, ok, m.Kind.Signature().Params)
			}
		}
	}
	if compared < 1000 {
		t.Errorf("only %d bodies were compared", compared)
	}
}
