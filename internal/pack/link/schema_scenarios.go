package link

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/schema"
)

var aSeat, anAnswer = schema.Ref("seat"), schema.Either(idOf(cardKind), aNumber, aFlag, aNull)

func (d *describer) nameScenarios() {
	d.named["seat"] = schema.Of("string")
	for seat := range d.rules.MaxPlayers {
		d.named["seat"].Enum = append(d.named["seat"].Enum, "p"+strconv.Itoa(seat+1))
	}
	d.namePosition("given", false)
	d.namePosition("expected", true)
	d.named["scenario"] = object(scenarioKeys, schema.Keys{
		"name":    aText.Is("What the scenario shows."),
		"text":    new(schema.Schema).Is("A remark."),
		"seed":    schema.Of("integer").Is("The seed of its dice and shuffles."),
		"chance":  aText.Is("In place of a seed: the state of the random generator, as the studio writes it."),
		"players": schema.Whole(d.rules.MinPlayers, d.rules.MaxPlayers).Is("How many play."),
		"setup":   aFlag.Is("Deal the decks and run the rules' setup first."),
		"given":   schema.Ref("given").Is("The position that it starts from."),
		"steps":   schema.List(d.step()).Is("What the players do."),
		"expect":  schema.Ref("expected").Is("What must hold at the end."),
	}).Needs("name")
	d.named["scenarios"] = schema.Many(schema.Ref("scenario"))
}

func (d *describer) step() *schema.Schema {
	card := idOf(cardKind)
	step := object(slices.Concat(stepKeys, slices.Collect(maps.Keys(verbs))), schema.Keys{
		"run":      card.Is("Resolves this card's effect, outside the rules."),
		"play":     card.Is("Plays this card by the rules."),
		"activate": card.Is("Uses an ability of this card."),
		"respond":  card.Is("Plays or uses this card in response."),
		"do":       idOf(actionKind).Is("Takes this action."),
		"pass":     schema.Either(aSeat, aFlag).Is("Passes."),
		"resolve":  aFlag.Is("Lets the stack resolve."),
		"until":    idOf(phaseKind).Is("Passes until this phase."),
		"expect":   schema.Ref("expected").Is("What must hold at this point."),
		"by":       aSeat.Is("Who takes the step."),
		"card":     card.Is("The card that the action concerns."),
		"action":   idOf(actionKind).Is("The action to play the card with."),
		"ability":  anAnswer.Is("Which of the card's abilities."),
		"x":        aCount.Is("The X in the cost."),
		"targets":  schema.Many(schema.Either(card, aSeat, aNull)).Is("Cards and players to target."),
		"choose":   schema.Many(schema.Many(anAnswer)).Is("The answers to the prompts, in order."),
		"illegal":  aFlag.Is("The rules must not allow this step."),
		"hold":     aFlag.Is("Leaves it on the stack."),
		"text":     new(schema.Schema).Is("A remark."),
	})
	for _, e := range d.entries[actionKind].seenBy(d.pack) {
		if step.Properties[e.id] == nil || e.id == "pass" {
			step.Properties[e.id] = schema.Either(card, aSeat, aFlag).Is("Takes this action: with a card, by a player, or just true.")
		}
	}
	return step
}

func (d *describer) namePosition(name string, expected bool) {
	d.named[name+"-card"] = schema.Either(idOf(cardKind), d.placedCard(name, expected))
	d.named[name+"-player"] = d.side(name, "player", expected)
	keys := schema.Keys{}
	if expected {
		keys = pick(outcomeKeys, schema.Keys{
			"log":    someLines.Is("Every line that bodies log."),
			"fault":  schema.Word(faultKinds).Is("The kind of fault that ends it."),
			"asked":  aSeat.Is("Who gets the prompt with no answer, at which the last step stops."),
			"stack":  someLines.Is("What is on the stack."),
			"winner": schema.Either(schema.Many(aSeat), &schema.Schema{Enum: []string{"draw"}}, aNull).Is("Who has won."),
			"ranks":  schema.Many(schema.Whole(0, kernel.MaxSeats)).Is("Each seat's place."),
			"over":   aFlag.Is("Whether the game has ended."),
			"reason": aText.Is("Why the game is a draw."),
		})
	}
	keys["game"] = d.side(name, "game", expected).Is("The game's stats, the shared zones, and whose turn it is.")
	for _, seat := range d.named["seat"].Enum {
		keys[seat] = schema.Ref(name + "-player").Is("This player's stats and zones.")
	}
	d.named[name] = schema.Object(keys)
}

func (d *describer) side(position, holder string, expected bool) *schema.Schema {
	keys := schema.Keys{}
	if holder == "game" {
		keys = pick(flowKeys, schema.Keys{
			"turn": schema.Whole(1, math.MaxInt32).Is("The number of the turn."), "active": aSeat.Is("Whose turn it is."), "phase": idOf(phaseKind).Is("The phase."),
		})
	}
	keys["stats"] = schema.Object(d.statsOf(holder, false)).Is("Stats, where even a reserved word is one.")
	// A key that means two things takes the value of either.
	add := func(key string, shape *schema.Schema) {
		if keys[key] != nil {
			shape = schema.Either(keys[key], shape).Is(shape.Description)
		}
		keys[key] = shape
	}
	for key, shape := range d.statsOf(holder, false) {
		add(key, shape)
	}
	pile := schema.List(schema.Ref(position + "-card")).Is("The zone's cards, top first.")
	if expected {
		pile = schema.Either(pile, aCount).Is("The zone's cards, top first, or how many.")
	}
	for _, z := range d.rules.Zones {
		if z.Shared || holder == "player" {
			add(z.ID, pile)
			add(z.Qualified(), pile)
		}
	}
	return schema.Object(keys)
}

func (d *describer) placedCard(position string, expected bool) *schema.Schema {
	known := slices.DeleteFunc(slices.Clone(detailKeys), func(key string) bool { return !expected && slices.Contains(expectedKeys, key) })
	keys := pick(known, schema.Keys{
		"card":        idOf(cardKind).Is("The card."),
		"count":       schema.Whole(0, maxDeck).Is("How many copies."),
		"as":          aText.Is("A label, by which steps name this copy."),
		"stats":       schema.Object(d.statsOf("card", false)).Is("Stats, where even a reserved word is one."),
		"owner":       aSeat.Is("Who owns it."),
		"position":    aCount.Is("Its numbered place."),
		"face_down":   aFlag.Is("Whether it lies face down."),
		"token":       aFlag.Is("Whether it is a token."),
		"attached_to": anAnswer.Is("Its host."),
		"attachments": schema.Many(schema.Ref(position + "-card")).Is("The cards that are attached to it."),
		"has":         schema.Many(aTag).Is("Types and keywords that it has."),
		"lacks":       schema.Many(aTag).Is("Types and keywords that it does not have."),
		"name":        aText.Is("Its current name."),
		"controller":  aSeat.Is("Who controls it."),
		"seen_by":     schema.Many(aSeat).Is("Who sees it."),
	})
	for key, shape := range d.statsOf("card", false) {
		if key != "card" && key != "stats" {
			keys[key] = shape
		}
	}
	return schema.Object(keys).Needs("card")
}
