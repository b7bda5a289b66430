package search

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/query/fields"
)

// number reads a number in digits, which may have a decimal comma.
func number(text string) (float64, bool) {
	if len(text) > 40 || strings.ContainsFunc(text, unicode.IsLetter) {
		return 0, false
	}
	f, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return f, err == nil
}

var starred = regexp.MustCompile(`^\s*(?:(\d+)\s*[+-]\s*)?\*\s*(?:([+-])\s*(\d+))?\s*$`)

// printedNumber reads a number as cards print it, where a star counts as zero.
func printedNumber(text string) (float64, bool) {
	if !strings.Contains(text, "*") {
		return number(text)
	}
	m := starred.FindStringSubmatch(text)
	if m == nil {
		return 0, false
	}
	before, _ := number(m[1])
	after, _ := number(m[2] + m[3])
	return before + after, true
}

// where tests the rows that have a value in the field.
func (f *field) where(holds func(*cell) bool) predicate {
	cells := f.cells()
	return func(i int) bool { return cells[i].present && holds(&cells[i]) }
}

// matching is [field.where] for a term that takes only :, = and !=. It negates the result for !=.
func (c *compiler) matching(f *field, t term, holds func(*cell) bool) predicate {
	if t.op.orders() {
		return c.fail(t.field, "write :, = or !=", "%s has no order, so %s cannot be asked", t.field.text, t.op)
	}
	return f.where(func(x *cell) bool { return holds(x) != (t.op == unequal) })
}

// otherField returns the number that a term's value names, as in pow>tou.
func (c *compiler) otherField(t term) *field {
	if f := c.field(t.value.text); f != nil && (f.numeric() || f.Stat != nil && f.Kind == fields.Text && t.op.orders()) {
		return f
	}
	return nil
}

func (c *compiler) numbers(f *field, t term) predicate {
	want := fold.Name(t.value.text)
	if n, ok := number(want); ok {
		return f.where(func(x *cell) bool { return x.numeric && t.op.holds(cmp.Compare(x.number, n)) })
	}
	if other := c.otherField(t); other != nil {
		ours, theirs := f.cells(), other.cells()
		return func(i int) bool {
			return ours[i].numeric && theirs[i].numeric && t.op.holds(cmp.Compare(ours[i].number, theirs[i].number))
		}
	}
	switch remainder := slices.Index([]string{"even", "odd"}, want); {
	case remainder >= 0:
		return c.matching(f, t, func(x *cell) bool { return x.numeric && math.Abs(math.Mod(x.number, 2)) == float64(remainder) })
	case strings.Contains(want, "*"):
		return c.matching(f, t, func(x *cell) bool { return x.folded == want || t.op == has && strings.Contains(x.folded, want) })
	}
	return c.fail(t.value, suggest.Question(t.value.text, c.fieldNames()), "%s is a number, but %q is no number and no field that is one", t.field.text, t.value.text)
}

var truths = map[string]bool{"true": true, "yes": true, "1": true, "false": false, "no": false, "0": false}

func (c *compiler) boolean(f *field, t term) predicate {
	want, ok := truths[fold.Name(t.value.text)]
	if !ok {
		return c.fail(t.value, "", "%s is true or false, not %q", t.field.text, t.value.text)
	}
	return c.matching(f, t, func(x *cell) bool { return (x.folded == "true") == want })
}

// rarities are in their usual order.
var rarities = []string{"", "basic land", "free", "common", "uncommon", "rare", "special", "epic", "mythic", "mythic rare", "legendary", "bonus"}

// choices returns the values of an enum in their order, and otherwise nil. A rarity
// that is text, as after an import, is an enum too if it has only the usual ones.
func (f *field) choices() []string {
	switch {
	case f.is(kernel.EnumStat):
		return f.Stat.Choices
	case !f.is(kernel.TextStat) || fieldName(f.Key) != "rarity":
		return nil
	case slices.ContainsFunc(f.cells(), func(x cell) bool { return !slices.Contains(rarities, x.folded) }):
		return nil
	}
	return slices.DeleteFunc(slices.Clone(rarities[1:]), func(r string) bool {
		return !slices.ContainsFunc(f.cells(), func(x cell) bool { return x.folded == r })
	})
}

func ranksOf(choices []string) map[string]int {
	ranks := map[string]int{}
	for i, choice := range choices {
		ranks[fold.Name(choice)] = i
	}
	return ranks
}

// enum matches the values that equal the text, or else those that begin with it, or else those that
// contain it. Values are ordered as they are declared.
func (c *compiler) enum(f *field, t term) predicate {
	want, choices := fold.Name(t.value.text), f.choices()
	ranks, meant := ranksOf(choices), map[string]bool{}
	for _, fits := range []func(choice, want string) bool{strings.EqualFold, strings.HasPrefix, strings.Contains} {
		if len(meant) > 0 {
			break
		}
		for choice := range ranks {
			if fits(choice, want) {
				meant[choice] = true
			}
		}
	}
	if !t.op.orders() {
		if len(meant) == 0 {
			c.warn(t.value, choices, "%q is no value of %s", t.value.text, f.Key)
		}
		return c.matching(f, t, func(x *cell) bool { return meant[x.folded] })
	}
	for choice := range meant {
		if len(meant) == 1 {
			return f.where(func(x *cell) bool { return t.op.holds(cmp.Compare(ranks[x.folded], ranks[choice])) })
		}
	}
	return c.fail(t.value, "its values are "+strings.Join(choices, ", "), "%q is not one value of %s", t.value.text, f.Key)
}

