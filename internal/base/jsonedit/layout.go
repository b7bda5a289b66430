package jsonedit

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/tailscale/hujson"
)

// A sequence is the items of a list or the members of an object. In hujson's tree, space and
// comments are "extra" before and after each element, and before the closing bracket. The
// last element has a trailing comma exactly if the extra after it is not nil.
type sequence[E any] struct {
	elements *[]E
	closing  *hujson.Extra
	extras   func(*E) (before, after *hujson.Extra)
}

func itemsOf(list *hujson.Array) sequence[hujson.Value] {
	return sequence[hujson.Value]{&list.Elements, &list.AfterExtra, func(v *hujson.Value) (before, after *hujson.Extra) {
		return &v.BeforeExtra, &v.AfterExtra
	}}
}

func membersOf(o *hujson.Object) sequence[hujson.ObjectMember] {
	return sequence[hujson.ObjectMember]{&o.Members, &o.AfterExtra, func(m *hujson.ObjectMember) (before, after *hujson.Extra) {
		return &m.Name.BeforeExtra, &m.Value.AfterExtra
	}}
}

// before returns the extra before an element, or past the last, that before the closing bracket.
func (s sequence[E]) before(i int) *hujson.Extra {
	if i == len(*s.elements) {
		return s.closing
	}
	before, _ := s.extras(&(*s.elements)[i])
	return before
}

// after returns the extra between an element and its comma.
func (s sequence[E]) after(i int) *hujson.Extra {
	_, after := s.extras(&(*s.elements)[i])
	return after
}

func (s sequence[E]) hasTrailingComma() bool {
	return len(*s.elements) > 0 && *s.after(len(*s.elements) - 1) != nil
}

// spaceAt returns the space for a new element: like its neighbour's, or in an empty sequence
// one level deeper than a closing bracket that begins its line.
func (s sequence[E]) spaceAt(i int) hujson.Extra {
	indent := lastIndent(*s.before(max(i-1, 0)))
	switch isEmpty := len(*s.elements) == 0; {
	case isEmpty && indent != nil:
		return append(indent, "  "...)
	case !isEmpty && indent == nil:
		return hujson.Extra(" ")
	}
	return indent
}

// restOfLine matches the comments that end a line.
var restOfLine = regexp.MustCompile(`^(?:[ \t]*(?://.*|/\*(?s:.*?)\*/))*`)

// insert adds an element at an index. It is laid out like its neighbour, unless it has space
// of its own. Comments stay with the element that they follow.
func (s sequence[E]) insert(i int, element E) {
	before, after := s.extras(&element)
	space, next := *before, s.before(i)
	if space == nil {
		space = s.spaceAt(i)
	}
	var comments hujson.Extra
	switch {
	case i == len(*s.elements):
		comments = trimSpace(*next)
		if s.hasTrailingComma() {
			*after = hujson.Extra{}
		}
	case i == 0:
		space, *next = *next, space
	case bytes.HasPrefix(space, []byte("\n")):
		comments = restOfLine.Find(*next)
	}
	*before, *next = appendAfterComments(slices.Clone(comments), space), (*next)[len(comments):]
	*s.elements = slices.Insert(*s.elements, i, element)
}

// removeFunc takes out the elements that gone selects, in one pass. Their comments stay, and
// a line on which nothing is left goes too.
func (s sequence[E]) removeFunc(gone func(i int) bool) {
	trailingComma, kept := s.hasTrailingComma(), (*s.elements)[:0]
	for i, element := range *s.elements {
		if !gone(i) {
			kept = append(kept, element)
			continue
		}
		before, next := *s.before(i), s.before(i+1)
		if after := *s.after(i); !after.IsStandard() {
			*next = slices.Concat(after, *next)
		}
		rest := bytes.TrimLeft(*next, " \t")
		if bytes.HasPrefix(rest, []byte("\n")) || len(rest) == 0 && next == s.closing {
			*next = appendAfterComments(trimSpace(before), *next)
		} else {
			*next = append(before, rest...)
		}
	}
	*s.elements = kept
	if len(kept) == 0 {
		return
	}
	if last := s.after(len(kept) - 1); !trailingComma {
		*s.closing, *last = slices.Concat(*last, *s.closing), nil
	} else if *last == nil {
		*last = hujson.Extra{}
	}
}

// trimSpace returns an extra up to the end of its last comment.
func trimSpace(extra hujson.Extra) hujson.Extra { return bytes.TrimRight(extra, " \t\n") }

// lastIndent returns the last line end in an extra with the blanks after it, or nil.
func lastIndent(extra hujson.Extra) hujson.Extra {
	at := bytes.LastIndexByte(extra, '\n')
	if at < 0 {
		return nil
	}
	return slices.Clone(extra[at : len(extra)-len(bytes.TrimLeft(extra[at:], "\n \t"))])
}

// appendAfterComments appends space to some comments, and ends their line first if need be.
func appendAfterComments(comments, space hujson.Extra) hujson.Extra {
	if len(comments) > 0 && !bytes.HasPrefix(space, []byte("\n")) {
		comments = append(comments, '\n')
	}
	return append(comments, space...)
}
