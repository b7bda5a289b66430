// Package shapes has the declarations that the toy API lacks.
package shapes

import (
	"sync"
	"time"

	"github.com/cantrip-cards/cantrip/effects/body"
)

type Month = time.Month

const (
	Third      = 1.0 / 3
	Whole      = 2.0
	Spade      = '♠'
	Quote      = "`"
	Born       = time.May
	Typed int8 = -3
)

type base struct{ lock *sync.Mutex }

func (base) Promoted() int { return 0 }

type Deck struct {
	base
	Size int
	//cantrip:hidden
	Clock time.Time
	cards []int
}

//cantrip:changes
func (*Deck) Cut(b *body.Budget, at ...int) {}

//cantrip:hidden
func (Deck) Lock() *sync.Mutex { return nil }

func (d Deck) Top(n int) Deck { return d }

//cantrip:fuses Top
func (Deck) TopPromoted(n int) int { return 0 }

type Cutter interface {
	Cut(b *body.Budget, at ...int)
}

//cantrip:literal name month MonthOf
func Named(b *body.Budget, year int, name string) {}

//cantrip:hidden
func MonthOf(year int, m time.Weekday) {}

//cantrip:hidden
var (
	Registry map[string]int
	Other    chan int
)
