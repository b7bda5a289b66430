package front

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/lower"
)

// NewTracedSession returns a session whose programs report to a debugger.
func (c *Compiler) NewTracedSession(t lower.Tracer) *Session {
	s := c.NewSession()
	s.lowering.Trace(t)
	return s
}

// A watchSignature is what a signature from [Compiler.WatchSignature] stands for.
type watchSignature struct {
	typ      *types.Signature
	declared []types.Object
}

// WatchSignature returns the signature of a query with no result that sees some local names of
// code which this compiler has traced. No other compiler can use it. Its parameters are those of
// params, a list in the API's names, and then the variables. declared has constants and types.
// A local name hides the parameter of that name.
func (c *Compiler) WatchSignature(params string, variables []*lower.Variable, declared []types.Object) (*body.Signature, error) {
	common, err := c.apiType("func(" + params + ")")
	if err != nil {
		return nil, err
	}
	var locals, all []*types.Var
	hidden := map[string]bool{}
	for _, v := range variables {
		locals, hidden[v.Name] = append(locals, types.NewParam(token.NoPos, nil, v.Name, v.Type)), true
	}
	for _, obj := range declared {
		hidden[obj.Name()] = true
	}
	for param := range common.(*types.Signature).Params().Variables() {
		if hidden[param.Name()] {
			param = types.NewParam(token.NoPos, nil, "_", param.Type())
		}
		all = append(all, param)
	}
	s := &body.Signature{Params: params, Query: true}
	c.watches.Store(s, watchSignature{types.NewSignatureType(nil, nil, nil, types.NewTuple(slices.Concat(all, locals)...), nil, false), declared})
	return s, nil
}

// declareSignature returns the type of a signature, and declares the local names of a watch's.
func (c *sourceChecker) declareSignature(s *body.Signature) (types.Type, error) {
	found, isWatch := c.watches.Load(s)
	if !isWatch {
		return c.apiType("func(" + s.Params + ") " + s.Result)
	}
	watch := found.(watchSignature)
	c.predeclared = append(c.predeclared, watch.declared...)
	return watch.typ, nil
}
