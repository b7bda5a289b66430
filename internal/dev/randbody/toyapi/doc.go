// Package toyapi holds the bindings of the API that random bodies call.
package toyapi

//go:generate go run ../../../compiler/bind/cmd/bind -o api.go -pkg toyapi github.com/cantrip-cards/cantrip/internal/dev/randbody/toy
