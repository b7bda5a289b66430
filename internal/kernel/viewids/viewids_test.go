package viewids_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel/viewids"
)

// board has a hidden card, a host, a card on it, and an item with one target.
func board(host, worn, item, target int) view.Game {
	return view.Game{
		Zones: []view.Zone{{Cards: []view.Card{{}, {ID: host}, {ID: worn, Host: &view.Ref{ID: host}}}}},
		Stack: []view.Item{{ID: item, Source: &view.Ref{ID: worn}, Targets: []*view.Ref{{ID: target}, nil}}},
		Prompt: &view.Prompt{
			Source:  &view.Ref{ID: host},
			Options: []view.Option{{Object: &view.Ref{ID: item}}, {}},
		},
	}
}

func TestRecountKeepsWhatRefersToWhat(t *testing.T) {
	for target, want := range map[int]int{9: 1, 4: 2, 7: 3} {
		if diff := cmp.Diff(board(1, 2, 3, want), viewids.Recount(board(9, 4, 7, target))); diff != "" {
			t.Errorf("with the target %d: %s", target, diff)
		}
	}
}
