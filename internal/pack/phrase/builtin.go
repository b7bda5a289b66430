package phrase

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
)

// builtin has the sorts that no phrase is needed for.
var builtin = map[string]func(p *parser, at int) []*match{
	"digits": (*parser).digits, "mana": (*parser).mana, "keyword": (*parser).keyword, "type": (*parser).cardType,
}

// maxNumber is the most that a cost may hold, so that any number fits in one.
const maxNumber = 1_000_000

func (p *parser) digits(at int) []*match {
	n, err := strconv.Atoi(p.words[at].key)
	if err != nil || n > maxNumber {
		return nil
	}
	text := plain(strconv.Itoa(n))
	return []*match{{start: at, end: at + 1, literal: &literal{text: text, code: text}}}
}

// maxSymbols keeps a run of symbols, each of which may have several ways to be
// paid, within the limits of a cost.
const maxSymbols = 20

// mana matches a whole run of resources' symbols, such as {2}{W}{W/U}.
func (p *parser) mana(at int) []*match {
	end := at
	for end < len(p.words) && p.words[end].key[0] == '{' && p.names.Payable(p.words[end].key) {
		end++
	}
	if end == at || end-at > maxSymbols {
		return nil
	}
	text := plain(unicode15.ToUpper(p.spell(at, end)))
	return []*match{{start: at, end: end, literal: &literal{text: text, code: text}}}
}

const maxKeywordWords = 6

func (p *parser) keyword(at int) (found []*match) {
	id := ""
	for end := at + 1; end <= min(at+maxKeywordWords, len(p.words)); end++ {
		id += p.gap(at, end-1) + p.words[end-1].key
		if k, ok := p.names.Keywords[id]; ok {
			found = append(found, &match{start: at, end: end, literal: &literal{text: Text{{Text: k.At.Text, From: k.At}}, code: Text{{Text: k.Go, From: k.At}}}})
		}
	}
	return found
}

// plurals has English endings, each with that of its singular.
var plurals = [][2]string{{"", ""}, {"s", ""}, {"es", ""}, {"ies", "y"}, {"ves", "f"}, {"i", "us"}}

// followsAWord reports whether a word stands in the middle of a sentence somewhere in a text.
func followsAWord(text []*node, word string) bool {
	for _, line := range text {
		parts := strings.Split(line.Text, " "+word)
		for _, before := range parts[:len(parts)-1] {
			if last, _ := utf8.DecodeLastRuneInString(before); unicode15.IsLetter(last) {
				return true
			}
		}
	}
	return false
}

// cardType matches a type that is written with a capital, or its plural. Within a
// sentence the capital is enough, since text may name a type that no card has yet.
func (p *parser) cardType(at int) []*match {
	written := p.spell(at, at+1)
	if initial, _ := utf8.DecodeRuneInString(written); !unicode15.IsUpper(initial) || p.inOwnName(at) || p.isShortName(at) && written != p.name {
		return nil
	}
	id := ""
	for _, plural := range plurals {
		if stem, ok := strings.CutSuffix(p.words[at].key, plural[0]); ok && id == "" {
			id = p.names.Types[stem+plural[1]]
		}
	}
	if id == "" {
		// A word in capitals throughout tells nothing.
		first := at == 0 || strings.Contains(`.:—•"`, p.words[at-1].key)
		if first && !followsAWord(p.text, written) || written == p.name || written == unicode15.ToUpper(written) {
			return nil
		}
		id = written
		if !strings.HasSuffix(id, "us") && !strings.HasSuffix(id, "ss") {
			id = strings.TrimSuffix(id, "s")
		}
		if _, taken := p.names.Keywords[fold.Name(id)]; taken {
			return nil
		}
	}
	return []*match{{start: at, end: at + 1, literal: &literal{text: plain(id), code: plain(p.names.TypeName(id)), cardType: id}}}
}
