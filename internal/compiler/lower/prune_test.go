package lower

import (
	"reflect"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

func TestPrune(t *testing.T) {
	type code = []ir.Stmt
	a, b := &ir.Label{ID: 1}, &ir.Label{ID: 2}
	v := &ir.Var{ID: 3}
	declare, work, leave := ir.Let{Vars: []*ir.Var{v}}, ir.Let{Value: ir.Clear{X: v}}, ir.Return{}
	branch := func(then, otherwise code) ir.Stmt { return ir.If{Cond: v, Then: then, Else: otherwise} }
	for name, test := range map[string]struct{ in, want code }{
		"after a return":       {code{leave, work}, code{leave}},
		"after both branches":  {code{branch(code{leave}, code{ir.Fail{}}), work}, code{branch(code{leave}, code{ir.Fail{}})}},
		"after one branch":     {code{branch(code{leave}, nil), work}, code{branch(code{leave}, code{}), work}},
		"after a loop":         {code{ir.Loop{Body: code{work}}, a, work}, code{ir.Loop{Body: code{work}}}},
		"a goto never reached": {code{leave, ir.Goto{Label: a}, a, work}, code{leave}},
		"a goto backward": {
			code{ir.Goto{Label: b}, work, a, leave, b, ir.Goto{Label: a}},
			code{ir.Goto{Label: b}, a, leave, b, ir.Goto{Label: a}},
		},
		"blocks": {
			code{ir.Block{Body: code{work}}, ir.Block{Body: code{declare}}, ir.Block{Body: code{declare, leave}}},
			code{work, ir.Block{Body: code{declare}}, declare, leave},
		},
	} {
		if got := prune(test.in); !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s: got %#v", name, got)
		}
	}
}
