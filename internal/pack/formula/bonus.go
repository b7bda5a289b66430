package formula

import (
	"strings"
	"unicode"

	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
)

// A Bonus is a PCGen line, BONUS:CATEGORY|Target1,Target2|formula|TYPE=Name.
// All of its offsets count from the start of the line.
type Bonus struct {
	Category string // in upper case
	Targets  []Name // at least one; Self is never set
	Formula  *Formula

	// Type is empty for an untyped bonus. It keeps its letter case, which
	// matching must ignore.
	Type     string
	Stacking Stacking
}

// Stacking says how a bonus combines with others of its type, whose total is
// max(best Plain, sum of Replace) + sum of Stack.
type Stacking uint8

// The kinds of stacking, by the suffix of the type.
const (
	Plain   Stacking = iota // no suffix
	Replace                 // .REPLACE
	Stack                   // .STACK
)

// ParseBonus reads a BONUS line in any letter case. It refuses by name the
// parts of PCGen that would narrow or redirect the bonus, such as PRExxx, %LIST
// and TYPE= targets, since ignoring them would give wrong numbers. Any error is
// a [*SyntaxError].
func ParseBonus(line string) (*Bonus, error) {
	const prefix = "BONUS:"
	whole := field{line, 0}.trimmed()
	if !hasPrefixFold(whole.text, prefix) {
		if tag, _, ok := strings.Cut(whole.text, ":"); ok && tag != "" && strings.TrimFunc(tag, inWord) == "" {
			return nil, whole.unsupported()
		}
		return nil, whole.errorf("expected a line such as %s", bonusShape)
	}
	fields := whole.from(len(prefix)).split("|")
	for len(fields) < 3 {
		fields = append(fields, whole.from(len(whole.text)))
	}

	b := new(Bonus)
	if err := b.readCategory(fields[0]); err != nil {
		return nil, err
	}
	for _, target := range fields[1].split(",") {
		if err := b.readTarget(target); err != nil {
			return nil, err
		}
	}
	value := fields[2]
	if value.text == "" || hasPrefixFold(value.text, typeTag) {
		return nil, value.errorf("expected a formula after the targets, as in %s", bonusShape)
	}
	var err error
	b.Formula, err = parseFrom(line[:value.end()], value.offset)
	if err != nil {
		return nil, err
	}
	for _, tag := range fields[3:] {
		if err := b.readTag(tag); err != nil {
			return nil, err
		}
	}
	return b, nil
}

const (
	bonusShape = "BONUS:COMBAT|AC|2|TYPE=Armor"
	typeTag    = "TYPE="
)

func (b *Bonus) readCategory(f field) error {
	if f.text == "" {
		return f.errorf("expected a category, as in %s", bonusShape)
	}
	if strings.TrimFunc(f.text, inWord) != "" {
		return f.unsupported()
	}
	b.Category = unicode15.ToUpper(f.text)
	return nil
}

func (b *Bonus) readTarget(f field) error {
	if f.text == "" {
		return f.errorf("expected the name of a stat to change, as in %s", bonusShape)
	}
	// PCGen reads "TYPE." as it does "TYPE=".
	if strings.ContainsAny(f.text, "=%;") || hasPrefixFold(f.text, "TYPE.") {
		return f.unsupported()
	}
	b.Targets = append(b.Targets, Name{Text: singleSpaced(f.text), Offset: f.offset, Length: len(f.text)})
	return nil
}

func (b *Bonus) readTag(f field) error {
	switch {
	case f.text == "": // published data has stray bars
		return nil
	case !hasPrefixFold(f.text, typeTag):
		return f.unsupported()
	case b.Type != "":
		return f.errorf("a bonus can have only one TYPE")
	}
	parts := f.from(len(typeTag)).split(".")
	if parts[0].text == "" {
		return f.errorf("expected the name of a type after %q", typeTag)
	}
	if strings.ContainsAny(parts[0].text, "=%;,") {
		return parts[0].unsupported()
	}
	b.Type = singleSpaced(parts[0].text)
	for _, suffix := range parts[1:] {
		switch {
		case b.Stacking != Plain:
			return suffix.errorf("a type can have only one suffix")
		case unicode15.EqualFold(suffix.text, "REPLACE"):
			b.Stacking = Replace
		case unicode15.EqualFold(suffix.text, "STACK"):
			b.Stacking = Stack
		default:
			return suffix.errorf("the suffix %q is not supported: a type may end in .REPLACE or .STACK", "."+suffix.text)
		}
	}
	return nil
}

// A field is a part of a line that knows its place.
type field struct {
	text   string
	offset int
}

func (f field) end() int         { return f.offset + len(f.text) }
func (f field) from(i int) field { return field{f.text[i:], f.offset + i} }

func (f field) trimmed() field {
	f = f.from(len(f.text) - len(strings.TrimLeftFunc(f.text, unicode.IsSpace)))
	return field{strings.TrimSpace(f.text), f.offset}
}

// split returns the trimmed parts between separators.
func (f field) split(separator string) (parts []field) {
	offset := f.offset
	for text := range strings.SplitSeq(f.text, separator) {
		parts = append(parts, field{text, offset}.trimmed())
		offset += len(text) + len(separator)
	}
	return parts
}

func (f field) errorf(format string, args ...any) error {
	return errorAt(f.offset, f.end(), format, args...)
}

// unsupported refuses the tag that f holds: a %VARIABLE anywhere in it, or
// else what comes before its arguments.
func (f field) unsupported() error {
	if i := strings.IndexAny(f.text, ":%"); i > 0 && f.text[i] == ':' {
		f.text = f.text[:i]
	} else if i >= 0 && f.text[i] == '%' {
		f = f.from(i)
		f.text = f.text[:len(f.text)-len(strings.TrimLeftFunc(f.text[1:], inWord))]
	} else if i := strings.IndexByte(f.text, '='); i > 0 {
		f.text = f.text[:i+1]
	}
	return unsupported(f.offset, f.end(), f.text)
}

func unsupported(from, to int, tag string) error {
	return errorAt(from, to, "the PCGen tag %q is not supported here", tag)
}
