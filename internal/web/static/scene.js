import { seatName } from "./dom.js";

// A Scene is a view with its references resolved: it finds the card that an option, a target or a host refers to.
export class Scene {
  #byID = new Map();
  #byPlace = new Map();
  #zones = new Map();
  #cardOfOption = new Map();

  constructor({ game, view, names = [] }, findCard) {
    Object.assign(this, { game, view, names, options: view.prompt?.options ?? [] });
    for (const zone of view.zones) {
      for (const card of zone.cards ?? []) {
        this.#zones.set(card, zone);
        this.#byPlace.set(`${zone.zone} ${zone.seat} ${card.position}`, card);
        if (card.id) this.#byID.set(card.id, card);
      }
    }
    for (const option of this.options) {
      const printed = view.prompt.kind === "definition" && !option.declines && findCard?.(option.label);
      this.#cardOfOption.set(option, printed || this.card(option.object));
    }
    this.#attached = Map.groupBy(this.#zones.keys(), (card) => this.hostOf(card));
    this.#targets = (view.stack ?? []).flatMap((item) => item.targets ?? []).filter(Boolean);
  }

  #attached;
  #targets;

  card(ref) {
    return ref?.zone ? this.#byID.get(ref.id) ?? this.#byPlace.get(`${ref.zone} ${ref.seat} ${ref.position}`) : undefined;
  }

  zoneOf(card) { return this.#zones.get(card); }
  cardOf(option) { return this.#cardOfOption.get(option); }
  attachedTo(card) { return this.#attached.get(card) ?? []; }
  offeredCards() { return [...new Set(this.#cardOfOption.values())].filter(Boolean); }
  optionsFor(card) { return this.options.filter((option) => this.cardOf(option) === card); }
  optionsForSeat(seat) { return this.options.filter(({ object }) => isSeat(object, seat)); }
  optionsForItem(item) { return this.options.filter(({ object }) => object && !object.zone && object.id === item.id); }
  targets(card) { return this.#targets.some((ref) => this.card(ref) === card); }
  targetsSeat(seat) { return this.#targets.some((ref) => isSeat(ref, seat)); }
  nameOf(seat) { return this.names[seat] ?? (seat === this.view.seat ? "You" : `Player ${seat + 1}`); }

  // hostOf returns the card that a card is drawn with: its host, if both are in play and it has no place of its own.
  hostOf(card) {
    const host = this.card(card.host);
    return host && this.zoneOf(host).in_play && !this.zoneOf(card).positions ? host : undefined;
  }
}

const isSeat = (ref, seat) => ref && !ref.zone && !ref.id && ref.name === seatName(seat);
