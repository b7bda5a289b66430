package link

import (
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/bot"
	"github.com/cantrip-cards/cantrip/internal/kernel/world"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/shape"
)

func (l *linker) buildBot(e *entry) {
	r := l.reader(e.id)
	if strings.ContainsAny(e.id, ",:") {
		r.Errorf(e.at, "a bot's id cannot have a comma or a colon")
	}
	if e.get("rate") == nil {
		r.Errorf(e.at, `a bot needs "rate": a body that says how good an option is`)
	}
	e.script = &kernel.Script{Symbol: e.symbol(), Rate: l.body(e, "rate", shape.Rating)}
	l.rules.Scripts = append(l.rules.Scripts, e.script)
}

// Bot returns a new bot by its name: one that the packs define, or else one of
// [bot.Named]. A pack's comes first, so that one added to Cantrip breaks no pack.
func (l *Linked) Bot(name string) (world.Bot, error) {
	ns := l.l.entries[botKind]
	e, err := ns.find(nil, name)
	if err == nil {
		return bot.Scripted{Script: e.script}, nil
	}
	if _, none := err.(decode.UnknownError); !none {
		return nil, decode.WithSuggestion(err)
	}
	if b, err := bot.Named(l.Rules, fold.Name(name)); b != nil || err != nil {
		return b, err
	}
	known := slices.Concat(bot.Names(), ns.ids(nil))
	suggestion := suggest.Question(name, known)
	if suggestion == "" {
		suggestion = "the bots are " + strings.Join(known, ", ")
	}
	return nil, decode.WithSuggestion(decode.NewError(err.Error(), suggestion))
}
