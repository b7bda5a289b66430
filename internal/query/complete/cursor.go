package complete

import (
	"slices"
	"sort"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/query/language"
)

// A cursor is the caret's place in JSON.
type cursor struct {
	// path leads from the root to the value at the caret, or to the object if that is at a key.
	path []step
	// object is set if the caret is at a key. It lacks the member that is being typed.
	object *jsontree.Node
	// from and to bound the content of the string at the caret, or else the word, which may be empty.
	from, to       int
	quoted, closed bool
	// hasColon is set if one follows the key.
	hasColon bool
	// comma is where one is missing before the key or the item, or zero.
	comma int
}

// A step is a member of an object, by its key, or an item of a list, by its index.
type step struct {
	in    *jsontree.Node
	key   string
	index int
}

// window is how many bytes are read on each side of the caret, at most after it, and if possible before it.
const window = 64 << 10

// cursorAt returns nil where nothing may be typed: in a comment, or just after a value.
func cursorAt(d *language.Document, caret int) *cursor {
	text := d.File.Text
	p := &parser{text: text[:min(len(text), caret+window)], caret: caret, pos: knownItemBefore(d, caret)}
	if caret-p.pos > window {
		p.pos = max(p.pos, likelyItemBefore(text, caret))
	}
	if p.pos > 0 {
		p.items()
	}
	for !p.reached && p.pos < len(p.text) {
		p.skipSpace()
		p.value(0)
	}
	return p.cursor
}

// knownItemBefore returns the offset of the last item of the file's list that begins before the
// caret and before any edit since the file last parsed, or zero.
func knownItemBefore(d *language.Document, caret int) int {
	root := d.Tree
	for _, f := range d.Pack.Files() {
		if root == nil && f.Path == d.Name {
			root = f.Tree
		}
	}
	if root == nil {
		return 0
	}
	// The search only moves forwards from a match, so it compares few bytes twice.
	same := 0
	unchanged := sort.Search(len(root.Items), func(i int) bool {
		end := root.Items[i].Offset + 1
		if end > caret || d.File.Text[same:end] != root.File.Text[same:end] {
			return true
		}
		same = end
		return false
	})
	if unchanged == 0 {
		return 0
	}
	return root.Items[unchanged-1].Offset
}

// likelyItemBefore returns the offset of the last object before the caret that begins a line,
// indented as the first item of the file's list is, or zero.
func likelyItemBefore(text string, caret int) int {
	p := &parser{text: text, reached: true}
	p.skipSpace()
	if p.peek() != '[' {
		return 0
	}
	p.pos++
	p.skipSpace()
	line := strings.LastIndexByte(text[:p.pos], '\n')
	if line < 0 || p.peek() != '{' || p.pos >= caret {
		return 0
	}
	return strings.LastIndex(text[:caret], text[line:p.pos+1]) + p.pos - line
}

// A parser reads JSON as it is while it is typed. Commas and colons may be missing, a string ends
// with its line at the latest, and a list or an object ends where what follows cannot be in it.
// Its nodes have no spans.
type parser struct {
	text       string
	pos, caret int
	path       []step
	// reached is set once the caret has been passed, and cursor then if anything may be typed there.
	reached bool
	cursor  *cursor
}

// peek returns zero at the end.
func (p *parser) peek() byte {
	if p.pos >= len(p.text) {
		return 0
	}
	return p.text[p.pos]
}

func (p *parser) reach(c cursor) {
	c.path = slices.Clone(p.path)
	p.reached, p.cursor = true, &c
}

func isPunctuation(c byte) bool { return c <= ' ' || strings.IndexByte(`{}[],:"/`, c) >= 0 }

// skipSpace skips comments too, and reports whether something new may be typed at the caret there.
func (p *parser) skipSpace() (hasCaret bool) {
	start := p.pos
	for p.pos < len(p.text) {
		if c := p.text[p.pos]; c <= ' ' {
			p.pos++
		} else if c != '/' || !p.skipComment() {
			break
		}
	}
	if p.reached || p.caret < start || p.caret > p.pos || p.caret == p.pos && !isPunctuation(p.peek()) {
		return false
	}
	p.reached = p.caret > 0 && p.caret == start && strings.IndexByte(`"]}`, p.text[start-1]) >= 0
	return !p.reached
}

func (p *parser) skipComment() bool {
	start, rest := p.pos, p.text[p.pos:]
	switch {
	case strings.HasPrefix(rest, "//"):
		_, rest, _ = strings.Cut(rest, "\n")
	case strings.HasPrefix(rest, "/*"):
		_, rest, _ = strings.Cut(rest[2:], "*/")
	default:
		return false
	}
	p.pos = len(p.text) - len(rest)
	isOpen := rest == "" && !strings.HasSuffix(p.text, "\n")
	p.reached = p.reached || start < p.caret && (p.caret < p.pos || isOpen)
	return true
}

