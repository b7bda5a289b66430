package link

import (
	"cmp"
	"encoding/json"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/schema"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// A describer makes the schema of a pack's files. Which keys and words there are it
// takes from the tables that the linker reads by; it adds only each key's shape.
type describer struct {
	*linker
	pack  *member
	named map[string]*schema.Schema
}

var (
	aText, aFlag, aNumber, aNull = schema.Of("string"), schema.Of("boolean"), schema.Of("number"), schema.Of("null")

	someLines = schema.Many(aText)
	aCount    = schema.Whole(0, math.MaxInt32)
)

// Schema returns the JSON Schema of the files of the last pack given: its manifest,
// definitions and scenarios. The packs must have no errors.
func (l *Linked) Schema() []byte {
	last := l.Given[len(l.Given)-1]
	d := &describer{linker: l.l, pack: l.l.members[slices.Index(l.Packs, last)], named: map[string]*schema.Schema{}}
	d.nameIDs()
	d.nameDefinitions()
	d.nameScenarios()
	d.named["manifest"] = d.manifest()

	// A stat may have taken a key that would tell the sort of a file.
	telling := func(keys ...string) []string {
		return slices.DeleteFunc(keys, func(key string) bool { return slices.Contains(d.stats.ids(d.pack), key) })
	}
	item := func(other *schema.Schema) *schema.Schema {
		return schema.When(telling("given", "steps", "expect"), schema.Ref("scenario"), other)
	}
	lone := schema.When([]string{"format"}, schema.Ref("manifest"), schema.Ref("definition"))
	if len(telling("format")) == 0 {
		lone = schema.Either(schema.Ref("manifest"), schema.Ref("definition"))
	}
	data, err := json.MarshalIndent(&schema.Schema{
		Draft: schema.Draft, Title: "A file of the Cantrip pack " + last.Name(), Description: "Written by `cantrip schema`.",
		AllowComments: true, AllowTrailingCommas: true, Definitions: d.named,
		If: schema.Of("array"), Then: schema.List(item(schema.Ref("definition"))), Else: item(lone),
	}, "", " ")
	if err != nil {
		panic(err) // A schema holds nothing that JSON cannot.
	}
	return append(data, '\n')
}

// pick returns the shapes of some keys, each from the first table that has it. One
// that none has takes any value, and fails the tests for having no description.
func pick(keys []string, tables ...schema.Keys) schema.Keys {
	picked := schema.Keys{}
	for _, key := range keys {
		picked[key] = new(schema.Schema)
		if i := slices.IndexFunc(tables, func(t schema.Keys) bool { return t[key] != nil }); i >= 0 {
			picked[key] = tables[i][key]
		}
	}
	return picked
}

func object(keys []string, tables ...schema.Keys) *schema.Schema {
	return schema.Object(pick(keys, tables...))
}

func kindName(k *kind) string { return cmp.Or(k.marker, "card") }

func idOf(k *kind) *schema.Schema { return schema.Ref(kindName(k) + "-id") }

var aZone, aStat, aTag, anEvent = schema.Ref("zone-id"), schema.Ref("stat-id"), schema.Ref("tag-id"), schema.Ref("any-event-id")

// nameIDs offers the ids that there are. It refuses no other, since a schema is
// older than the card that is being written.
func (d *describer) nameIDs() {
	offer := func(name string, ids ...[]string) {
		d.named[name+"-id"] = &schema.Schema{Type: "string", Examples: slices.Compact(slices.Sorted(slices.Values(slices.Concat(ids...))))}
	}
	ids := func(k *kind) []string { return d.entries[k].ids(d.pack) }
	for _, k := range kinds {
		offer(kindName(k), ids(k))
	}
	var types, events []string
	for _, t := range d.types {
		if t.seenBy(d.pack) {
			types = append(types, t.tag.ID)
		}
	}
	for _, k := range d.rules.Events {
		if k.Pack == "" && k != d.rules.Builtin.Move {
			events = append(events, k.ID)
		}
	}
	offer("group", ids(cardKind))
	offer("target", ids(targetKind), []string{"card", "player"})
	offer("zone", d.zones.ids(d.pack))
	offer("stat", d.stats.ids(d.pack))
	offer("tag", types, ids(keywordKind))
	offer("any-event", events, ids(eventKind), ids(actionKind), ids(phaseKind))
}

// statsOf returns the keys of a holder's stats. Those that a card prints may be
// formulas, inline cards or null.
func (d *describer) statsOf(holder string, printed bool) schema.Keys {
	keys := schema.Keys{}
	for _, b := range d.stats.seenBy(d.pack) {
		st := b.value
		if st.Holders&holders[holder] == 0 {
			continue
		}
		value := map[kernel.StatKind]*schema.Schema{
			kernel.IntStat: schema.Of("integer"), kernel.DecimalStat: aNumber, kernel.BoolStat: aFlag, kernel.TextStat: aText,
			kernel.EnumStat: enumOf(st.Choices), kernel.DefStat: schema.Either(idOf(cardKind), aNull),
		}[st.Kind]
		switch {
		case !printed:
		case st.Kind == kernel.IntStat || st.Kind == kernel.DecimalStat:
			value = schema.Either(value, aText, aNull)
		case st.Kind == kernel.DefStat:
			value = schema.Either(inlineOrID(cardKind), aNull)
		default:
			value = schema.Either(value, aNull)
		}
		keys[st.Qualified()] = value.Is("A stat of " + st.Pack + ".")
		if d.stats.matches(d.pack, st.ID)[0] == b {
			for _, id := range append([]string{st.ID}, st.Was...) {
				keys[id] = cmp.Or(keys[id], keys[st.Qualified()])
			}
		}
	}
	return keys
}

// enumOf offers an enum's words, and also takes them in any letter case and
// without their accents.
func enumOf(words []string) *schema.Schema {
	var spellings []string
	for _, word := range words {
		for _, spelling := range slices.Compact([]string{unicode15.ToLower(word), fold.Name(word)}) {
			pattern := ""
			for _, r := range spelling {
				if upper := unicode15.UpperRune(r); upper != r {
					pattern += "[" + string(r) + string(upper) + "]"
				} else {
					pattern += regexp.QuoteMeta(string(r))
				}
			}
			spellings = append(spellings, pattern)
		}
	}
	return schema.Either(&schema.Schema{Enum: words}, &schema.Schema{Type: "string", Pattern: "^(" + strings.Join(spellings, "|") + ")$"})
}

func (d *describer) manifest() *schema.Schema {
	seats, sight := schema.Whole(1, kernel.MaxSeats), schema.Word(sights)
	positive := func(most int, description string) *schema.Schema { return schema.Whole(1, most).Is(description) }
	bare := schema.Either(aNumber, aFlag, aText)
	stat := object(statKeys, schema.Keys{
		"type":    schema.Word(statKinds).Is("By default it follows from values or default, and is int otherwise."),
		"default": schema.Either(bare, aNull).Is("The value of whatever prints none."),
		"values":  someLines.Is("An enum's words."),
		"of":      schema.Many(schema.Word(holders)).Is("Who has the stat. By default all do."),
		"sight":   sight.Is("Who may know its value."),
		"counts":  schema.Map(schema.Of("integer")).Is("Makes it a kind of counter: each one adds this much to these stats."),
		"was":     someLines.Is("Former names."),
	})
	zone := object(zoneKeys, schema.Keys{
		"shared":    aFlag.Is("There is one for all players."),
		"sight":     sight.Is("Who sees its cards."),
		"in_play":   aFlag.Is("Abilities and modifiers work here."),
		"fresh":     aFlag.Is("A card that leaves forgets its values and sheds its attachments."),
		"capacity":  positive(math.MaxInt32, "The most cards that fit."),
		"positions": positive(1000, "This many numbered places."),
		"overflow":  aZone.Is("The zone for a card that does not fit."),
	})
	return object(source.ManifestKeys, schema.Keys{
		"format":       positive(source.Format, "The version of the pack format."),
		"name":         aText.Is("The pack's name, with no colon or slash."),
		"version":      aText.Is("A semantic version, such as 0.1.0."),
		"title":        someLines.Is("The name that people read."),
		"description":  someLines.Is("What the pack is about."),
		"authors":      someLines.Is("Who made it."),
		"license":      someLines.Is("The terms of its use."),
		"requires":     schema.Map(aText).Is("The packs that it needs, each with a range of versions."),
		"optional":     schema.Map(aText).Is("The packs that it changes if they are loaded."),
		"incompatible": schema.Map(aText).Is("The packs that it cannot be loaded with."),
		"ignore":       someLines.Is("Globs of files that are no part of the pack."),
		"stats":        schema.Map(schema.Either(bare, stat)).Is("The stats, each with its default or in the long form."),
		"zones":        schema.Map(schema.Either(zone, aNull)).Is("Zones to add or change; null takes one of deck, hand, field and grave away."),
		"types":        someLines.Is("Types that no card prints, so that bodies can name them."),
		"resources":    schema.Map(aStat).Is("The symbols in costs, each with the stat that holds it."),
		"dice":         schema.Word(dialects).Is("The dialect of dice."),
		"stacking":     someLines.Is("The types of bonus that stack."),
		"players": schema.Either(seats, object(playersKeys, schema.Keys{
			"min": seats.Is("The fewest players."), "max": seats.Is("The most players."),
		})).Is("How many play."),
		"teams": seats.Is("How many teams the seats join in turn. With 1, the game is co-operative."),
		"stack": aFlag.Is("Whether abilities wait for responses."),
		"draw": object(drawKeys, schema.Keys{
			"from": aZone.Is("By default the deck."), "to": aZone.Is("By default the hand."),
		}).Is("The zones of a draw."),
		"limits": object(limitKeys, schema.Keys{
			"steps":       positive(math.MaxInt32, "The steps of a body."),
			"depth":       positive(body.MaxDepth, "The depth of calls."),
			"memory":      positive(1<<30, "The bytes that a body allocates."),
			"resolutions": positive(1<<30, "Resolutions with no decision between them."),
			"decisions":   positive(1<<30, "Decisions in a game."),
		}).Is("Other limits than the usual ones."),
	}).Needs("format", "name")
}
