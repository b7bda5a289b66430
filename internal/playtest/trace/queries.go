package trace

import (
	"fmt"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// Queries wraps a runner so that the answer of each query is an event too.
// Otherwise a query that differs would show only in what follows from it.
func (t *Trace) Queries(r kernel.Runner) kernel.Runner { return queries{r, t} }

type queries struct {
	kernel.Runner
	trace *Trace
}

func note[T bool | float64 | []kernel.ID](q queries, b kernel.Body, answer T) T {
	q.trace.add(Event{fmt.Sprint("a query gives ", answer), b})
	return answer
}

func (q queries) Test(b kernel.Body, f *kernel.Frame) bool { return note(q, b, q.Runner.Test(b, f)) }

func (q queries) Condition(b kernel.Body, self kernel.ID, you kernel.Seat) bool {
	return note(q, b, q.Runner.Condition(b, self, you))
}

func (q queries) Select(b kernel.Body, cards []kernel.ID, you kernel.Seat, selected []kernel.ID) []kernel.ID {
	for _, id := range slices.Backward(cards) {
		if q.Condition(b, id, you) {
			selected = append(selected, id)
		}
	}
	return selected
}

func (q queries) List(b kernel.Body, you kernel.Seat, cards []kernel.ID) []kernel.ID {
	return note(q, b, q.Runner.List(b, you, cards))
}

func (q queries) Filter(b kernel.Body, self kernel.ID, you kernel.Seat, it kernel.ID) bool {
	return note(q, b, q.Runner.Filter(b, self, you, it))
}

func (q queries) Number(b kernel.Body, self kernel.ID, you kernel.Seat, it kernel.ID) float64 {
	return note(q, b, q.Runner.Number(b, self, you, it))
}

// Effect marks where an effect ends, so that one which stops short on one back
// end is the one that is named.
func (q queries) Effect(b kernel.Body, f *kernel.Frame) {
	q.Runner.Effect(b, f)
	q.trace.add(Event{"the effect ends", b})
}
