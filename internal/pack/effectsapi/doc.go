// Package effectsapi is the effects package as the front end and the back ends
// see it. It is bound like any outside engine's API.
package effectsapi

//go:generate go run ../../compiler/bind/cmd/bind -o api.go -pkg effectsapi github.com/cantrip-cards/cantrip/effects
