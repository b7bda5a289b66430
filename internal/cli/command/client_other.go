//go:build !js

package command

import "github.com/cantrip-cards/cantrip/cards/client"

// serveModule reports that there is no JavaScript module to serve.
func serveModule(*client.Session) bool { return false }
