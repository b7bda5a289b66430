package language

import (
	"cmp"
	"path/filepath"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// A standIn is text that parses, to be checked in the place of a broken file. It has the
// definitions of that file that parse as they read now, and the others as they last parsed.
// One that never did is mended if that is easy, and else left out.
type standIn struct {
	// file is the broken file, and problems say what is wrong with it.
	file     *diag.File
	problems diag.List
	text     string
	// pieces are the stretches that the two texts share, in order.
	pieces []piece
	// lost is the broken text for which nothing stands in. Names in it will be missed.
	lost string
}

// A piece is a stretch at one offset of a stand-in, and at another of the broken file.
type piece struct{ inStandIn, inFile, length int }

// newStandIn takes the problems of a broken file, and its last sound version or nil.
func newStandIn(problems diag.List, sound *jsontree.Node) *standIn {
	s := &standIn{file: problems[0].File, problems: problems}
	parts, isList := jsontree.Salvage(s.file)
	if isList && filepath.Base(s.file.Path) != manifestName {
		s.composeList(parts, sound)
		return s
	}
	whole := diag.Span{File: s.file, Length: len(s.file.Text)}
	if sound != nil {
		s.text = sound.File.Text
		s.share(0, s.text, whole)
	} else {
		s.text = cmp.Or(mended(s.file.Text), "[]")
		s.lost = s.share(0, s.text, whole)
	}
	return s
}

func (s *standIn) composeList(parts []jsontree.Part, sound *jsontree.Node) {
	earlier := earlierItems(parts, sound)
	var b, lost strings.Builder
	b.Grow(len(s.file.Text))
	b.WriteByte('[')
	end := 0
	for i, part := range parts {
		// Messages name lines, so each part stays on its own as far as it can.
		b.WriteString(strings.Repeat("\n", strings.Count(s.file.Text[end:part.Offset], "\n")))
		end = part.Offset + part.Length
		text := s.file.Text[part.Offset:end]
		switch {
		case part.Item != nil:
			s.pieces = append(s.pieces, piece{b.Len(), part.Offset, part.Length})
		case len(earlier[i]) > 0:
			text = strings.Join(earlier[i], ",")
			s.share(b.Len(), text, part.Span)
		default:
			text = mended(text)
			lost.WriteString(s.share(b.Len(), text, part.Span) + "\n")
		}
		if text != "" {
			b.WriteString(text)
			b.WriteByte(',')
		}
	}
	s.text, s.lost = b.String()+"]", lost.String()
}

// earlierItems returns, for each broken part, the items of the sound version that it may be:
// those that no sound part is, and that came after the same item.
func earlierItems(parts []jsontree.Part, sound *jsontree.Node) map[int][]string {
	items := map[int][]string{}
	if sound == nil {
		return items
	}
	indexes := make(map[[2]string]int, len(parts))
	var broken []int
	for i, part := range parts {
		if part.Item == nil {
			broken = append(broken, i)
		} else {
			indexes[identity(part.Item)] = i
		}
	}
	previous := -1
	for _, item := range sound.Items {
		if i, isSound := indexes[identity(item)]; isSound {
			previous = i
		} else if _, isBroken := slices.BinarySearch(broken, previous+1); isBroken {
			items[previous+1] = append(items[previous+1], item.Source())
		}
	}
	return items
}

// identity tells a definition from others through most edits.
func identity(item *jsontree.Node) (keyAndValue [2]string) {
	for _, key := range []string{"patch", "id", "name"} {
		if n := item.Get(key); n != nil {
			return [2]string{key, n.Source()}
		}
	}
	if len(item.Members) == 0 {
		return keyAndValue
	}
	return [2]string{item.Members[0].Key.Text, item.Members[0].Value.Source()}
}

// mended returns an object with one common slip put right, or "".
func mended(text string) string {
	var problems diag.List
	parses := func(text string) bool {
		n := jsontree.Parse(&diag.File{Text: text}, &problems)
		return n != nil && n.Kind == jsontree.Object
	}
	if parses(text) || len(problems) == 0 {
		return ""
	}
	at := problems[0].Offset
	before := text[:strings.LastIndexByte(text[:at], '\n')+1]
	_, after, _ := strings.Cut(text[at:], "\n")
	for _, attempt := range []string{text[:at] + "," + text[at:], text + "\n}", text[:at] + text[min(at+1, len(text)):], before + "\n" + after, text[:at]} {
		if parses(attempt) {
			return attempt
		}
	}
	return ""
}

// share records what text, at an offset of the stand-in, has in common with the stretch that it
// stands in for. It returns the rest of that stretch.
func (s *standIn) share(offset int, text string, stretch diag.Span) (rest string) {
	broken := stretch.File.Text[stretch.Offset:][:stretch.Length]
	head, tail := commonEnds(text, broken)
	s.pieces = append(s.pieces, piece{offset, stretch.Offset, head}, piece{offset + len(text) - tail, stretch.Offset + stretch.Length - tail, tail})
	return broken[head : len(broken)-tail]
}

// commonEnds returns how many bytes of whole characters two texts share at the start and the end.
func commonEnds(a, b string) (head, tail int) {
	for head < min(len(a), len(b)) && a[head] == b[head] {
		head++
	}
	for head > 0 && head < len(a) && !utf8.RuneStart(a[head]) {
		head--
	}
	for tail < min(len(a), len(b))-head && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	for tail > 0 && !utf8.RuneStart(a[len(a)-tail]) {
		tail--
	}
	return head, tail
}

// place returns where a span of the stand-in is in the broken file, if all of it is there.
func (s *standIn) place(span diag.Span) (diag.Span, bool) {
	i := sort.Search(len(s.pieces), func(i int) bool { return s.pieces[i].inStandIn > span.Offset }) - 1
	if i < 0 || span.Offset+span.Length > s.pieces[i].inStandIn+s.pieces[i].length {
		return span, false
	}
	return diag.Span{File: s.file, Offset: span.Offset - s.pieces[i].inStandIn + s.pieces[i].inFile, Length: span.Length}, true
}

// placed returns a copy of a node of the stand-in, with only the values that the broken file has
// too, at their places there. It returns nil if there are none.
func (s *standIn) placed(n *jsontree.Node) *jsontree.Node {
	moved := &jsontree.Node{Kind: n.Kind, Text: n.Text}
	include := func(span diag.Span) {
		if moved.File == nil {
			moved.Span = span
		}
		moved.Length = span.Offset + span.Length - moved.Offset
	}
	includeOwn := func(offset, length int) {
		// What was typed just before a value may begin like it, so its end tells where it is.
		first, hasFirst := s.place(diag.Span{File: n.File, Offset: offset, Length: 1})
		last, hasLast := s.place(diag.Span{File: n.File, Offset: offset + length - 1, Length: 1})
		start := last.Offset + 1 - length
		if hasFirst && hasLast && start >= first.Offset && strings.HasPrefix(s.file.Text[start:], n.File.Text[offset:][:length]) {
			include(diag.Span{File: s.file, Offset: start, Length: length})
		}
	}
	if n.Kind == jsontree.Array || n.Kind == jsontree.Object {
		includeOwn(n.Offset, 1)
		for _, item := range n.Items {
			if there := s.placed(item); there != nil {
				moved.Items = append(moved.Items, there)
				include(there.Span)
			}
		}
		for _, m := range n.Members {
			if key, value := s.placed(m.Key), s.placed(m.Value); key != nil && value != nil {
				moved.Members = append(moved.Members, jsontree.Member{Key: key, Value: value})
				include(key.Span)
				include(value.Span)
			}
		}
		includeOwn(n.Offset+n.Length-1, 1)
	} else {
		includeOwn(n.Offset, n.Length)
	}
	if moved.File == nil {
		return nil
	}
	return moved
}