// value reads at least one byte, if any is left. comma is as in a cursor.
func (p *parser) value(comma int) *jsontree.Node {
	switch c := p.peek(); {
	case len(p.path) > jsontree.MaxNesting:
		p.pos = len(p.text)
		return &jsontree.Node{}
	case c == '{':
		p.pos++
		return p.members()
	case c == '[':
		p.pos++
		return p.items()
	}
	return p.scalar(cursor{comma: comma})
}

// scalar reads a string or a word. If that has the caret, it completes c as the cursor.
func (p *parser) scalar(c cursor) *jsontree.Node {
	n := &jsontree.Node{}
	c.from, c.quoted = p.pos, p.peek() == '"'
	switch {
	case c.quoted:
		c.from++
		c.to, c.closed = stringEnd(p.text, p.pos, p.caret)
		n.Kind, n.Text, p.pos = jsontree.String, p.text[c.from:c.to], c.to
		if strings.Contains(n.Text, `\`) {
			n.Text, _ = unescape(n.Text)
		}
		if c.closed {
			p.pos++
		}
	case isPunctuation(p.peek()):
		p.pos = min(p.pos+1, len(p.text))
		return n
	default:
		if first := p.peek(); '0' <= first && first <= '9' {
			n.Kind = jsontree.Number
		}
		for !isPunctuation(p.peek()) {
			p.pos++
		}
		c.to, n.Text = p.pos, p.text[c.from:p.pos]
	}
	if !p.reached && c.from <= p.caret && p.caret <= c.to {
		p.reach(c)
	}
	return n
}

// isAtKey reports whether a string and a colon come next.
func (p *parser) isAtKey() bool {
	if p.peek() != '"' {
		return false
	}
	end, closed := stringEnd(p.text, p.pos, p.caret)
	return closed && strings.HasPrefix(strings.TrimLeft(p.text[end+1:], " \t"), ":")
}

func (p *parser) isInside(kind jsontree.Kind) bool {
	return slices.ContainsFunc(p.path, func(s step) bool { return s.in.Kind == kind })
}

// items reads a list after its bracket.
func (p *parser) items() *jsontree.Node {
	list := &jsontree.Node{Kind: jsontree.Array}
	isRoot, isInObject := len(p.path) == 0, p.isInside(jsontree.Object)
	p.path = append(p.path, step{in: list})
	defer func() { p.path = p.path[:len(p.path)-1] }()
	for comma := 0; !isRoot || !p.reached; {
		p.path[len(p.path)-1].index = len(list.Items)
		if p.skipSpace() {
			p.reach(cursor{from: p.caret, to: p.caret, comma: comma})
		}
		switch c := p.peek(); {
		case c == ']':
			p.pos++
			return list
		case c == 0, isInObject && (c == '}' || p.isAtKey()):
			return list
		case c == ',':
			p.pos, comma = p.pos+1, 0
		default:
			item := p.value(comma)
			comma = p.pos
			if !isRoot {
				list.Items = append(list.Items, item)
			}
		}
	}
	return list
}

// members reads an object after its brace.
func (p *parser) members() *jsontree.Node {
	object := &jsontree.Node{Kind: jsontree.Object}
	isInList := p.isInside(jsontree.Array)
	for comma := 0; ; {
		if p.skipSpace() {
			p.reach(cursor{object: object, from: p.caret, to: p.caret, comma: comma})
		}
		switch c := p.peek(); {
		case c == '}':
			p.pos++
			return object
		case c == 0, isInList && (c == ']' || c == '{'):
			return object
		case c == ',':
			p.pos, comma = p.pos+1, 0
		default:
			comma = p.member(object, comma)
		}
	}
}

// member returns the end of the member's value, or zero if it has none.
func (p *parser) member(object *jsontree.Node, comma int) (end int) {
	before := p.cursor
	key := p.scalar(cursor{object: object, comma: comma})
	isBeingTyped := p.cursor != before
	rest := strings.TrimLeft(p.text[p.pos:], " \t\n")
	if !strings.HasPrefix(rest, ":") {
		return 0
	}
	p.pos = len(p.text) - len(rest) + 1
	p.path = append(p.path, step{in: object, key: key.Text})
	if p.skipSpace() {
		p.reach(cursor{from: p.caret, to: p.caret})
	}
	value := &jsontree.Node{}
	if strings.IndexByte(",]}", p.peek()) < 0 && !p.isAtKey() {
		value = p.value(0)
		end = p.pos
	}
	p.path = p.path[:len(p.path)-1]
	if isBeingTyped {
		p.cursor.hasColon = true
	} else {
		object.Members = append(object.Members, jsontree.Member{Key: key, Value: value})
	}
	return end
}
