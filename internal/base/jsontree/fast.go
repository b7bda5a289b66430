package jsontree

import (
	"encoding/json"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/diag"
)

// parseFast parses a valid file several times faster than hujson can, which a release needs to start
// with a large pack. On any error it returns nil and leaves the file to [parseWithDiagnostics], so
// hujson alone decides what is an error. In a list, all before lastItem is then known to be sound.
func parseFast(f *diag.File) (n *Node, lastItem int) {
	p := fastParser{file: f, text: f.Text}
	n = p.value(0)
	p.skip()
	if p.at != len(p.text) {
		return nil, p.lastItem
	}
	return n, p.lastItem
}

type fastParser struct {
	file *diag.File
	text string
	at   int
	// lastItem is where the latest item of the outermost list began, or zero.
	lastItem int

	nodes   slab[Node]
	items   slab[*Node]
	members slab[Member]
	// open has the items, or keys and values, of the lists and objects that have not ended.
	open []*Node
}

// A slab allocates small slices out of larger ones, to save allocations.
type slab[T any] struct {
	free []T
	size int
}

func (b *slab[T]) take(n int) []T {
	if b.free == nil || n > len(b.free) {
		b.size = min(2*b.size+16, 1024)
		b.free = make([]T, max(n, b.size))
	}
	s := b.free[:n:n]
	b.free = b.free[n:]
	return s
}

// skip passes spaces and comments, and returns the byte after them, or zero at the end.
func (p *fastParser) skip() byte {
	text, at := p.text, p.at
	for at < len(text) {
		c := text[at]
		if c == ' ' || c == '\n' || c == '\t' {
			at++
		} else if n := comment(text[at:]); n > 0 {
			at += n
		} else {
			p.at = at
			return c
		}
	}
	p.at = at
	return 0
}

// comment returns the length of the comment at the start of text, if there is one.
func comment(text string) int {
	if text[0] != '/' {
		return 0
	}
	if strings.HasPrefix(text, "//") {
		if line, _, _ := strings.Cut(text, "\n"); !strings.ContainsAny(line, "\r\u2028\u2029") {
			return len(line)
		}
	} else if rest, ok := strings.CutPrefix(text, "/*"); ok {
		if n := strings.Index(rest, "*/"); n >= 0 {
			return n + len("/**/")
		}
	}
	return 0
}

func (p *fastParser) value(depth int) *Node {
	c, n := p.skip(), &p.nodes.take(1)[0]
	var ok bool
	n.File, n.Offset = p.file, p.at
	switch c {
	case '"':
		ok = p.string(n)
	case '[', '{':
		ok = depth < MaxNesting && p.container(n, c, depth+1)
	default:
		ok = p.literal(n)
	}
	n.Length = p.at - n.Offset
	if !ok {
		return nil
	}
	return n
}

func (p *fastParser) string(n *Node) bool {
	text, escaped, simple := p.text, false, true
	for at := p.at + 1; at < len(text); at++ {
		switch c := text[at]; {
		case c > '\\' || c > '"' && c < '\\':
		case c < ' ':
			return false
		case c == '\\':
			at++
			escaped, simple = true, simple && at < len(text) && text[at] == '"'
		case c == '"':
			quoted := text[p.at : at+1]
			n.Kind, n.Text, p.at = String, quoted[1:len(quoted)-1], at+1
			if escaped && simple {
				n.Text = strings.ReplaceAll(n.Text, `\"`, `"`)
			}
			return simple || json.Unmarshal([]byte(quoted), &n.Text) == nil
		}
	}
	return false
}

// literal reads a number, true, false or null.
func (p *fastParser) literal(n *Node) bool {
	start, digits := p.at, true
	for ; p.at < len(p.text); p.at++ {
		if c := p.text[p.at]; 'a' <= c|0x20 && c|0x20 <= 'z' || c == '-' || c == '+' || c == '.' {
			digits = false
		} else if c < '0' || c > '9' {
			break
		}
	}
	n.Text = p.text[start:p.at]
	switch n.Text {
	case "null":
	case "true", "false":
		n.Kind = Bool
	default:
		n.Kind = Number
		if digits && n.Text != "" && n.Text[0] != '0' {
			return true
		}
		n.Text = withoutZeros(n.Text)
		return json.Valid([]byte(p.text[start:p.at]))
	}
	return true
}

func (p *fastParser) container(n *Node, opening byte, depth int) bool {
	first, closing := len(p.open), opening+']'-'['
	for p.at++; p.skip() != closing; {
		if opening == '{' {
			key := p.value(depth)
			if key == nil || key.Kind != String || p.skip() != ':' {
				return false
			}
			p.at++
			p.open = append(p.open, key)
		} else if depth == 1 {
			p.lastItem = p.at
		}
		v := p.value(depth)
		if v == nil {
			return false
		}
		p.open = append(p.open, v)
		if c := p.skip(); c == ',' {
			p.at++
		} else if c != closing {
			return false
		}
	}
	p.at++
	parts := p.open[first:]
	p.open = p.open[:first]
	if opening == '[' {
		n.Kind, n.Items = Array, p.items.take(len(parts))
		copy(n.Items, parts)
		return true
	}
	n.Kind, n.Members = Object, p.members.take(len(parts)/2)
	for i := range n.Members {
		n.Members[i] = Member{parts[2*i], parts[2*i+1]}
	}
	return keysAreDistinct(n.Members)
}

// keysAreDistinct reports whether no key stands twice.
func keysAreDistinct(members []Member) bool {
	if len(members) > 32 {
		keys := make(map[string]bool, len(members))
		for _, m := range members {
			keys[m.Key.Text] = true
		}
		return len(keys) == len(members)
	}
	for i, m := range members {
		for _, earlier := range members[:i] {
			if earlier.Key.Text == m.Key.Text {
				return false
			}
		}
	}
	return true
}
