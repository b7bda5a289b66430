package link

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/engine/dice"
	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

var (
	drawKeys    = []string{"from", "to"}
	playersKeys = []string{"min", "max"}
	limitKeys   = []string{"steps", "depth", "memory", "resolutions", "decisions"}
	zoneKeys    = []string{"shared", "sight", "in_play", "fresh", "capacity", "positions", "overflow"}
	dialects    = map[string]dice.Dialect{"cantrip": dice.Cantrip, "roll20": dice.Roll20}
)

// declare reads what the manifests declare for the game.
func (l *linker) declare() {
	r, base := l.reader(""), l.members[0]
	l.stats = namespace[*kernel.Stat]{what: "stat", key: statKey}
	l.zones = namespace[*kernel.Zone]{what: "zone", key: statKey}
	l.rules.Name = base.Name()
	l.declareGame(r, base.Manifest())
	for _, m := range l.members {
		m.scope = &body.Scope{Name: m.Name()}
		for _, key := range source.BaseKeys {
			if n := m.Manifest().Get(key); n != nil && m != base {
				r.Errorf(n, "only the base game, %s, may set %q", base.Name(), key)
			}
		}
		inherited := dice.Dialect(0)
		if m.visible(base) {
			inherited = base.dialect
		}
		m.dialect = decode.Word(r, m.Manifest().Get("dice"), dialects, inherited)
		for _, s := range r.Members(m.Manifest().Get("stats")) {
			l.declareStat(r, m, s)
		}
		l.declareZones(r, m)
		for _, n := range decode.OneOrMany(m.Manifest().Get("types")) {
			for _, t := range l.declareTypes(r, n, false) {
				l.askedFor[t] = true
			}
		}
		for _, n := range decode.OneOrMany(m.Manifest().Get("stacking")) {
			l.rules.Bonus(fold.Name(r.Text(n))).Stacks = true
		}
	}
	l.rules.DrawFrom, _ = l.zones.find(base, "deck")
	l.rules.DrawTo, _ = l.zones.find(base, "hand")
	if draw := base.Manifest().Get("draw"); r.Only(draw, drawKeys...) {
		if n := draw.Get("from"); n != nil {
			l.rules.DrawFrom = l.zone(r, n)
		}
		if n := draw.Get("to"); n != nil {
			l.rules.DrawTo = l.zone(r, n)
		}
	}
}

// statKey folds the ids that give one Go name, in any letter case.
func statKey(id string) string { return fold.Name(fold.Ident(id)) }

func (l *linker) declareGame(r decode.Reader, n *node) {
	rules := l.rules
	if players := n.Get("players"); players != nil && players.Kind == jsontree.Object {
		r.Only(players, playersKeys...)
		rules.MinPlayers = r.Number(players.Get("min"), 1, kernel.MaxSeats, 2)
		rules.MaxPlayers = r.Number(players.Get("max"), rules.MinPlayers, kernel.MaxSeats, rules.MinPlayers)
	} else {
		rules.MinPlayers = r.Number(players, 1, kernel.MaxSeats, 2)
		rules.MaxPlayers = rules.MinPlayers
	}
	rules.Teams = r.Number(n.Get("teams"), 1, rules.MinPlayers, 0)
	rules.Stack = r.Flag(n.Get("stack"))
	if limits := n.Get("limits"); r.Only(limits, limitKeys...) {
		l.limits.Steps = r.Number(limits.Get("steps"), 1, math.MaxInt32, l.limits.Steps)
		l.limits.Depth = r.Number(limits.Get("depth"), 1, body.MaxDepth, l.limits.Depth)
		l.limits.Memory = int64(r.Number(limits.Get("memory"), 1, 1<<30, int(l.limits.Memory)))
		rules.Resolutions = r.Number(limits.Get("resolutions"), 1, 1<<30, rules.Resolutions)
		rules.Decisions = r.Number(limits.Get("decisions"), 1, 1<<30, rules.Decisions)
		// The budget that bodies share grows with the limit that is raised most.
		usual := body.DefaultLimits()
		rules.Work = max(kernel.DefaultWork,
			kernel.DefaultWork*int64(l.limits.Steps)/int64(usual.Steps),
			kernel.DefaultWork*l.limits.Memory/usual.Memory,
			kernel.DefaultWork*int64(rules.Resolutions)/kernel.DefaultResolutions)
	}
}

var sights = map[string]kernel.Sight{
	"everyone": kernel.Everyone, "owner": kernel.OwnerOnly, "team": kernel.TeamOnly, "nobody": kernel.Nobody,
}

func defaultZones() []*kernel.Zone {
	return []*kernel.Zone{
		{Symbol: kernel.Symbol{ID: "deck"}, Sight: kernel.Nobody},
		{Symbol: kernel.Symbol{ID: "hand"}, Sight: kernel.OwnerOnly},
		{Symbol: kernel.Symbol{ID: "field"}, InPlay: true},
		{Symbol: kernel.Symbol{ID: "grave"}},
	}
}

