package link

// fewUnread is up to how many of a pack's unplayable cards get a warning each.
const fewUnread = 5

const unreadAdvice = `add a phrase, or give the card code; "abilities": [] keeps its text from being read`

// unreadTexts warns of cards whose text no phrase reads. An import has reported its own,
// a deck those that it lists, and a card with "unread" says so itself.
func (d *doubter) unreadTexts() {
	for _, m := range d.members {
		if m.IsImported() {
			continue
		}
		var cards []*entry
		for _, e := range d.cards {
			if text := e.get("text"); text != nil && d.owners[text.File] == m && d.unread(e.def) != nil && e.get("unread") == nil && !d.leftOut[e.def] {
				cards = append(cards, e)
			}
		}
		if len(cards) > fewUnread {
			d.warn(cards[0], cards[0].get("text").Span, "this card and %d more of %s are unplayable: no phrase reads their text", len(cards)-1, m.Name()).
				Suggestion = "`cantrip unread` lists the sentences"
			continue
		}
		for _, e := range cards {
			d.warn(e, e.get("text").Span, "this card is unplayable: no phrase reads %q", d.unread(e.def)[0]).Suggestion = unreadAdvice
		}
	}
}
