package specialise

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"reflect"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/abi"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

// A Plan is what specialising for a link will go by. Making one is quick.
type Plan struct {
	linked  *link.Linked
	forMods bool
	// bodies are those that the rules run by themselves, as opposed to cards'.
	bodies   []kernel.Body
	possible kernel.Possible
	hash     hash.Hash
	seen     map[address]int
}

var bodyType = reflect.TypeFor[kernel.Body]()

// NewPlan looks at all that may be assumed of a link. With forMods it assumes nothing that a mod's cards could
// make false, which gives slower code.
func NewPlan(linked *link.Linked, forMods bool) *Plan {
	p := &Plan{linked: linked, forMods: forMods, hash: sha256.New(), seen: map[address]int{}}
	r := linked.Rules
	p.possible = kernel.EverythingPossible()
	if !forMods {
		p.possible = r.Possible(abi.MayLast(linked.Units()))
	}
	// Bodies name stats and events that the rules themselves do not.
	for _, root := range []any{r, r.Stats, r.Events, linked.Limits, p.possible, forMods} {
		p.visit(reflect.ValueOf(root), 0)
	}
	return p
}

// These are the most tokens that the rules' bodies and their helpers may have, in a game with modifiers and in one
// without. Each read of a value that may be modified makes several times the code. Once that outgrows the
// processor's caches, it is no quicker than the general kernel.
const (
	maxSizeWithModifiers = 1500
	maxSize              = 10_000
)

// Pays reports whether specialised code would be quicker than general code.
func (p *Plan) Pays() bool {
	size := p.size()
	return p.linked.Playable() && (size <= maxSizeWithModifiers || size <= maxSize && p.possible.Stats|p.possible.Tags == 0)
}

// size counts the tokens of the rules' bodies and their helpers.
func (p *Plan) size() (tokens int) {
	counted := map[any]bool{}
	count := func(of any, text string) {
		if !counted[of] {
			counted[of], tokens = true, tokens+len(tokensOf(text))
		}
	}
	for _, u := range p.Units() {
		count(u.Key(), u.Text)
		for _, h := range u.Helpers() {
			count(h, h.File.Text[h.Offset:h.End])
		}
	}
	return tokens
}

func (p *Plan) treatmentOf(owner, field string) treatment {
	t := treatmentOf(owner, field)
	if p.forMods && t&ofCards != 0 {
		return varies
	}
	return t
}

// Key is the same for links that give the same code, as those mostly do that differ only in their cards.
func (p *Plan) Key() string { return fmt.Sprintf("%x", p.hash.Sum(nil)[:16]) }

// Units returns the bodies that [Plan.Generate] needs the generated code of.
func (p *Plan) Units() (units []*body.Unit) {
	for _, b := range p.bodies {
		units = append(units, p.unit(b))
	}
	return units
}

func (p *Plan) unit(b kernel.Body) *body.Unit { return p.linked.Units()[b-1] }

func (p *Plan) visit(v reflect.Value, treated treatment) {
	note := func(facts ...any) { _, _ = fmt.Fprintln(p.hash, facts...) }
	known := knowledgeOf(v, treated)
	note(known)
	switch {
	case treated&varies != 0:
	case v.Kind() == reflect.Struct:
		for field, part := range v.Fields() {
			p.visit(part, treated|p.treatmentOf(v.Type().String(), field.Name))
		}
	case v.Kind() == reflect.Array || known == length:
		note(v.Len())
		for i := range v.Len() {
			p.visit(v.Index(i), treated)
		}
	case known == wholeValue:
		note(constantOf(v))
	case known == notZero && v.Type() == bodyType:
		b := kernel.Body(v.Int())
		p.bodies = append(p.bodies, b)
		note(abi.Identity(p.unit(b)))
	case known == declaration:
		at := address{v.Pointer(), v.Type()}
		note(p.seen[at])
		if p.seen[at] == 0 {
			p.seen[at] = len(p.seen) + 1
			p.visit(v.Elem(), 0)
		}
	}
}