// declareZones adds a pack's zones. The base game starts with the default ones,
// which it may change, or take away with null.
func (l *linker) declareZones(r decode.Reader, m *member) {
	var zones []*kernel.Zone
	if m == l.members[0] {
		zones = defaultZones()
	}
	declared := r.Members(m.Manifest().Get("zones"))
	at := map[*kernel.Zone]jsontree.Member{}
	for _, d := range declared {
		i := slices.IndexFunc(zones, func(z *kernel.Zone) bool { return z.ID == d.Key.Text })
		switch {
		case d.Value.Kind == jsontree.Null && i >= 0:
			zones = slices.Delete(zones, i, i+1)
			continue
		case i < 0:
			i, zones = len(zones), append(zones, &kernel.Zone{Symbol: kernel.Symbol{ID: d.Key.Text}})
		}
		at[zones[i]] = d
		readZone(r, zones[i], d.Value)
	}
	for _, z := range zones {
		where := m.Manifest()
		if d, ok := at[z]; ok {
			where = d.Key
		}
		z.Pack = m.Name()
		if len(l.rules.Zones) == kernel.MaxZones {
			r.Errorf(where, "too many zones: the limit is %d", kernel.MaxZones)
		} else if checkNameable(r, where, z.ID) && l.zones.add(r, &binding[*kernel.Zone]{pack: m, id: z.ID, at: where, value: z}) {
			l.rules.Zones = append(l.rules.Zones, z)
		}
	}
	for _, z := range zones {
		if n := at[z].Value.Get("overflow"); n != nil {
			z.Overflow = l.zone(r, n)
			if z.Capacity == 0 {
				r.Errorf(n, `a zone without "capacity" or "positions" never overflows`)
			}
		}
	}
}

func readZone(r decode.Reader, z *kernel.Zone, n *node) {
	if !r.Only(n, zoneKeys...) {
		return
	}
	z.Shared, z.Fresh = r.Flag(n.Get("shared")), r.Flag(n.Get("fresh"))
	z.Sight = decode.Word(r, n.Get("sight"), sights, z.Sight)
	if inPlay := n.Get("in_play"); inPlay != nil {
		z.InPlay = r.Flag(inPlay)
	}
	z.Capacity = r.Number(n.Get("capacity"), 1, math.MaxInt32, 0)
	if positions := n.Get("positions"); positions != nil {
		if z.Capacity != 0 {
			r.Errorf(positions, `a zone has "capacity" or "positions", not both`)
		}
		z.Positions, z.Capacity = true, r.Number(positions, 1, kernel.MaxPositions, 1)
	}
}

// checkNameable reports whether an id can be given a Go name.
func checkNameable(r decode.Reader, at *node, id string) bool {
	if fold.Ident(id) == "" || strings.Contains(id, ":") {
		r.Errorf(at, "%q cannot be a name: it needs a letter or digit, and no colon", id)
		return false
	}
	return true
}

// zone reads a reference to a zone. Every pack sees those of the base game.
func (l *linker) zone(r decode.Reader, n *node) *kernel.Zone {
	if decode.IsString(n) && len(l.zones.matches(l.owners[n.File], n.Text)) == 0 {
		if z, err := l.zones.find(l.members[0], n.Text); err == nil {
			return z
		}
	}
	return lookup(l, r, &l.zones, n)
}

func (l *linker) zoneList(r decode.Reader, list []*node) (zones []*kernel.Zone) {
	for _, n := range list {
		if z := l.zone(r, n); z != nil && !slices.Contains(zones, z) {
			zones = append(zones, z)
		}
	}
	return zones
}

var resourceSymbol = regexp.MustCompile(`^\pL+$`)

// finishResources ties the symbols in costs to the stats that hold them.
func (l *linker) finishResources() {
	r := l.reader("")
	for _, m := range l.members {
		for _, d := range r.Members(m.Manifest().Get("resources")) {
			symbol, st := d.Key.Text, lookup(l, r, &l.stats, d.Value)
			switch {
			case !resourceSymbol.MatchString(symbol) || !unicode15.AllAssigned(symbol) || unicode15.EqualFold(symbol, "X"):
				r.Errorf(d.Key, "%q cannot be a resource's symbol: use letters, and not X", symbol)
			case l.resource(symbol) >= 0:
				r.Errorf(d.Key, "the resource %q is declared twice", symbol)
			case len(l.rules.Resources) == kernel.MaxResources:
				r.Errorf(d.Key, "too many resources: the limit is %d", kernel.MaxResources)
			case st != nil && st.Kind != kernel.IntStat:
				r.Errorf(d.Value, "a resource must be held in an integer stat")
			case st != nil:
				l.rules.Resources = append(l.rules.Resources, kernel.Resource{Symbol: symbol, Stat: st})
			}
		}
	}
}

func (l *linker) resource(symbol string) int {
	return slices.IndexFunc(l.rules.Resources, func(r kernel.Resource) bool { return unicode15.EqualFold(r.Symbol, symbol) })
}
