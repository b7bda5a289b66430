package loaded

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/kernel/bot"
	"github.com/cantrip-cards/cantrip/internal/kernel/world"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
)

// NewBot returns a new bot by its name: one that the packs define, or else one of
// [bot.Named]. A pack's comes first, so that one added to Cantrip breaks no pack.
func (g *Game) NewBot(name string) (world.Bot, error) {
	symbols := g.linked.Symbols
	scripted := symbols.Defs.Of(merge.Bot)
	e, err := scripted.Find(nil, name)
	if err == nil {
		return bot.Scripted{Script: symbols.Output(e).Script}, nil
	}
	if _, unknown := err.(decode.UnknownError); !unknown {
		return nil, decode.WithSuggestion(err)
	}
	if b, err := bot.Named(g.linked.Rules, fold.Name(name)); b != nil || err != nil {
		return b, err
	}
	known := slices.Concat(bot.Names(), scripted.IDs(nil))
	return nil, fmt.Errorf("%w; %s", err, cmp.Or(suggest.Question(name, known), "the bots are "+strings.Join(known, ", ")))
}
