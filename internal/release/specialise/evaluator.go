package specialise

import (
	"fmt"
	"go/types"
	"reflect"
	"strings"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/abi"
)

// An evaluator specialises the kernel for one plan.
type evaluator struct {
	plan    *Plan
	program *ssa.Program
	// generated is the package that has the plan's bodies.
	generated *ssa.Package
	printer   *printer

	treatments  map[*types.Var]treatment
	hints       map[types.Object]hint
	analyses    map[*ssa.Function]*analysis
	evaluable   map[*ssa.Function]bool
	onlyRead    map[ssa.Value]bool
	canonical   typeutil.Map
	ownFields   map[string]*types.Var
	runsEffects map[*ssa.Function]bool

	// game and runner are parameters of every residual function. currentFrame is the address of
	// runner.current, and idleFrame what that holds between bodies.
	game, runner            *variable
	currentFrame, idleFrame *pointer
	globals                 map[*ssa.Global]*variable
	variables               int
	constants
	bodies      map[*body.Unit]*closure
	helperNames *readOnly
	scopes      []string
	// body is the function of the innermost body that is being evaluated, and effort what each has taken.
	// Those in givenUp are called as cards' are.
	body    *ssa.Function
	effort  map[*ssa.Function]int
	givenUp []*ssa.Function

	// functions are by the keys of their shapes. tooLarge has the shapes that were tried inline.
	functions map[string]*function
	tooLarge  map[string]bool
	versions  map[*ssa.Function]int
	position
}

// A position is where the evaluator is at work.
type position struct {
	function *function
	// at is the current path, or nil if the code cannot be reached.
	at *state
	// running has the source functions that are being evaluated into function.
	running []*ssa.Function
	// live has the values that those will use after their calls.
	live []value
	// unrecorded is set where no query is being cached, so that nothing needs a footprint.
	unrecorded bool
	// doomed is set on a path that ends in a panic, where speed does not matter.
	doomed bool
}

// The names of the parameters with which every residual function's begin.
const (
	constantsName = "k"
	possibleName  = "possible"
	contextNames  = "g, run, " + constantsName
)

func newEvaluator(p *Plan, generated *ssa.Package, givenUp []*ssa.Function) *evaluator {
	e := &evaluator{
		plan: p, program: generated.Prog, generated: generated, printer: &printer{own: generated.Pkg, names: map[types.Type]string{}},
		treatments: map[*types.Var]treatment{}, analyses: map[*ssa.Function]*analysis{}, evaluable: map[*ssa.Function]bool{}, onlyRead: map[ssa.Value]bool{},
		globals: map[*ssa.Global]*variable{}, constants: constants{bySource: map[string]value{}, byAddress: map[address]*variable{}},
		bodies: map[*body.Unit]*closure{}, functions: map[string]*function{}, tooLarge: map[string]bool{}, versions: map[*ssa.Function]int{},
		ownFields: map[string]*types.Var{}, runsEffects: map[*ssa.Function]bool{}, effort: map[*ssa.Function]int{}, givenUp: givenUp,
	}
	var run kernel.Runner
	game := kernel.NewGame(p.linked.Rules, func(g *kernel.Game) kernel.Runner {
		run = abi.NewProgram(p.linked, nil, p.linked.Limits, false).NewRunner(g)
		return run
	})
	root := func(name, path, typeName string, v any) *variable {
		return &variable{typed: typed{types.NewPointer(e.lookUp(path, typeName).Type())}, name: name, static: reflect.ValueOf(v), nonZero: true}
	}
	e.game, e.runner = root("g", kernelPath, "Game", game), root("run", effectsPath, "runner", run)
	field := func(name string) *pointer {
		_, index, _ := types.LookupFieldOrMethod(e.runner.typ, true, nil, exportedName(name))
		return e.asPointer(e.runner).to(index[0])
	}
	e.currentFrame, e.idleFrame = field("current"), field("frames").to(0)
	for _, path := range exported {
		e.addTreatments(e.program.ImportedPackage(path).Pkg.Scope())
	}
	e.addHints()
	return e
}

func (e *evaluator) addTreatments(scope *types.Scope) {
	for _, name := range scope.Names() {
		t := scope.Lookup(name).Type()
		s, isStruct := t.Underlying().(*types.Struct)
		if _, isType := scope.Lookup(name).(*types.TypeName); isType && isStruct {
			for field := range s.Fields() {
				e.treatments[field] |= e.plan.treatmentOf(plainName(t), strings.TrimPrefix(field.Name(), exportPrefix))
			}
		}
	}
}

// lookUp finds a declaration by the name that it had before it was exported.
func (e *evaluator) lookUp(path, name string) types.Object {
	o := e.program.ImportedPackage(path).Pkg.Scope().Lookup(exportedName(name))
	if o == nil {
		panic(fmt.Errorf("%s has no %s", path, name))
	}
	return o
}

func (e *evaluator) method(receiver types.Type, path, name string) *ssa.Function {
	return e.program.LookupMethod(receiver, e.program.ImportedPackage(path).Pkg, exportedName(name))
}
