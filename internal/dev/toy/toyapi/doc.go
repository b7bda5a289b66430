// Package toyapi holds the bindings of package toy.
package toyapi

//go:generate go run ../../../compiler/bind/cmd/bind -o api.go -pkg toyapi github.com/cantrip-cards/cantrip/internal/dev/toy
