package link

import (
	"maps"
	"math"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/pack/schema"
)

func inlineOrID(k *kind) *schema.Schema {
	if k == cardKind || k == groupKind {
		return schema.Either(idOf(k), schema.When([]string{"group"}, schema.Ref("group"), schema.Ref("card")))
	}
	return schema.Either(idOf(k), schema.Ref(k.marker))
}

func aBody(description string) *schema.Schema { return someLines.Is("Go: " + description) }

func (d *describer) nameDefinitions() {
	d.nameParts()
	markers, patches := schema.Keys{}, []*schema.Schema{}
	for _, k := range kinds {
		name := kindName(k)
		d.named[name+"-keys"] = schema.Object(d.keysOf(k))
		d.named[name] = &schema.Schema{AllOf: []*schema.Schema{schema.Ref(name + "-keys")}, Required: []string{k.marker}}
		markers[name], patches = idOf(k).Is("The "+name+" with this id."), append(patches, schema.Ref(name+"-keys"))
	}
	d.named["card"].Required, d.named["card"].AnyOf = nil, []*schema.Schema{{Required: []string{"name"}}, {Required: []string{"id"}}}
	delete(markers, "card")
	markers["name"], markers["id"] = idOf(cardKind).Is("The card with this name."), idOf(cardKind).Is("The card with this id.")
	d.named["edited"] = schema.Either(idOf(cardKind), schema.Object(markers))

	// Until an object says what it is, an editor offers the keys that would.
	starts := schema.Keys{"name": aText.Is("Defines a card."), "patch": schema.Ref("edited").Is("Changes a definition.")}
	removal := schema.Object(schema.Keys{"remove": schema.Many(schema.Ref("edited")).Is("Takes definitions away.")})
	definition := schema.When([]string{"remove"}, removal, &schema.Schema{Type: "object", Properties: starts, Required: []string{"name"}})
	for _, k := range slices.Backward(kinds) {
		if k.marker != "" {
			starts[k.marker] = aText.Is("Defines the " + k.marker + " with this id.")
			definition = schema.When([]string{k.marker}, schema.Ref(k.marker), definition)
		}
	}
	definition = schema.When([]string{"name", "id"}, schema.Ref("card"), definition)
	patches = append(patches, schema.Object(schema.Keys{
		"patch":   schema.Object(schema.Keys{"stat": aStat.Is("The stat with this id.")}).Needs("stat").Is("The stat that this changes."),
		"default": schema.Either(aNumber, aFlag, aText, aNull).Is("Its new default."),
	}).Needs("default"))
	d.named["definition"] = schema.When([]string{"patch"}, schema.Either(patches...), definition)
	d.named["definitions"] = schema.Many(schema.Ref("definition"))
}

// keysOf has the keys of a definition or a patch, as eachField takes them.
func (d *describer) keysOf(k *kind) schema.Keys {
	keys := pick(slices.Concat(k.keys, commonKeys), d.ownShapes(k), sharedShapes())
	for key, shape := range keys {
		forms := []*schema.Schema{shape, aNull}
		if slices.Contains(k.lists, key) {
			forms = append(forms, schema.Object(schema.Keys{
				"add":    schema.Either(shape, aNull).Is("Items to add to the list that is inherited or patched."),
				"remove": new(schema.Schema).Is("Items to take out of it, by id or written out."),
			}))
		}
		keys[key] = schema.Either(forms...).Is(shape.Description)
	}
	if slices.Contains(k.keys, "stats") {
		for key, shape := range d.statsOf("card", true) {
			if !slices.Contains(coreKeys, key) {
				keys[key] = shape
			}
		}
	}
	keys["patch"], keys["id"] = schema.Ref("edited").Is("The definition that this changes."), aText.Is("What references use.")
	if k.marker != "" {
		keys[k.marker] = aText.Is("The id of this " + k.marker + ".")
	}
	return keys
}

