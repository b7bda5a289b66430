package link

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/shape"
)

func (l *linker) declareCard(e *entry) {
	r := l.reader(e.id)
	e.def = &kernel.Def{Symbol: e.symbol(), Abstract: e.kind == groupKind || r.Flag(e.get("abstract"))}
	for _, was := range decode.OneOrMany(e.get("was")) {
		e.def.Was = append(e.def.Was, was.Text)
	}
	l.rules.AddDef(e.def)
	var words []string
	for _, n := range l.nodes(e, "type") {
		for _, t := range l.declareTypes(r, n, e.madeFor != nil) {
			if !slices.Contains(e.def.Tags, t) {
				e.def.Tags, words = append(e.def.Tags, t), append(words, t.ID)
			}
		}
	}
	e.def.TypeLine = strings.Join(words, " ")
	if decode.IsString(e.get("type")) && len(e.fields.of("type").edits) == 0 {
		e.def.TypeLine = e.get("type").Text
	}
}

func (l *linker) buildCard(e *entry) {
	r, d := l.reader(e.id), e.def
	d.Name, d.Text = cmp.Or(r.Text(e.get("name")), e.id), r.Lines(e.get("text"))
	for _, p := range e.ancestors {
		d.Parents = append(d.Parents, p.def)
	}
	for _, n := range l.nodes(e, "keywords") {
		if k := l.listed(r, keywordKind, n); k != nil && !slices.Contains(d.Tags, k.tag) {
			d.Tags = append(d.Tags, k.tag)
		}
	}
	if e.get("text") == nil {
		d.Text = l.composeText(e)
	}
	l.readLooks(r, e)

	var reads []dependency
	hasStar := false
	for _, b := range l.stats.bindings {
		if f := e.stats.find(b.value); f != nil && f.value.node != nil && f.value.node.Kind != jsontree.Null {
			p, depends := l.printed(e, b.value, f.value)
			d.Print(p)
			reads, hasStar = append(reads, depends...), hasStar || p.Text != "" && starred.MatchString(p.Text)
		}
	}
	if n := e.get("cost"); n != nil {
		d.Print(kernel.Printed{Stat: l.rules.Builtin.Cost, Value: l.printedCost(l.reader(e.fields.of("cost").value.owner.id), n)})
	}
	if star := e.get("star"); star != nil && !d.Abstract && !hasStar {
		if e.fields.of("star").value.owner == e {
			r.Errorf(star, `"star" says what * stands for, but no stat of this card has one`)
		}
	}
	if e.get("effect") != nil || e.get("if") != nil || len(l.list(e, "targets")) > 0 {
		d.Spell = &kernel.Ability{
			Symbol: kernel.Symbol{Pack: d.Pack, ID: d.ID + "/effect"}, Text: d.Text,
			Effect: l.body(e, "effect", shape.Effect), If: l.body(e, "if", shape.Condition), Targets: l.targets(e),
		}
	}
	l.checkCycles(r, append(reads, l.readTraits(e, &d.Traits)...))
}

