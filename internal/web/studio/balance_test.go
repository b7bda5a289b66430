package studio

import (
	"io"
	"net/http"
	"testing"
	"time"

	"github.com/cantrip-cards/cantrip/internal/playtest/balance"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
)

func awaitSim(f *fixture, done func(simState) bool) simState {
	for {
		if state := ask[simState](f, "balance/state", struct{}{}); done(state) {
			return state
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func idle(st simState) bool { return st.Stage == "" }

func TestBalanceIsSimsReport(t *testing.T) {
	f := startOn(t, "eights")
	ask[simState](f, "balance/start", simRequest{Games: 30, Seed: 7, Bots: []string{"random", "random", "random"}})
	awaitSim(f, idle)
	response := must(http.Get(f.url + "/balance/report.csv"))
	defer func() { _ = response.Body.Close() }()
	o := sim.Options{Games: 30, Seed: 7, Players: 3, Detail: true}
	run := must(sim.Run(t.Context(), f.current().game, o))
	if got, want := string(must(io.ReadAll(response.Body))), string(balance.New(f.current().linked.Rules, o, &run, "interp").CSV()); got != want {
		t.Errorf("got\n%.600s\nwant\n%.600s", got, want)
	}
}

func TestBalanceStopsAndRefuses(t *testing.T) {
	f := startOn(t, "eights")
	f.refuses("balance/start", simRequest{}, "at least one game")
	f.refuses("balance/start", simRequest{Games: 1, Bots: []string{"gredy", "random"}}, "did you mean")
	f.refuses("balance/start", simRequest{Games: 1, Vary: []string{"Yak.rank=1..2"}}, "Yak")
	endless := simRequest{Games: 1e9}
	ask[simState](f, "balance/start", endless)
	f.refuses("balance/start", endless, "under way")
	awaitSim(f, func(st simState) bool { return st.Played > 0 })
	ask[simState](f, "balance/stop", struct{}{})
	if st := awaitSim(f, idle); st.Reports != 1 || st.Played == 0 || st.Played >= st.Games {
		t.Errorf("a run that is stopped should report what it has played: %+v", st)
	}
}