// sharedShapes has the keys that mean the same in most kinds.
func sharedShapes() schema.Keys {
	tags := schema.Many(aTag)
	return schema.Keys{
		"was":       someLines.Is("Former ids, which references and saves may still use."),
		"text":      someLines.Is("What players read."),
		"effect":    aBody("what happens."),
		"if":        aBody("a condition that must hold."),
		"cost":      schema.Either(aCount, aText).Is("What must be paid, such as 3 or \"{2}{W}, tap\"."),
		"targets":   schema.Many(schema.Either(idOf(targetKind), schema.Ref("target-keys"))).Is("What is targeted: kinds of target by id, or written out."),
		"abilities": schema.Many(schema.Either(idOf(abilityKind), schema.Ref("ability-keys"))).Is("Abilities, by id or written out."),
		"modifiers": schema.Many(schema.Either(aText, schema.Ref("modifier"))).Is("Modifiers, or BONUS lines."),
		"zone":      schema.Many(aZone).Is("Where the card must be."),
		"with":      tags.Is("Types and keywords that the card must have."),
		"without":   tags.Is("Types and keywords that the card must not have."),
		"whose":     schema.Word(owners).Is("Whose it must be."),
		"filter":    aBody("whether the card `it` counts."),
		"on":        anEvent.Is("The event to wait for."),
		"instead":   anEvent.Is("The event to replace."),
		"of":        schema.Word(relations).Is("The event's subject."),
		"by":        schema.Word(relations).Is("The event's source."),
		"from":      aZone.Is("The zone that a card leaves."),
		"to":        aZone.Is("The zone that a card enters."),
		"stat":      aStat.Is("The stat that changes."),
		"until":     schema.Word(durations).Is("How long it waits, once scheduled."),
		"repeats":   aFlag.Is("It waits on after it has run."),
		"at_once":   aFlag.Is("It does not use the stack."),
		"slow":      aFlag.Is("It needs its player's main phase and an empty stack."),
		"adds":      schema.Many(schema.Either(aCount, aText)).Is("The resources that it gives, or a list of alternatives."),
		faceDownKey: aFlag.Is("It works while its card lies face down, though that may tell which card it is. On the rules: all cards do."),
		"countered": aBody("what happens in place of the effect when it is countered."),
	}
}

func (d *describer) ownShapes(k *kind) schema.Keys {
	var own schema.Keys
	switch k {
	case cardKind, groupKind:
		translation := object(translationKeys, schema.Keys{"name": aText.Is("The name in this language."), "text": someLines.Is("The text in this language.")})
		own = schema.Keys{
			"name":         aText.Is("What players read. It is the id too, unless there is one."),
			"abstract":     aFlag.Is("It only passes things on: no card is made of it."),
			"groups":       schema.Many(inlineOrID(groupKind)).Is("The groups that it is in, and inherits from."),
			"stats":        schema.Object(d.statsOf("card", true)).Is("Stats, where even a reserved word is one."),
			"type":         schema.Many(aTag).Is("A type line, or a list of types."),
			"keywords":     schema.Many(inlineOrID(keywordKind)).Is("The keywords that it has."),
			"star":         schema.Either(someLines, schema.Map(someLines)).Is("Go: the number that * stands for, or one for each stat."),
			"image":        aText.Is("A file under assets/."),
			"translations": schema.Map(translation).Is("Its name and text, by language tag."),
			"unread":       someLines.Is("What could not be imported, which makes it unplayable."),
		}
	case paymentKind:
		own = schema.Keys{
			"symbol": aText.Is("What stands for it between braces."), "can": aBody("whether it can be paid."), "pay": aBody("pays it."),
			"automatic": aFlag.Is("It may be paid without asking, to make resources."),
		}
	case targetKind:
		own = schema.Keys{
			"players": aFlag.Is("It may be a player."), "stack": aFlag.Is("It may be an item on the stack."),
			"player_filter": aBody("whether the player `it` counts."), "optional": aFlag.Is("It may be left out."),
			"distinct": aFlag.Is("It must differ from the targets before it."), "count": schema.Whole(1, maxTargets).Is("This many different ones."),
		}
	case actionKind:
		own = schema.Keys{
			"quick": schema.Many(aTag).Is("The cards for which a slow action is not slow."), "cards": aBody("the cards that it is offered for."),
			"plays": aFlag.Is("It takes the card's cost, condition and targets."), "announce": aBody("what happens before costs are paid."),
		}
	case phaseKind:
		own = schema.Keys{
			"begin": aBody("what happens as it begins."), "end": aBody("what happens as it ends."),
			"actions": schema.Many(inlineOrID(actionKind)).Is("What players may do in it."), "abilities": aFlag.Is("Cards' abilities may be used."),
			"pass": aFlag.Is("Players may pass, which ends it."), "main": aFlag.Is("Slow actions may be taken."), "actors": schema.Word(actors).Is("Who acts."),
		}
	case deckKind:
		entry := object(deckEntryKeys, schema.Keys{"card": inlineOrID(cardKind).Is("The card."), "count": schema.Whole(0, maxDeck).Is("How many copies.")})
		own = schema.Keys{
			"zone":  aZone.Is("The zone that it fills. By default, the one drawn from."),
			"cards": schema.Either(schema.Many(schema.Either(inlineOrID(cardKind), entry.Needs("card"))), schema.Map(schema.Whole(0, maxDeck))).Is("Cards, top first, or an object of counts."),
		}
	case tableKind:
		own = tableShapes()
	case rulesKind:
		own = schema.Keys{
			"setup": aBody("what happens once, when the decks are in their zones."), "check": aBody("what happens after every change."),
			"targetable": aBody("whether the card `it` may be targeted."), "score": aBody("how well `you` stand, for bots."),
			"legal":  aBody("what is wrong with `deck`, as a list of texts."),
			"phases": schema.Many(inlineOrID(phaseKind)).Is("The parts of a turn."), "decks": schema.Many(inlineOrID(deckKind)).Is("The decks that are dealt by default."),
		}
	case botKind:
		own = schema.Keys{"rate": aBody("how good `option` is.")}
	case counterKind:
		own = schema.Keys{"value": aBody("a number for the end of the game."), "sum": aFlag.Is("It adds up the events' amounts.")}
	case phraseKind:
		own = schema.Keys{
			"as": aText.Is("Its sort: \"line\" is a whole line of a card's text."), "says": schema.Either(someLines, schema.Map(someLines)).Is("Its patterns, or patterns by sort."),
			"words": schema.Map(someLines).Is("Patterns, each with its Go."), "for": someLines.Is("The types of card that it is read on."),
			"needs": someLines.Is("Names that must be set."), "unless": someLines.Is("Names that must not be set."),
			"let": schema.Map(aText).Is("Names for what its slots hold."), "sets": schema.Map(aText).Is("Names for what follows it."),
			"go": aBody("what it stands for."), "gives": schema.Of("object").Is("The JSON that it stands for."), "into": aText.Is("The list that takes what it gives."),
		}
	}
	shapes := schema.Keys{"extends": schema.Many(inlineOrID(k)).Is("What it inherits from.")}
	maps.Copy(shapes, own)
	return shapes
}

