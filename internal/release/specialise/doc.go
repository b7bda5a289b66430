// Package specialise compiles the kernel for one game's rules. It is a partial evaluator: it runs the Go
// source of the kernel, of package effects and of the rules' bodies on all that is known before play, and
// prints the code that is left. docs/developing/specialising.md explains it with an example.
//
// # How it works
//
// The evaluator is online and polyvariant. It walks a function's SSA form with abstract values, which are
// constants, known declarations, or variables of the residual code. A test of constants takes one branch. A
// call is inlined if it leaves little code, and otherwise gets a version for the shape of its arguments.
// Where paths meet, what they disagree on becomes a variable. A loop over constants is unrolled, and any
// other is evaluated again with weaker assumptions until its end fits its head.
//
// It also follows memory. A variable whose address does not escape is virtual, a load of what was just
// stored is dropped, and a store to a body's frame is put off until other code could see it.
//
// Each constant that is taken from the rules leaves a guard. The generated bind function checks them all
// for each game, and where one fails the general kernel plays.
//
// # Files
//
//	plan.go, generate.go       what is specialised and its key; loading the source and writing the file
//	assumptions.go             all that the evaluator is told about the kernel
//	export.go                  exporting the kernel's private names in a build's copy of the source
//	static.go, bodies.go       constants and their guards; the rules' bodies and their names
//	evaluator.go, value.go     the evaluator; abstract values
//	analysis.go                loops, liveness, and which functions can be evaluated
//	flow.go, join.go, loop.go  blocks and branches; meeting paths; loops
//	instruction.go, fold.go    single instructions; arithmetic and comparisons
//	memory.go, alias.go        virtual objects, known cells and lazy stores; what may be the same memory
//	call.go, shape.go          inlining; versions of a function
//	byvalue.go                 passing an object that is only read as its content
//	hints.go                   the meaning of package hint
//	residual.go, tidy.go       the residual code; removing what it does not need
//	print.go                   printing it as Go
package specialise
