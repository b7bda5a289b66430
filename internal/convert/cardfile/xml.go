package cardfile

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
)

var xmlStart = regexp.MustCompile(`^\s*<(?:[?!]|[\pL_][\pL\d:._-]*(?:\s[^>]*)?>\s*(?:<|$)|[\pL_][\pL\d:._-]*\s[^>]*/>)`)

// An xmlElement is a part of an XML file.
type xmlElement struct {
	name       string
	line       int
	attributes []xml.Attr
	children   []*xmlElement
	// text is all that stands within it, and own whether some lies outside its children.
	text strings.Builder
	own  bool
}

func (r *reader) parseXML(text string) (*xmlElement, error) {
	d := xml.NewDecoder(strings.NewReader(text))
	d.Entity = xml.HTMLEntity
	d.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	open := []*xmlElement{{}}
	for {
		line, _ := d.InputPos()
		token, err := d.Token()
		if syntax := (*xml.SyntaxError)(nil); errors.As(err, &syntax) {
			return nil, fmt.Errorf("%s:%d: broken XML: %s", r.path, syntax.Line, syntax.Msg)
		} else if err == io.EOF {
			return open[0], nil
		} else if err != nil {
			return nil, r.errorf("broken XML: %v", err)
		}
		switch top := open[len(open)-1]; token := token.(type) {
		case xml.StartElement:
			e := &xmlElement{name: token.Name.Local, line: line, attributes: token.Attr}
			top.children, open = append(top.children, e), append(open, e)
			if len(open) > jsontree.MaxNesting {
				return nil, fmt.Errorf("%s:%d: nested too deeply: the limit is %d levels", r.path, line, jsontree.MaxNesting)
			}
		case xml.EndElement:
			open = open[:len(open)-1]
			if len(open) > 2 {
				open[len(open)-1].text.WriteString(map[bool]string{true: "\n"}[top.name == "br"] + top.text.String())
			}
		case xml.CharData:
			top.text.Write(token)
			top.own = top.own || strings.TrimSpace(string(token)) != ""
		}
	}
}

// find returns the outermost elements that pass a test.
func (e *xmlElement) find(test func(*xmlElement) bool) (found []*xmlElement) {
	for _, child := range e.children {
		if test(child) {
			found = append(found, child)
		} else {
			found = append(found, child.find(test)...)
		}
	}
	return found
}

// fields returns an element's attributes and innermost elements. The attributes of
// those have the element's name in front, and <stat name="power"> is power.
func (e *xmlElement) fields() (list []field) {
	for _, a := range e.attributes {
		if a.Name.Space != "xmlns" && a.Name.Local != "xmlns" {
			list = append(list, field{a.Name.Local, inferredCell(a.Value)})
		}
	}
	for _, child := range e.children {
		name, text, attributes := child.name, child.text.String(), child.attributes
		if len(child.children) > 0 && !child.own {
			text = ""
			list = append(list, (&xmlElement{children: child.children}).fields()...)
		}
		if len(attributes) > 0 && attributes[0].Name.Local == "name" && slices.Contains([]string{"stat", "property", "field", "attribute"}, foldHeader(name)) {
			name, attributes = attributes[0].Value, attributes[1:]
		}
		for _, a := range attributes {
			if a.Name.Local == "value" && strings.TrimSpace(text) == "" {
				text = a.Value
			} else {
				list = append(list, field{name + "_" + a.Name.Local, inferredCell(a.Value)})
			}
		}
		if cell := inferredCell(text); cell.Text != "" {
			list = append(list, field{name, cell})
		}
	}
	return list
}

func (r *reader) readXML(text string) error {
	document, err := r.parseXML(text)
	if err != nil {
		return err
	}
	r.Format = "XML"
	cards := document.find(func(e *xmlElement) bool { return foldHeader(e.name) == "card" })
	if len(document.children) > 0 && document.children[0].name == "cockatrice_carddatabase" {
		r.begin("Cockatrice", magicColumns)
		for _, e := range cards {
			r.addCockatrice(e)
		}
		r.unbraceCosts()
		return nil
	}
	if len(cards) == 0 && len(document.children) == 1 {
		// Under any other name, the records are what the root holds.
		cards = document.children[0].children
		if len(cards) == 0 || slices.ContainsFunc(cards, func(e *xmlElement) bool { return e.name != cards[0].name }) {
			return r.errorf("this XML has no <card> elements")
		}
	}
	var t recordTable
	for _, e := range cards {
		fields := e.fields()
		if e.own && len(e.children) == 0 {
			header := Name
			if slices.ContainsFunc(fields, func(f field) bool { return slices.Contains(roles[0].headers, foldHeader(f.header)) }) {
				header = Text
			}
			fields = append(fields, field{header, inferredCell(e.text.String())})
		} else if e.own {
			r.leaveOut("text between the elements of a card")
		}
		t.add(fmt.Sprint(r.path, ":", e.line), fields)
	}
	return r.addTable(&t.rawTable)
}

// addCockatrice reads a card of version 3, or of version 4 with its <prop>. Since
// Cockatrice serves other games too, a property that Magic lacks is kept.
func (r *reader) addCockatrice(e *xmlElement) {
	c := r.newCard(fmt.Sprint(r.path, ":", e.line))
	var colours, mainType string
	for _, f := range e.fields() {
		switch w, text := foldHeader(f.header), f.cell.Text; {
		case w == "manacost":
			r.setMagic(c, Cost, braced(text))
		case w == "pt":
			r.setPT(c, text)
		case w == "color":
			colours += " " + text
			r.setMagic(c, Colors, colours)
		case w == "maintype":
			mainType = text
		case w == "layout":
			c.Faced = c.Faced || facedLayouts[foldHeader(text)]
		case w == "side":
			c.Faced = c.Faced || text == "back"
		case w == "set":
			r.setMagic(c, "set", strings.TrimPrefix(c.Cells["set"].Text+", "+text, ", "))
		case w == "setrarity" || w == "setnum":
			if key := map[string]string{"setrarity": "rarity", "setnum": "number"}[w]; c.Cells[key].Text == "" {
				r.setMagic(c, key, text)
			}
		case magicKeys[w] != "":
			r.setMagic(c, magicKeys[w], text)
		case w == "" || w == Count || w == ID || cockatriceOwn.MatchString(f.header):
			r.leaveOut(f.header)
		default:
			r.set(c, keyOf(f.header), f.cell)
		}
	}
	r.setMagic(c, Type, cmp.Or(c.Cells[Type].Text, mainType))
	c.identity, c.Faced = rulesIdentity(c), c.Faced || strings.Contains(c.Cells[Name].Text, " // ")
}

// unbraceCosts makes numbers of the costs of a game that has no symbols.
func (r *reader) unbraceCosts() {
	bare := func(c *Card) Cell { return inferredCell(strings.Trim(c.Cells[Cost].Text, "{}")) }
	if !slices.ContainsFunc(r.Cards, func(c *Card) bool { return bare(c).Text != "" && !bare(c).isNumber() }) {
		for _, c := range r.Cards {
			r.set(c, Cost, bare(c))
		}
	}
}

// cockatriceOwn matches the fields that are for Cockatrice's own table and pictures.
var cockatriceOwn = regexp.MustCompile(`^(?:set_|format-|related|reverse-related|(?:tablerow|cipt|upsidedown|landscapeOrientation)$)`)
