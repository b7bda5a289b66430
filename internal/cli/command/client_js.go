package command

import (
	"syscall/js"

	"github.com/cantrip-cards/cantrip/cards/client"
)

// serveModule hands the session to the JavaScript module, and waits until that
// closes it. It reports false if the module's load did not start this program.
func serveModule(session *client.Session) bool {
	ready := js.Global().Get("cantripReady")
	if ready.Type() != js.TypeFunction {
		return false
	}
	closed := make(chan struct{})
	ready.Invoke(
		js.FuncOf(func(_ js.Value, args []js.Value) any { return string(session.Handle([]byte(args[0].String()))) }),
		js.FuncOf(func(js.Value, []js.Value) any { close(closed); return nil }),
	)
	<-closed
	return true
}
