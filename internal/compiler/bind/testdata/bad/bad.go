// Package bad has one of each declaration that cannot be bound.
package bad

import "time"

type secret struct{}

var Shared []int

type Box[T any] struct{}

type Config struct{ Events chan int }

func Leak() secret        { return secret{} }
func Wait(time.Duration)  {}
func Pick[T any](v T) T   { return v }
func Twin(a int, b int)   {}
func Loose(id []struct{}) {}

//cantrip:change
func Typo() {}

//cantrip:literal id card Missing
func NoTwin(id string) {}

//cantrip:literal name card Twin
func NoParam(id string) {}

//cantrip:literal id card Twin
func Unlike(id string) {}

//cantrip:literal id card Loose
func Unnamed(id string) {}

type Row []int

func (r Row) Tail(n int) Row { return r[n:] }
func (r Row) Has(v int) bool { return false }

//cantrip:fuses Tail
func (Row) TailSum(n int) int { return 0 }

//cantrip:fuses Tail
func (Row) TailHas(n int) bool { return false }
