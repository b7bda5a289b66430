package cardfile

import (
	"slices"
	"strconv"
	"strings"
)

// The words for the bits of EDOPro's fields, from the lowest on.
var (
	edoproTypes = strings.Split("Monster,Spell,Trap,,Normal,Effect,Fusion,Ritual,Trap-Monster,Spirit,Union,Gemini,Tuner,Synchro,Token,Maximum,"+
		"Quick-Play,Continuous,Equip,Field,Counter,Flip,Toon,Xyz,Pendulum,Special-Summon,Link,Skill,Action,Plus,Minus,Armor", ",")
	edoproRaces = strings.Split("Warrior,Spellcaster,Fairy,Fiend,Zombie,Machine,Aqua,Pyro,Rock,Winged Beast,Plant,Insect,Thunder,Dragon,"+
		"Beast,Beast-Warrior,Dinosaur,Fish,Sea Serpent,Reptile,Psychic,Divine-Beast,Creator God,Wyrm,Cyberse,Illusion", ",")
	edoproAttributes = strings.Split("Earth,Water,Fire,Wind,Light,Dark,Divine", ",")
)

const (
	edoproMonster  = 1 << 0
	edoproPendulum = 1 << 24
	edoproLink     = 1 << 26
	// edoproUnknown is an attack or defence that is printed as a question mark.
	edoproUnknown = -2
)

// bitWords names the bits that are set, and numbers those that have no name.
func bitWords(bits int64, names []string) string {
	var set []string
	for i := range 63 {
		if bits&(1<<i) == 0 {
			continue
		}
		if i < len(names) && names[i] != "" {
			set = append(set, names[i])
		} else {
			set = append(set, "Bit"+strconv.Itoa(i))
		}
	}
	return strings.Join(set, " ")
}

// readEDOPro joins the two tables of a .cdb, and reports whether they are there.
func (r *reader) readEDOPro(tables []*rawTable) bool {
	find := func(name string, columns ...string) *rawTable {
		for _, t := range tables {
			if t.name == name && !slices.ContainsFunc(columns, func(c string) bool { return !slices.Contains(t.headers, c) }) {
				return t
			}
		}
		return nil
	}
	datas, texts := find("datas", "id", "type"), find("texts", "id", "name", "desc")
	if datas == nil || texts == nil {
		return false
	}
	r.Format = "EDOPro"
	for _, t := range tables {
		if t != datas && t != texts {
			r.leaveOut(t.name)
		}
	}
	byID := map[string]*Card{}
	for _, row := range texts.rows {
		c := r.newCard(row.at)
		for i, header := range texts.headers {
			if key := map[string]string{"id": SourceID, "name": Name, "desc": Text}[header]; key != "" {
				r.set(c, key, row.cell(i))
			} else if row.cell(i).Text != "" {
				r.leaveOut("the prompts in str1 to str16")
			}
		}
		byID[c.Cells[SourceID].Text] = c
	}
	for _, row := range datas.rows {
		values := map[string]int64{}
		for i, header := range datas.headers {
			values[header], _ = strconv.ParseInt(row.cell(i).Text, 10, 64)
		}
		c := byID[strconv.FormatInt(values["id"], 10)]
		if c == nil {
			c = r.newCard(row.at)
		}
		r.setEDOPro(c, values)
	}
	return true
}

func (r *reader) setEDOPro(c *Card, values map[string]int64) {
	set := func(key string, n int64) {
		if n == edoproUnknown {
			r.set(c, key, inferredCell("?"))
		} else {
			r.set(c, key, numberCell(strconv.FormatInt(n, 10)))
		}
	}
	kind, level := values["type"], values["level"]
	r.set(c, Type, literalCell(bitWords(kind, edoproTypes)))
	if kind&edoproMonster != 0 || level != 0 {
		set("atk", values["atk"])
		if kind&edoproLink != 0 {
			set("link_markers", values["def"])
		} else {
			set("def", values["def"])
		}
		set("level", level&0xff)
	}
	if kind&edoproPendulum != 0 {
		set("left_scale", level>>24&0xff)
		set("right_scale", level>>16&0xff)
	}
	r.set(c, "race", literalCell(bitWords(values["race"], edoproRaces)))
	r.set(c, "attribute", literalCell(bitWords(values["attribute"], edoproAttributes)))
	for _, key := range []string{"ot", "alias", "setcode", "category"} {
		if values[key] != 0 {
			set(key, values[key])
		}
	}
	for _, key := range []string{Type, Text, "atk", "def", "level", "race", "attribute"} {
		c.identity += c.Cells[key].Text + "\x00"
	}
}
