package kernel

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// TestSaveCoversEveryField fails when the state gains a field. Store it in
// save.go and load.go, or have load.go work it out, and then list it here.
func TestSaveCoversEveryField(t *testing.T) {
	covered := map[reflect.Type]struct{ stored, derived string }{
		reflect.TypeFor[state]():   {"scalars objects values texts maskedValues piles ghosts spare lasting lastHosts stack pending scheduled refs looping", "freeRows carriers ages"},
		reflect.TypeFor[scalars](): {"flow rng digest clock seats standings decisions outer progress beliefs firstMade", "live"},
		reflect.TypeFor[flow](): {"stage turn phase active holder passed next nextPhase reversed leaving unchecked " +
			"restructured sequel winning losing finished ending fault", ""},
		reflect.TypeFor[progress]():    {"idle", "watchFrom watched workLeft secondHalf loopDigest cycle told toldAtDecision cutoff"},
		reflect.TypeFor[object]():      {"def printed host stamp seen position owner home keeper controller flags mixture", "row attached zone"},
		reflect.TypeFor[standing]():    {"rank final", ""},
		reflect.TypeFor[sequel]():      {"after zone self you", ""},
		reflect.TypeFor[item]():        {"ability aim stamp self you x targets event", ""},
		reflect.TypeFor[Event]():       {"Subject Source Player Amount Cancelled kind stat from to before", ""},
		reflect.TypeFor[lasting]():     {"on source property change until you stamp", ""},
		reflect.TypeFor[Change]():      {"Op Amount Value Layer Bonus Stacking", ""},
		reflect.TypeFor[lastHost]():    {"ghost host", ""},
		reflect.TypeFor[maskedValue](): {"on stat value masks", ""},
		reflect.TypeFor[Ref]():         {"id stamp item", ""},
	}
	for typ, c := range covered {
		listed := strings.Fields(c.stored + " " + c.derived)
		for field := range typ.Fields() {
			if !slices.Contains(listed, field.Name) {
				t.Errorf("saves do not cover %s.%s", typ.Name(), field.Name)
			}
		}
		if len(listed) > typ.NumField() {
			t.Errorf("%s has fewer fields than are listed: %v", typ.Name(), listed)
		}
	}
}

func TestSavesHaveAWordForEachConstant(t *testing.T) {
	for last, words := range map[any][]string{over: stageWords, lost: fateWords, Set: opWords, Stack: stackingWords, WhileHere: durationWords} {
		if want := int(reflect.ValueOf(last).Uint()) + 1; len(words) != want {
			t.Errorf("%T has %d values, but the words are %q", last, want, words)
		}
	}
}

// SettledState prints all of a match's settled state, apart from where in memory
// its values lie. It does not go by way of a save, so it shows what one loses.
func (m *Match) SettledState() string { return dumpState(m.game.rules, &m.settled.state) }

func dumpState(r *Rules, original *state) string {
	var s state
	var text strings.Builder
	s.copyFrom(original)
	for i := range s.objects {
		o := &s.objects[i]
		fmt.Fprintln(&text, s.values[o.row:][:len(r.Stats)])
		o.row = 0
	}
	for _, items := range [][]item{s.stack, s.pending, s.scheduled} {
		for i := range items {
			fmt.Fprintln(&text, s.refsOf(items[i].targets))
			items[i].targets = span{}
		}
	}
	s.maskedValues = slices.DeleteFunc(s.maskedValues, func(m maskedValue) bool { return !(&Game{state: *original}).stillHeld(m) })
	if s.outer != nil {
		text.WriteString(dumpState(r, s.outer))
	}
	s.progress = progress{idle: s.idle}
	s.values, s.freeRows, s.refs, s.outer = nil, nil, nil, nil
	return text.String() + fmt.Sprintf("%+v", s)
}
