package link

import (
	"slices"

	"github.com/cantrip-cards/cantrip/internal/pack/phrase"
)

// The kinds of definition. They are filled in by init only because their
// functions refer back to them.
var (
	cardKind, groupKind, keywordKind, eventKind, paymentKind, targetKind, abilityKind,
	actionKind, phaseKind, deckKind, tableKind, rulesKind = new(kind), new(kind), new(kind), new(kind),
		new(kind), new(kind), new(kind), new(kind), new(kind), new(kind), new(kind), new(kind)
	botKind, counterKind = new(kind), new(kind)

	// Phrases are read before anything is built, by readTexts.
	phraseKind = &kind{marker: "phrase", keys: phrase.Keys, build: func(*linker, *entry) {}}

	kinds = []*kind{
		cardKind, groupKind, keywordKind, eventKind, paymentKind, targetKind, abilityKind,
		actionKind, phaseKind, deckKind, tableKind, rulesKind, botKind, counterKind, phraseKind,
	}
)

var (
	// commonKeys are those of every kind.
	commonKeys = []string{"extends", "was", "text"}
	// coreKeys are the keys of a card that no stat can take over. Any other
	// yields to a stat of its name, so that a key added later breaks no pack.
	coreKeys = []string{"name", "id", "extends", "was", "patch", "stats", "effect", "modifiers"}
	// nestedKeys are those of any kind under which definitions may be inline.
	nestedKeys = []string{"extends", "groups", "keywords", "stats", "actions", "phases", "decks", "cards", "entries", "always"}

	patternKeys   = []string{"on", "instead", "of", "by", "from", "to", "with", "stat"}
	activatedKeys = []string{"zone", "if", "targets", "effect", "at_once", "cost", "slow", "adds", "countered"}
	abilityKeys   = slices.Concat(activatedKeys, patternKeys, []string{"until", "repeats", faceDownKey})
	traitKeys     = []string{"abilities", "modifiers"}
)

func init() {
	*cardKind = kind{
		keys: []string{
			"name", "abstract", "groups", "stats", "type", "keywords", "cost", "star", "if", "targets", "effect",
			"abilities", "modifiers", "image", "translations", "unread", faceDownKey,
		},
		lists:   []string{"groups", "type", "keywords", "targets", "abilities", "modifiers"},
		nested:  []string{"extends", "groups", "keywords", "stats"},
		declare: (*linker).declareCard, build: (*linker).buildCard,
	}
	*groupKind = *cardKind
	groupKind.marker = "group"
	*keywordKind = kind{
		marker: "keyword", keys: append([]string{faceDownKey}, traitKeys...), lists: traitKeys,
		declare: (*linker).declareKeyword, build: (*linker).buildKeyword,
	}
	*eventKind = kind{
		marker: "event", keys: []string{"effect", "on", "of", "by", "from", "to", "with", "stat"},
		declare: (*linker).declareEvent, build: (*linker).buildEvent,
	}
	*paymentKind = kind{
		marker: "payment", keys: []string{"symbol", "can", "pay", "automatic"},
		declare: (*linker).declarePayment, build: (*linker).buildPayment,
	}
	*targetKind = kind{
		marker: "target",
		keys: []string{
			"zone", "players", "stack", "with", "without", "whose", "filter", "player_filter", "optional", "distinct", "count",
		},
		lists: []string{"zone", "with", "without"},
		build: func(l *linker, e *entry) { l.targetSpecs(e) },
	}
	*abilityKind = kind{
		marker: "ability", keys: abilityKeys, lists: []string{"targets"},
		declare: (*linker).declareAbility, build: (*linker).buildNamedAbility,
	}
	*actionKind = kind{
		marker: "action", keys: slices.Concat(activatedKeys, []string{"with", "without", "quick", "cards", "plays", "announce"}),
		lists:   []string{"zone", "targets", "with", "without", "quick"},
		declare: (*linker).declareAction, build: (*linker).buildAction,
	}
	*phaseKind = kind{
		marker: "phase", keys: []string{"if", "begin", "end", "actions", "abilities", "pass", "main", "actors"},
		lists: []string{"actions"}, nested: []string{"actions"},
		declare: (*linker).declarePhase, build: (*linker).buildPhase,
	}
	*deckKind = kind{
		marker: "deck", keys: []string{"zone", "cards"}, lists: []string{"cards"}, nested: []string{"cards"},
		declare: (*linker).declareDeck, build: (*linker).buildDeck,
	}
	*tableKind = kind{
		marker: "table", keys: []string{"entries", "always"},
		lists: []string{"entries", "always"}, nested: []string{"entries", "always"},
		declare: (*linker).declareTable, build: (*linker).buildTable,
	}
	*counterKind = kind{
		marker: "counter", keys: append([]string{"value"}, counterEventKeys...), lists: []string{"with"},
		build: (*linker).buildCounter,
	}
	*botKind = kind{marker: "bot", keys: []string{"rate"}, build: (*linker).buildBot}
	*rulesKind = kind{
		marker: "rules", keys: []string{"setup", "check", "targetable", "score", "legal", "phases", "decks", "abilities", "modifiers", faceDownKey},
		lists: []string{"phases", "decks", "abilities", "modifiers"}, nested: []string{"phases", "decks"},
		build: (*linker).buildRules,
	}
}
