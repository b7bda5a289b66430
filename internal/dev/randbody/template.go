package randbody

import "strings"

// A templateGroup is a set of templates, of expressions or statements, and what they need.
//
// A template is Go with holes, each a sign and a letter that names a type:
//
//	$t  an expression of exactly that type, never a constant
//	?t  anything assignable to it, such as an untyped constant or nil
//	~t  a place to assign to
//	`t  a place with an address
//	@t  the type itself
//
// The letters are t for the group's type, x for its second type, e and k for
// the element and key of the second (or else of the first), n for some integer
// type, and those in fixedTypes. There are also:
//
//	#1   a fresh name, the same for each use of that digit
//	!1t  declares that name from here on, with that type
//	^1t  declares it for the next hole only
//	$w   a short string
//	$B   the statements of a block
//	$L   those of a loop's block, and #L the place for its label
//	$G   like $L, for a loop that only the fuel ends
//	$V   those of a func() that may write to any variable
type templateGroup struct {
	is, with  func(*typ) bool // the classes of t, and of x if not nil
	needs     need
	templates []string
}

type need int

const (
	// unspecified templates have results that Go does not specify.
	unspecified need = 1 << iota
	// impure templates write to memory that other code can see.
	impure
	// faulting templates may fault.
	faulting
)

var fixedTypes = map[byte]int{
	'i': intType, 's': stringType, 'b': boolType, 'f': floatType, 'a': anyType,
	'r': errorType, 'p': pieceType, 'm': moodType, 'l': listType,
}

func (g *generator) allows(n need) bool {
	return (n&unspecified == 0 || !g.specified) && (n&impure == 0 || !g.fn.pure) && (n&faulting == 0 || g.mayFault)
}

// fromGroups fills in a template for t, or for any type that suits the template if t
// is nil. Every template is as likely as any other. It returns "" if the one that
// it tries needs a type or a place that is not there.
func (g *generator) fromGroups(groups []templateGroup, t *typ) string {
	var chosen *templateGroup
	total := 0
	for i, f := range groups {
		if g.allows(f.needs) && (t == nil || f.is(t)) {
			total += len(f.templates)
			if g.rand.IntN(total) < len(f.templates) {
				chosen = &groups[i]
			}
		}
	}
	if chosen == nil {
		return ""
	}
	if t == nil {
		t = g.typeWhere(chosen.is)
	}
	x := t
	if chosen.with != nil {
		x = g.typeWhere(chosen.with)
	}
	if t == nil || x == nil {
		return ""
	}
	if chosen.needs&faulting != 0 {
		g.mayFault = false
	}
	return g.fill(pick(g, chosen.templates), t, x)
}

// An expansion is a template that is being filled in.
type expansion struct {
	*generator
	letters map[byte]*typ
	names   map[byte]string
	next    []*variable // declared for the next hole
}

// labelMark holds the place of a label until it is known to be used.
const labelMark = "\x00"

// fill fills the holes of template. It returns "" if one needs a place that is not
// there.
func (g *generator) fill(template string, t, x *typ) string {
	f := expansion{generator: g, names: map[byte]string{}}
	f.letters = map[byte]*typ{'t': t, 'x': x, 'e': x.elem, 'k': x.key, 'n': g.typeWhere(integer)}
	for letter, i := range fixedTypes {
		f.letters[letter] = g.types[i]
	}
	declared, wasInHeader := len(g.vars), g.inHeader
	defer func() { g.inHeader = wasInHeader }()

	var text strings.Builder
	for line := range strings.Lines(template) {
		keyword, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(line, "#L"), "} else "), " ")
		g.inHeader = wasInHeader || keyword == "if" || keyword == "for" || keyword == "switch"
		for line != "" {
			piece, size := f.expandNext(line)
			if size < 0 {
				g.vars = g.vars[:declared]
				return ""
			}
			text.WriteString(piece)
			line = line[size:]
		}
	}
	label := f.names['L']
	if strings.Contains(text.String(), " "+label+"\n") {
		return strings.Replace(text.String(), labelMark, removable(label+":\n"), 1)
	}
	return strings.Replace(text.String(), labelMark, "", 1)
}

// expandNext fills the hole that template begins with, or copies one byte. It returns how
// much of template that took, or -1 if the hole cannot be filled.
func (f *expansion) expandNext(template string) (text string, size int) {
	if len(template) < 2 {
		return template, 1
	}
	sign, letter := template[0], template[1]
	digit := '1' <= letter && letter <= '9'
	switch {
	case sign == '#' && letter == 'L':
		f.names['L'] = f.name("L")
		return labelMark, 2
	case sign == '#':
		if f.names[letter] == "" {
			f.names[letter] = f.name("v")
		}
		return f.names[letter], 2
	case sign == '!' && digit:
		f.declare(f.names[letter], f.letters[template[2]])
		return "", 3
	case sign == '^' && digit:
		f.next = append(f.next, &variable{name: f.names[letter], typ: f.letters[template[2]]})
		return "", 3
	case sign == '@':
		return f.letters[letter].text, 2
	case strings.IndexByte("$?~`", sign) >= 0:
		text = f.hole(sign, letter)
		if text == "" {
			return "", -1
		}
		return text, 2
	}
	return template[:1], 1
}

func (f *expansion) hole(sign, letter byte) string {
	outer := len(f.vars)
	f.vars, f.next = append(f.vars, f.next...), nil
	defer func() { f.vars = f.vars[:outer] }()
	switch t := f.letters[letter]; {
	case letter == 'B':
		return f.block(outer)
	case letter == 'L' || letter == 'G':
		return f.loopBlock(outer, f.names['L'], letter == 'G')
	case letter == 'V':
		return f.funcBlock(&typ{kind: funcKind}, outer, false)
	case letter == 'w':
		return f.shortString()
	case sign == '$':
		return f.expr(t)
	case sign == '?':
		return f.operand(t)
	case sign == '~':
		return f.place(t, writing)
	default:
		return f.place(t, addressing)
	}
}