func typeWords(line string) []string {
	return strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '\'' })
}

func (ix *Index) allTypes() map[string]bool {
	types := map[string]bool{}
	for _, x := range ix.field("type").cells() {
		for _, w := range typeWords(x.folded) {
			types[w] = true
		}
	}
	return types
}

// typeLine matches a word inside a longer one only if it is not itself a type: t:orc does not find
// a Sorcery.
func (c *compiler) typeLine(f *field, t term) predicate {
	words, types := typeWords(fold.Name(t.value.text)), c.types()
	known := slices.Collect(maps.Keys(types))
	for _, w := range words {
		if !slices.ContainsFunc(known, func(k string) bool { return strings.Contains(k, w) }) {
			c.warn(t.value, known, "no card has the type %q", w)
		}
	}
	return c.matching(f, t, func(x *cell) bool {
		return !slices.ContainsFunc(words, func(w string) bool {
			return !strings.Contains(x.folded, w) || types[w] && !slices.Contains(typeWords(x.folded), w)
		})
	})
}

func hasLine(lines, line string) bool {
	for l := range strings.SplitSeq(lines, "\n") {
		if l == line {
			return true
		}
	}
	return false
}

// keyword, like typeLine, matches inside a longer keyword only if the text is not itself a keyword.
func (c *compiler) keyword(f *field, t term) predicate {
	want, whole, part := fold.Name(strings.ReplaceAll(t.value.text, "_", " ")), "", false
	var known []string
	for _, tag := range c.linked.Rules.Tags {
		if id := fold.Name(tag.ID); tag.Keyword && tag.Pack != "" {
			known, part = append(known, tag.ID), part || strings.Contains(id, want)
			if fieldName(id) == fieldName(want) {
				whole = id
			}
		}
	}
	if t.op.orders() {
		return c.matching(f, t, nil)
	}
	if whole == "" && !part && known != nil {
		c.warn(t.value, known, "there is no keyword %q", t.value.text)
	}
	cells, texts, text := f.cells(), c.field("text").cells(), c.field("text")
	return func(i int) bool {
		x := &cells[i]
		found := x.present && (hasLine(x.folded, whole) || whole == "" && strings.Contains(x.folded, want))
		if !x.present && texts[i].present && strings.Contains(texts[i].folded, want) {
			found = listsKeyword(text.Of(c.rows[i].Card).String(), want)
		}
		return found != (t.op == unequal)
	}
}

var reminder = regexp.MustCompile(`\([^()]*\)`)

// listsKeyword looks for a keyword in rules text that nothing has read: on a line
// that is a list, and no sentence.
func listsKeyword(text, keyword string) bool {
	for line := range strings.Lines(reminder.ReplaceAllString(text, "")) {
		line = fold.Name(line)
		if strings.HasSuffix(line, ".") || strings.HasSuffix(line, `"`) {
			continue
		}
		for item := range strings.SplitSeq(strings.ReplaceAll(line, ";", ","), ",") {
			if strings.HasPrefix(strings.TrimSpace(item)+" ", keyword+" ") {
				return true
			}
		}
	}
	return false
}

func (c *compiler) text(f *field, t term) predicate {
	want, cells := fold.Name(t.value.text), f.cells()
	_, isNumber := number(want)
	switch {
	case t.op.orders() && (isNumber || c.otherField(t) != nil):
		return c.numbers(f, t)
	case t.op.orders():
		return f.where(func(x *cell) bool { return t.op.holds(cmp.Compare(x.folded, want)) })
	case t.op != has:
		return c.matching(f, t, func(x *cell) bool { return hasLine(x.folded, want) })
	}
	// A stat's whole value is not looked for inside words: set:m1 is not m10.
	if words := typeWords(want); len(words) == 1 && f.Stat != nil && f.Key != "text" && slices.ContainsFunc(cells, func(x cell) bool { return x.folded == want }) {
		return f.where(func(x *cell) bool {
			return strings.Contains(x.folded, want) && slices.Contains(typeWords(x.folded), words[0])
		})
	}
	named := strings.Contains(want, "~")
	return func(i int) bool {
		text := cells[i].folded
		return cells[i].present && (strings.Contains(text, want) || named && strings.Contains(text, strings.ReplaceAll(want, "~", c.rows[i].folded)))
	}
}

// regex matches a regular expression against the text as it is written, line by line and in any
// letter case.
func (c *compiler) regex(f *field, t term) predicate {
	re, err := regexp.Compile(t.value.text)
	if err == nil {
		re, err = regexp.Compile("(?im)" + t.value.text)
	}
	if bad := (*syntax.Error)(nil); errors.As(err, &bad) {
		return c.fail(t.value, "", "bad regular expression: %s: %s", bad.Code, bad.Expr)
	}
	if t.op.orders() {
		return c.fail(t.value, "write :, = or !=", "a regular expression has no order")
	}
	cells, named := f.cells(), strings.Contains(t.value.text, "~")
	return func(i int) bool {
		if !cells[i].present {
			return false
		}
		text := cells[i].folded
		if r := &c.rows[i]; r.Def != nil && slices.Contains(c.Table.Columns, f.Column) {
			text = f.Of(r.Card).String()
			if named {
				text = strings.ReplaceAll(text, r.name(), "~")
			}
		}
		return re.MatchString(text) != (t.op == unequal)
	}
}
