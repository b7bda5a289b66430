// Package stdapi holds the bindings of the bodies' standard library.
package stdapi

import "github.com/cantrip-cards/cantrip/effects/body"

//go:generate go run ../../bind/cmd/bind -o errors.go -pkg stdapi -func errorsAPI github.com/cantrip-cards/cantrip/effects/body/std/errors
//go:generate go run ../../bind/cmd/bind -o fmt.go -pkg stdapi -func fmtAPI github.com/cantrip-cards/cantrip/effects/body/std/fmt
//go:generate go run ../../bind/cmd/bind -o math.go -pkg stdapi -func mathAPI github.com/cantrip-cards/cantrip/effects/body/std/math
//go:generate go run ../../bind/cmd/bind -o sort.go -pkg stdapi -func sortAPI github.com/cantrip-cards/cantrip/effects/body/std/sort
//go:generate go run ../../bind/cmd/bind -o strconv.go -pkg stdapi -func strconvAPI github.com/cantrip-cards/cantrip/effects/body/std/strconv
//go:generate go run ../../bind/cmd/bind -o strings.go -pkg stdapi -func stringsAPI github.com/cantrip-cards/cantrip/effects/body/std/strings

// All returns the packages, each after those that it mentions.
func All() []*body.API {
	return []*body.API{errorsAPI(), mathAPI(), sortAPI(), strconvAPI(), stringsAPI(), fmtAPI()}
}
