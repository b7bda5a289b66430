package debugger

import (
	"cmp"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/front"
	"github.com/cantrip-cards/cantrip/internal/compiler/lower"
	"github.com/cantrip-cards/cantrip/internal/pack/abi"
)

// An expression is compiled as a query that assigns it to a variable. It is that query's
// [lower.Tracer], and so learns the result's type and value as it would any variable's.
type expression struct {
	// variables are those of the paused code that it mentions. They follow g, self and you as
	// the parameters of fn.
	variables []*lower.Variable
	fn        reflect.Value
	// hasCallOrAssertion tells that it may look at the type of a value in an interface.
	hasCallOrAssertion bool
	resultType         types.Type
	lastBound          reflect.Value
}

type expressionKey struct {
	text string
	at   *lower.Point
}

// Evaluate works out a Go expression in a frame. It may use the frame's variables, g, self and you,
// and whatever a query of the frame's pack can. It changes nothing.
func (d *Debugger) Evaluate(text string, in Frame) (Variable, error) {
	var at *lower.Point
	if in.call != nil {
		at = in.call.point
	}
	e, err := d.compile(text, at)
	if err != nil {
		return Variable{}, err
	}
	result, err := e.evaluate(d.run, in.call)
	if err != nil {
		return Variable{}, err
	}
	v := d.run.variable(text, result)
	v.Type = typeName(e.resultType)
	return v, nil
}

// compile returns an expression with the names of a point, or if that is nil of the last pack.
func (d *Debugger) compile(text string, at *lower.Point) (*expression, error) {
	key := expressionKey{text, at}
	if known := d.expressions[key]; known != nil {
		return known, nil
	}
	syntax, err := parser.ParseExpr(text)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return nil, errors.New("this is no Go expression: " + list[0].Msg)
	}
	e, scopes := new(expression), d.linked.Scopes()
	unit := &body.Unit{Text: "result := " + strings.TrimSpace(text) + "\n_ = result", Scope: scopes[len(scopes)-1], Label: "the expression"}
	mentioned := e.scan(syntax)
	var declared []types.Object
	if at != nil {
		unit.Scope = at.Scope
		e.variables = slices.DeleteFunc(at.Variables(), func(v *lower.Variable) bool { return !mentioned[v.Name] })
		for name := range mentioned {
			if obj := at.LocalDeclaration(name); obj != nil {
				declared = append(declared, obj)
			}
		}
	}
	unit.Signature, err = d.code.compiler.WatchSignature(abi.CommonParams, e.variables, declared)
	if err != nil {
		return nil, err
	}
	program, err := d.code.compiler.NewTracedSession(e).Lower(unit)
	if err != nil {
		return nil, d.explainRefusal(err, unit, text)
	}
	if e.resultType == nil {
		return nil, errors.New("the value is too large")
	}
	fn, err := interpret(program, unit)
	if err != nil {
		return nil, cmp.Or(errors.Unwrap(err), err) // The cause is an unknown id, without the unit's label.
	}
	e.fn, d.expressions[key] = reflect.ValueOf(fn), e
	return e, nil
}

// scan sets hasCallOrAssertion, and returns the identifiers in the syntax.
func (e *expression) scan(syntax ast.Expr) map[string]bool {
	mentioned := map[string]bool{}
	for n := range ast.Preorder(syntax) {
		switch n := n.(type) {
		case *ast.Ident:
			mentioned[n.Name] = true
		case *ast.TypeAssertExpr:
			e.hasCallOrAssertion = true
		case *ast.CallExpr:
			name, _ := n.Fun.(*ast.Ident)
			e.hasCallOrAssertion = e.hasCallOrAssertion || name == nil || name.Name != "len"
		}
	}
	return mentioned
}

// explainRefusal drops the place from a problem, since that is in text which the user did not write.
func (d *Debugger) explainRefusal(err error, unit *body.Unit, text string) error {
	problem, ok := errors.AsType[front.Problem](err)
	if !ok {
		return err
	}
	if strings.Contains(problem.Message, "(no value)") {
		// Most calls with no result change the game, which is the better reason to give.
		_, err = d.code.compiler.NewSession().Lower(&body.Unit{Text: text, Signature: unit.Signature, Scope: unit.Scope})
		if asStatement, ok := errors.AsType[front.Problem](err); ok {
			problem = asStatement
		}
	}
	return errors.New(strings.TrimSuffix(problem.Message+"; "+problem.Suggestion, "; "))
}

// evaluate returns the expression's value in a call, which may be nil if it was compiled for no point.
func (e *expression) evaluate(r *run, in *call) (reflect.Value, error) {
	var locals []reflect.Value
	c := copier{copies: map[reference]reflect.Value{}}
	first := e.fn.Type().NumIn() - len(e.variables)
	for i, v := range e.variables {
		pointer, ok := in.pointers[v]
		if !ok {
			return reflect.Value{}, errors.New(v.Name + " has no value here")
		}
		// Each script makes its own types for a pack's structs, with the same layout.
		locals = append(locals, reflect.NewAt(e.fn.Type().In(first+i), c.deepCopy(pointer).UnsafePointer()).Elem())
	}
	if c.boxesPackType && e.hasCallOrAssertion {
		return reflect.Value{}, errors.New("an expression cannot look into an interface that holds one of the pack's own types; open the variable instead")
	}
	fault := r.inspect(in, func(b *body.Budget, g, self, you any) {
		e.fn.Call(append([]reflect.Value{reflect.ValueOf(b), reflect.ValueOf(g), reflect.ValueOf(self), reflect.ValueOf(you)}, locals...))
	})
	if fault != nil {
		return reflect.Value{}, fault
	}
	return addressableCopy(e.lastBound.Elem()), nil
}

func (e *expression) Declare(p *lower.Point) {
	if p.Kind != lower.BodyEnd {
		return
	}
	for _, v := range p.Variables() {
		if v.Name == "result" {
			e.resultType = v.Type
		}
	}
}

func (e *expression) Bind(_ *lower.Variable, pointer reflect.Value) { e.lastBound = pointer }

func (*expression) Enter(*lower.Function) {}
func (*expression) Leave()                {}
func (*expression) Reach(*lower.Point)    {}