// composeText gives a card without "text" a line of its keywords, and then the
// texts of its modifiers and abilities.
func (l *linker) composeText(e *entry) string {
	var keywords, lines []string
	for _, t := range e.def.Tags {
		if t.Keyword {
			keywords = append(keywords, t.ID)
		}
	}
	if line := strings.Join(keywords, ", "); line != "" {
		first, size := utf8.DecodeRuneInString(line)
		lines = append(lines, string(unicode15.UpperRune(first))+line[size:]+".")
	}
	// What is wrong with these texts is reported where they are read for good.
	quiet := decode.Reader{Problems: new(diag.List)}
	for _, item := range slices.Concat(l.list(e, "modifiers"), l.list(e, "abilities")) {
		text := item.node.Get("text")
		if decode.IsString(item.node) {
			if named, err := l.entries[abilityKind].find(l.owners[item.node.File], item.node.Text); err == nil {
				text = named.get("text")
			}
		}
		if line := quiet.Lines(text); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

var translationKeys = []string{"name", "text"}

// readLooks reads what only changes how a card is shown.
func (l *linker) readLooks(r decode.Reader, e *entry) {
	d := e.def
	if n := e.get("image"); r.Text(n) != "" {
		d.Image = path.Join("assets", strings.TrimPrefix(n.Text, "assets/"))
		if !strings.HasPrefix(d.Image, "assets/") || !l.owners[n.File].HasAsset(d.Image) {
			r.Errorf(n, "there is no file %q under assets/", n.Text)
		}
	}
	for _, m := range r.Members(e.get("translations")) {
		if r.Only(m.Value, translationKeys...) {
			if d.Translations == nil {
				d.Translations = map[string]kernel.Translation{}
			}
			d.Translations[m.Key.Text] = kernel.Translation{Name: r.Text(m.Value.Get("name")), Text: r.Lines(m.Value.Get("text"))}
		}
	}
}

// starred matches a printed value such as "*", "1+*", "7-*" or "*+1".
var starred = regexp.MustCompile(`^\s*(?:(\d{1,9})\s*([+-])\s*)?\*\s*(?:([+-])\s*(\d{1,9}))?\s*$`)

// printed reads a card's value for a stat. A number may be a formula, or have a
// star in it.
func (l *linker) printed(e *entry, st *kernel.Stat, v layer) (kernel.Printed, []dependency) {
	r, n, p := l.reader(v.owner.id), v.node, kernel.Printed{Stat: st}
	if !decode.IsString(n) || st.Kind != kernel.IntStat && st.Kind != kernel.DecimalStat {
		p.Value = l.value(r, st, n)
		return p, nil
	}
	p.Text = n.Text
	m := starred.FindStringSubmatch(n.Text)
	if m == nil {
		a := l.formula(v, n, st.ID)
		p.Formula = a.body
		if a.body == 0 {
			return kernel.Printed{Stat: st, Value: constantValue(st, a.constant)}, nil
		}
		return p, a.dependencies(st, n)
	}
	before, _ := strconv.Atoi(m[1])
	after, _ := strconv.Atoi(m[3] + m[4])
	p.Value, p.Subtract = constantValue(st, float64(before+after)), m[2] == "-"
	star := e.fields.of("star").value
	if n := star.node; n != nil && n.Kind == jsontree.Object {
		star.node = n.Get(st.ID)
	}
	p.Formula = l.bodyAt(star, "star", shape.Count)
	return p, nil
}

func constantValue(st *kernel.Stat, f float64) kernel.Value {
	if st.Kind == kernel.DecimalStat {
		return kernel.Decimal(f)
	}
	return kernel.Value(min(max(f, -1<<62), 1<<62))
}

// readTraits reads abilities and modifiers, and returns what the modifiers that
// always apply to their carrier depend on.
func (l *linker) readTraits(e *entry, t *kernel.Traits) (reads []dependency) {
	t.WorksFaceDown = l.reader(e.id).Flag(e.get(faceDownKey))
	for _, item := range l.list(e, "abilities") {
		if a := l.listedAbility(item); a != nil {
			t.Abilities = append(t.Abilities, a)
		}
	}
	for _, item := range l.list(e, "modifiers") {
		for _, m := range l.modifier(item) {
			t.Modifiers, reads = append(t.Modifiers, &m.Modifier), append(reads, m.reads...)
		}
	}
	return reads
}

func (l *linker) declareKeyword(e *entry) {
	e.tag = &kernel.Tag{Symbol: e.symbol(), Keyword: true}
	checkNameable(l.reader(e.id), e.at, e.id)
	l.rules.Tags = append(l.rules.Tags, e.tag)
}

func (l *linker) buildKeyword(e *entry) {
	r := l.reader(e.id)
	e.tag.Text = r.Lines(e.get("text"))
	l.checkCycles(r, l.readTraits(e, &e.tag.Traits))
}

// maxDeck is the most cards that a deck may hold.
const maxDeck = 10_000

var deckEntryKeys = []string{"card", "count"}

func (l *linker) declareDeck(e *entry) {
	e.deck = &kernel.Deck{Symbol: e.symbol(), Zone: l.rules.DrawFrom}
	l.rules.Decks = append(l.rules.Decks, e.deck)
}

func (l *linker) buildDeck(e *entry) {
	r, d := l.reader(e.id), e.deck
	if n := e.get("zone"); n != nil {
		d.Zone = l.zone(r, n)
	} else if d.Zone == nil {
		r.Errorf(e.at, `this game has no zone to draw from, so a deck needs a "zone"`)
	}
	for _, n := range l.nodes(e, "cards") {
		count := 1
		if _, inline := l.inline[n]; !inline && n.Kind == jsontree.Object {
			r.Only(n, deckEntryKeys...)
			if n.Get("card") == nil {
				r.Errorf(n, `this entry names no "card"`)
				continue
			}
			count, n = r.Number(n.Get("count"), 0, maxDeck, 1), n.Get("card")
		}
		if def := l.concrete(r, l.listed(r, cardKind, n), n); l.unread(def) != nil {
			left := r.Errorf(n, "%s is unplayable, so the deck leaves it out: no phrase reads %q", def.ID, l.unread(def)[0])
			left.Severity, left.Suggestion = diag.Warning, unreadAdvice
			l.leftOut[def] = true
		} else if def != nil {
			d.Cards = append(d.Cards, slices.Repeat([]*kernel.Def{def}, count)...)
			if len(d.Cards) > maxDeck {
				r.Errorf(n, "the deck is too large: the limit is %d cards", maxDeck)
				return
			}
		}
	}
	if z := d.Zone; z != nil && z.Capacity > 0 && len(d.Cards) > z.Capacity {
		r.Errorf(e.at, "the deck has %d cards, but %s holds %d", len(d.Cards), z.ID, z.Capacity)
	}
}

// concrete returns the definition of an entry that cards can be made of.
func (l *linker) concrete(r decode.Reader, e *entry, ref *node) *kernel.Def {
	if e == nil {
		return nil
	}
	if e.def.Abstract {
		r.Fail(ref.Span, errAbstract(e))
		return nil
	}
	return e.def
}

func errAbstract(e *entry) error {
	return decode.NewError(unicode15.Quote(e.id)+" is abstract, so no card can be made of it", "name a card that extends it")
}
