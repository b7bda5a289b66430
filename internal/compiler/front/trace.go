package front

import (
	"go/token"
	"go/types"
	"strconv"
	"sync/atomic"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/lower"
)

// NewTracedSession returns a session whose programs report to a debugger.
func (c *Compiler) NewTracedSession(t lower.Tracer) *Session {
	s := c.NewSession()
	s.lowering.Trace(t)
	return s
}

var querySignatures atomic.Int64

// QuerySignature returns the signature of a query with no result, for this compiler alone. Its
// parameters are first those of params, a list in the API's names, and then some variables of
// code that the compiler has traced, whose types need have no name. A variable hides the
// parameter of its name.
func (c *Compiler) QuerySignature(params string, variables []*lower.Variable) (*body.Signature, error) {
	common, err := c.apiType("func(" + params + ")")
	if err != nil {
		return nil, err
	}
	var all []*types.Var
	taken := map[string]bool{}
	for _, v := range variables {
		taken[v.Name] = true
	}
	for param := range common.(*types.Signature).Params().Variables() {
		if taken[param.Name()] {
			param = types.NewParam(token.NoPos, nil, "_", param.Type())
		}
		all = append(all, param)
	}
	for _, v := range variables {
		all = append(all, types.NewParam(token.NoPos, nil, v.Name, v.Type))
	}
	// No text can spell these types, so the signature is a key into the cache of apiType.
	s := &body.Signature{Params: "#" + strconv.FormatInt(querySignatures.Add(1), 10), Query: true}
	c.types.Store("func("+s.Params+") "+s.Result, types.NewSignatureType(nil, nil, nil, types.NewTuple(all...), nil, false))
	return s, nil
}