func tableShapes() schema.Keys {
	return schema.Keys{
		"entries": schema.Ref("outcome").Is("Those of which one comes up, by weight."), "always": schema.Ref("outcome").Is("What always comes up."),
		"give": schema.Ref("outcome").Is("A card, a table, a list of these, or null."), "weight": schema.Whole(0, maxWeight).Is("How likely it is."),
		"count": schema.Either(aCount, aText).Is("How many times: a number, or dice."),
	}
}

func (d *describer) nameParts() {
	d.named["outcome"] = schema.Either(
		aNull, inlineOrID(cardKind), inlineOrID(tableKind), schema.List(schema.Ref("outcome")), object(outcomeEntryKeys, tableShapes()))
	amount := schema.Either(aNumber, aText, schema.Object(schema.Keys{"go": aBody("the amount, as an int.")}).Needs("go"))
	d.named["modifier"] = object(modifierKeys, schema.Keys{
		"id":      aText.Is("What a patch removes it by."),
		"stat":    schema.Many(aStat).Is("The stats that it changes."),
		"add":     amount.Is("Adds a number or a formula."),
		"mul":     amount.Is("Multiplies by a number or a formula."),
		"set":     schema.Either(amount, aFlag, aNull).Is("Sets a value."),
		"type":    aText.Is("The type of bonus: of each, only the highest counts."),
		"gain":    schema.Many(aTag).Is("Types and keywords that it gives."),
		"lose":    schema.Many(aTag).Is("Types and keywords that it takes away."),
		"control": aFlag.Is("It gives control."),
		"silence": aFlag.Is("It takes abilities and modifiers away."),
		"layer":   schema.Whole(math.MinInt16, math.MaxInt16).Is("Lower layers apply first."),
		"scope":   schema.Word(scopes).Is("How far it reaches."),
		"among":   schema.Many(aZone).Is("The zones of the cards that it reaches."),
	}, sharedShapes())
}
