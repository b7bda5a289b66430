package search_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/query/search"
)

func linkPacks(t testing.TB, packs ...*source.Pack) *link.Linked {
	t.Helper()
	linked, problems := link.Link(packs[0], packs[1:]...)
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	return linked
}

func open(t testing.TB, names ...string) *search.Index {
	t.Helper()
	var packs []*source.Pack
	for _, name := range names {
		p, err := source.Open("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		packs = append(packs, p)
	}
	return search.New(linkPacks(t, packs...))
}

// expect runs the queries at once, as a server would. It knows each result by the
// last word of its id.
func expect(t *testing.T, ix *search.Index, want map[string]string) {
	t.Helper()
	var queries sync.WaitGroup
	for query, ids := range want {
		queries.Go(func() {
			results, problems := ix.Search(query)
			var got []string
			for _, r := range results {
				got = append(got, r.ID()[strings.LastIndex(r.ID(), " ")+1:])
			}
			if problems != nil || strings.Join(got, " ") != ids {
				t.Errorf("%s finds %v, want %s; %v", query, got, ids, problems)
			}
		})
	}
	queries.Wait()
}

const everyCard = "Acorn Orc Mulch Oak rite Swarm"

func TestSyntax(t *testing.T) {
	expect(t, open(t, "grove"), map[string]string{
		"": everyCard, " \t\n": everyCard, `""`: everyCard,
		"aether": "Orc", "witch's": "Swarm", "shine rain": "rite", `"shine rain"`: "", `"or"`: "Acorn Orc rite",
		`“rain or”`: "rite", `'rain or'`: "rite", "rite: rain": "rite", "orc": "Orc",
		"!oak": "Oak", "!oa": "", `!"aether  orc"`: "Orc", "name:/^.a/": "Oak", "n=oak": "Oak", "id:rite": "rite",
		"-t:creature": "Mulch rite", "--t:land": "Mulch", "-(t:creature or t:land)": "rite", "-!oak t:plant": "Acorn",
		"t:land or t:plant power>0": "Mulch Oak", "(t:land OR t:plant) power>0": "Oak", "t:plant and power>0": "Oak",
		"((oak)or(mulch))": "Mulch Oak", "power >= 3": "Orc Oak", "power≥4": "Oak", "POWER==4": "Oak",
		`motto:"\"tall\""`: "Oak",
	})
}

func TestFields(t *testing.T) {
	expect(t, open(t, "grove"), map[string]string{
		"t:orc": "Orc", "t:sorc": "rite", "t:legend": "Oak", `t:"legendary plant"`: "Oak", "t!=creature": "Mulch rite",
		`o:"draw a card"`: "Acorn", `o:"when ~ dies"`: "Acorn", `o:"reach. draw"`: "Oak", `o:/^draw \w+/`: "Oak", "o:/^when ~/": "Acorn",
		"kw:strike": "Swarm", "kw:strik": "Orc Swarm", "kw:first_strike": "Orc", `keyword:"First Strike"`: "Orc",
		"power=0": "Acorn", "power<3": "Acorn Swarm", "power<=3": "Acorn Orc Swarm", "power!=3": "Acorn Oak Swarm", "pow:4": "Oak",
		"power>-1": "Acorn Orc Oak Swarm", "-power>0": "Acorn Mulch rite", "power:*": "Swarm", "power=*": "", "power:odd": "Orc Swarm",
		"pow>tou": "Orc", "tou>pow": "Acorn Oak", "power>mv": "Orc", "toughness>0": "Acorn Orc Oak",
		"hit_points=3": "Acorn Orc Mulch rite Swarm", `"Hit Points">3`: "Oak", "hitpoints=power": "Orc", "has:hit_points": "Oak",
		"weight<0.5": "Acorn", "weight=0,25": "Acorn", "grove_power=4": "Oak",
		"wild:true": "Orc", "is:wild": "Orc", "wild!=no": "Orc", "not:wild t:creature": "Acorn Oak Swarm",
		"r:common": "Acorn Mulch rite Swarm", "r:u": "Orc", "r>=u": "Orc Oak", "rarity<rare has:rarity": "Orc", "r!=common": "Orc Oak",
		"becomes:oak": "Acorn", "motto:stand": "Oak", "motto=stand": "", "x-set>2024-01-01": "Orc", "effect:RollTable": "rite",
		"has:effect or has:abilities": "Mulch rite", "has:image": "", "is:vanilla": "", "is:hybrid": "Orc",
		"is:playable": everyCard, "is:unplayable": "", "is:abstract": "Plant", "kind:deck or kind:table": "Forage Seeds",
		"has:power order:power": "Acorn Swarm Orc Oak", "order:power direction:desc": "Oak Orc Swarm Acorn Mulch rite",
		"has:rarity order:rarity direction:desc": "Oak Orc", "t:plant direction:desc": "Oak Acorn",
	})
}

func TestCosts(t *testing.T) {
	expect(t, open(t, "grove"), map[string]string{
		"mv=0": "Mulch", "cmc>=3": "Oak rite", "cost=2": "Orc Swarm", "mv:even": "Orc Mulch Swarm", "cost<power": "Orc",
		"m:G": "Acorn Oak Swarm", "m:{G}{G}": "Oak", "m=g": "Acorn", "m:2": "Oak rite", "m>2GG": "Oak", "m<3GG": "Acorn", "m<=3GG": "Acorn Oak",
		"m:{G/R}": "Orc", "cost:X": "Swarm", "m!=g": "Orc Oak rite Swarm",
		"c:g": "Acorn Orc Mulch Oak Swarm", "c=green": "Acorn Mulch Oak", "c:rg": "Orc Swarm", "c:m": "Orc Swarm", "c:c": "rite",
		"c<=g": "Acorn Mulch Oak rite", "c=2": "Orc Swarm",
	})
}

// An imported list keeps costs, colours and types as plain stats.
func TestStatsTakeOverBuiltInFields(t *testing.T) {
	expect(t, open(t, "list"), map[string]string{
		"mv=4": "Bell", "cost=3": "Coin", "cost<3": "Echo", "m:{B/U}": "Bell", "cost=free": "Dust",
		"c:r": "Dust Echo", "c=wub": "Bell", "c:c": "Coin", "colors:green": "Dust",
		"power>9": "Bell", "power<=9": "Coin Echo", "power=?": "Dust", "order:power": "Echo Coin Bell Dust Fan",
		"t:action": "Bell Dust Echo", "t:attack": "Bell", "deck:blue": "Bell Fan", "deck:blu": "Bell Coin Fan", "mv>3": "Bell Fan",
		"r:common": "Bell", "r>=r": "Dust Echo", "has:r order:r": "Bell Coin Echo Dust", "kw:flying": "Bell", "kw:ward kw:reach": "Dust",
	})
}

func TestCardsThatAreReadFromTheirText(t *testing.T) {
	mod, err := source.Read(fstest.MapFS{
		"pack.json": {Data: []byte(`{"format": 1, "name": "prose", "requires": {"duel": "*"}}`)},
		"cards.json": {Data: []byte(`[
			{"name": "Kite", "cost": "{U}", "type": "Creature", "power": 1, "toughness": 1, "text": "Flying"},
			{"name": "Lift", "cost": "{U}", "type": "Instant", "text": "Target creature gains flying until end of turn."},
			{"name": "Moth", "cost": "{U}", "type": "Creature", "power": 1, "toughness": 1, "text": ["Flying", "Moth hums a tune."]}]`)},
	}, "prose")
	if err != nil {
		t.Fatal(err)
	}
	expect(t, search.New(linkPacks(t, mod)), map[string]string{
		"pack:prose is:playable": "Kite Lift", "is:unplayable": "Moth", "playable:no": "Moth", `unread:"~ hums"`: "Moth",
		"pack:prose kw:flying": "Kite Moth", "pack:prose uses:flying": "Kite Lift",
	})
}

func TestUses(t *testing.T) {
	expect(t, open(t, "grove"), map[string]string{
		"uses:Acorn": "Oak rite Seeds", "uses:oak": "Acorn Mulch", "uses:Mulch": "Forage", `uses:"aether orc"`: "Forage",
		"uses:flying": "rite Swarm", "uses:strike": "Mulch Swarm", `uses:"first strike"`: "Orc", "uses:Seeds": "Grove", "uses:Plant": "Acorn",
		"usedby:rite": "Acorn flying Forage", `usedby:"Rite: Rain or Shine" kind:table`: "Forage", "usedby:grove:Seeds": "Acorn rite",
		"uses:Acorn -kind:deck": "Oak rite", "-uses:Acorn t:plant": "Acorn", "uses:Seeds or t:plant": "Acorn Grove Oak",
		"deck:seeds": "Acorn rite", "extends:Plant": "Acorn Oak", "is:unused": "Swarm",
	})
	ix := open(t, "grove", "blight")
	expect(t, ix, map[string]string{
		"deck:Seeds": "Acorn Rot", "pack:blight": "Rot", "power=1 t:plant": "Acorn", "orc": "", "usedby:Forage": "Mulch", "group:Acorn": "Oak Rot",
	})

	results, _ := ix.Search("uses:Acorn -t:plant")
	var got []string
	for _, r := range results {
		line := string(ix.AppendJSON(nil, r, nil))
		got = append(got, strings.ReplaceAll(line[strings.Index(line, `"links"`):], `\\`, "/"))
	}
	want := `"links":[{"from":"grove:rite","to":"grove:Acorn","key":"effect","at":"testdata/grove/lib/sow.go:5"}]}` +
		`"links":[{"from":"grove:Seeds","to":"grove:Acorn","key":"cards","at":"testdata/grove/cards.json:15"}]}`
	if strings.Join(got, "") != want {
		t.Errorf("the links are\n%s, want\n%s", strings.Join(got, ""), want)
	}
}

func TestProblems(t *testing.T) {
	ix := open(t, "grove")
	for query, want := range map[string]string{
		`é o:"draw`:                      `error 5: this " is never closed`,
		"a (b or c":                      "error 3: this ( is never closed",
		"a) b":                           "error 2: this ) closes nothing",
		"a ( )":                          "error 3: there is nothing in these parentheses",
		"or a":                           `error 1: "or" needs`,
		"(a and) b":                      `error 4: "and" needs`,
		"a - b":                          "error 3: this - negates nothing",
		">3":                             "error 1: this compares nothing",
		"a power>":                       "error 3: this lacks a value",
		"t: land":                        "error 1: t lacks a value",
		"a powr>3":                       `error 3: unknown field "powr" did you mean "power"?`,
		"zzz:1":                          `error 1: unknown field "zzz" the stats are green, power,`,
		"power>toughnes":                 `error 7: power is a number, but "toughnes" is no number and no field that is one did you mean "toughness"?`,
		"power>NaN":                      "error 7: power is a number",
		"wild:maybe":                     "error 6: wild is true or false",
		"wild>true":                      "error 1: wild has no order",
		"r>mythic":                       `error 3: "mythic" is not one value of rarity its values are common, uncommon, rare`,
		"r:rate":                         `warning 3: "rate" is no value of rarity did you mean "rare"?`,
		"t:plnat":                        `warning 3: no card has the type "plnat" did you mean "plant"?`,
		"kw:flyng":                       `warning 4: there is no keyword "flyng" did you mean "flying"?`,
		"is:playabel":                    `error 4: "playabel" is nothing that a card can be did you mean "playable"?`,
		"uses:Akorn":                     `error 6: there is no definition "Akorn" did you mean "Acorn"?`,
		"deck:Oak":                       `error 6: there is no deck "Oak"`,
		"uses>Oak":                       "error 1: uses takes a colon",
		"o:/(/":                          "error 3: bad regular expression: missing closing )",
		"m:{G":                           `error 3: "{G" is no cost`,
		"c:pink":                         `error 3: "pink" is no colour the colours are green (g), red (r)`,
		strings.Repeat("(", 100_000):     "error 201: the query is nested too deeply",
		strings.Repeat("-", 1000) + "ab": "error 201: the query is nested too deeply",
	} {
		results, problems := ix.Search(query)
		if len(problems) != 1 || len(results) > 0 {
			t.Errorf("%.40s has %d results and the problems %v", query, len(results), problems)
			continue
		}
		d := problems[0]
		_, col := d.File.Position(d.Offset)
		if got := fmt.Sprintf("%s %d: %s %s", d.Severity, col, d.Message, d.Suggestion); !strings.HasPrefix(got, want) {
			t.Errorf("%.40s gives\n%s, want\n%s", query, got, want)
		}
	}
}

// FuzzSearch checks that a problem lies inside its query, and that every card is
// found by either a query or its negation.
func FuzzSearch(f *testing.F) {
	for _, query := range []string{
		`t:creature power>=3 o:"draw a card" -t:legendary`, `(pow>tou or !"oak") and -(c:rg m>{G})`, `o:/^when ~\// “a” 'b`,
		"uses:Acorn or usedby:rite is:unused not:wild order:rarity", "r>=u has:motto rite: \\ \xff ≥",
	} {
		f.Add(query)
	}
	indexes := []*search.Index{open(f, "grove"), open(f, "list")}
	f.Fuzz(func(t *testing.T, query string) {
		for _, ix := range indexes {
			found, problems := ix.Search(query)
			for _, d := range problems {
				if d.Offset < 0 || d.Length < 0 || d.Offset+d.Length > len(query) || d.String() == "" {
					t.Fatalf("%d+%d lies outside the query", d.Offset, d.Length)
				}
			}
			others, more := ix.Search("-(" + query + " )")
			if problems.Err() != nil || more.Err() != nil {
				continue
			}
			all, _ := ix.Search("")
			times := map[link.Definition]int{}
			for _, r := range append(found, others...) {
				times[r.Definition]++
			}
			for _, r := range all {
				if times[r.Definition] != 1 {
					t.Errorf("%s is found %d times by the query and its negation", r.ID(), times[r.Definition])
				}
			}
		}
	})
}

func BenchmarkSearch(b *testing.B) {
	var text strings.Builder
	for i := range 30_000 {
		fmt.Fprintf(&text, `{"name": "Card %d", "type": "Creature — Kind%d", "cost": "{%d}{G}", "power": %d, "text": "When Card %d enters, draw %d cards.",
			"effect": "you.Create(\"Card %d\", Hand)"},`, i, i%300, i%7, i%9, i, i%4, i/2)
	}
	p, err := source.Read(fstest.MapFS{
		"pack.json":  {Data: []byte(`{"format": 1, "name": "many", "resources": {"G": "green"}, "stats": {"green": 0, "power": 0}}`)},
		"cards.json": {Data: []byte("[" + text.String() + "]")},
	}, "many")
	if err != nil {
		b.Fatal(err)
	}
	linked := linkPacks(b, p)
	for name, query := range map[string]string{"fields": `t:creature power>=3 o:"draw 2" -t:kind7 c:g`, "uses": `uses:"Card 7"`} {
		for _, first := range []bool{true, false} {
			b.Run(fmt.Sprint(name, "/first=", first), func(b *testing.B) {
				ix := search.New(linked)
				ix.Search(query)
				for b.Loop() {
					if first {
						ix = search.New(linked)
					}
					if results, _ := ix.Search(query); len(results) == 0 {
						b.Fatal("nothing was found")
					}
				}
			})
		}
	}
}
