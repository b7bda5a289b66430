package body

import "sync/atomic"

// A Unit is one body: its text, the signature that it fills, and the scope
// whose names and helpers it may use. It must not change once it is in use.
type Unit struct {
	// Text is Go statements. When the signature has a result, a lone
	// expression stands for returning it.
	Text      string
	Signature *Signature
	Scope     *Scope
	// Label says whose body this is, such as "hive:Drone effect". It is free
	// text for comments and messages, and is not part of the key.
	Label string

	cachedKey atomic.Value // *keyInfo
}

// A Signature is the shape of a kind of body. The function that a [Backend]
// gives for it takes a *[Budget] and then Params.
type Signature struct {
	// Params is a Go parameter list in the API's unqualified type names, such
	// as "g Game, self Card". A body may shadow a parameter or leave it unused.
	Params string
	// Result is the result's type, or empty.
	Result string
	// Query forbids the calls that the API marks as changing state.
	Query bool
}

// A Backend turns units into functions.
type Backend interface {
	// Load returns the function for u, linked to the values of u's scope. Its
	// dynamic type is the unnamed func type that u's signature describes. Load
	// and the functions that it returns are safe for concurrent use.
	Load(u *Unit) (Func, error)
}

// A Func is a function whose type follows from a [Signature].
type Func any
