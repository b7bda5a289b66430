package match

import (
	"errors"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/kernel"
)

func TestPlayBotsEnds(t *testing.T) {
	stopped := errors.New("stopped")
	for name, c := range map[string]struct {
		// After asked answers, next returns NoSeat and nextErr. Every second answer faults.
		asked              int
		nextErr, answerErr error
		wantAnswers        int
		want               error
	}{
		"when no bot is asked":    {asked: 2*MaxFaults - 1, wantAnswers: 2*MaxFaults - 1},
		"at the limit of faults":  {asked: 10 * MaxFaults, wantAnswers: 2 * MaxFaults, want: ErrBotsGaveUp},
		"at an error from next":   {asked: 3, nextErr: stopped, wantAnswers: 3, want: stopped},
		"at an error from answer": {asked: 3, answerErr: stopped, wantAnswers: 1, want: stopped},
	} {
		answers := 0
		next := func() (kernel.Seat, error) {
			if answers == c.asked {
				return kernel.NoSeat, c.nextErr
			}
			return 1, nil
		}
		err := PlayBots(next, func(kernel.Seat) (bool, error) {
			answers++
			return answers%2 == 0, c.answerErr
		})
		if !errors.Is(err, c.want) || answers != c.wantAnswers {
			t.Errorf("%s: got %v after %d answers, want %v after %d", name, err, answers, c.want, c.wantAnswers)
		}
	}
}
