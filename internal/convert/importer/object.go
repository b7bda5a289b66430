package importer

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
)

// A ref tells a definition from all others in its pack, such as "card goblin".
type ref string

func refOf(kind, id string) ref { return ref(kind + " " + fold.Name(id)) }
func cardRef(id string) ref     { return refOf("card", id) }

func (r ref) is(kind string) bool { return strings.HasPrefix(string(r), kind+" ") }
func (r ref) isCard() bool        { return r.is("card") }

// An object is JSON that can be changed without harm to its comments and layout.
type object struct{ *hujson.Object }

// ref is empty for what no import writes.
func (o object) ref() ref {
	if patch := o.get("patch"); patch != nil {
		if target, ok := patch.Value.(*hujson.Object); ok && (object{target}).text("rules") != "" {
			return refOf("patch", (object{target}).text("rules"))
		}
		return ""
	}
	for _, key := range []string{"id", "name", "group"} {
		if id := o.text(key); id != "" {
			return cardRef(id)
		}
	}
	for _, kind := range []string{"deck", "keyword"} {
		if id := o.text(kind); id != "" {
			return refOf(kind, id)
		}
	}
	return ""
}

func keyOf(m *hujson.ObjectMember) string { return unquote(m.Name.Value.(hujson.Literal)) }

func unquote(l hujson.Literal) string {
	if !bytes.ContainsRune(l, '\\') {
		return string(l[1 : len(l)-1])
	}
	return l.String()
}

func (o object) find(key string) int {
	return slices.IndexFunc(o.Members, func(m hujson.ObjectMember) bool { return keyOf(&m) == key })
}

func (o object) get(key string) *hujson.Value {
	if i := o.find(key); i >= 0 {
		return &o.Members[i].Value
	}
	return nil
}

func (o object) text(key string) string {
	if v := o.get(key); v != nil && v.Value.Kind() == '"' {
		return unquote(v.Value.(hujson.Literal))
	}
	return ""
}

// holder returns the object that has a card's key: the card, or its "stats".
func (o object) holder(key string) object {
	if stats := o.get("stats"); stats != nil && o.get(key) == nil && !slices.Contains(unyielding, key) {
		if inner, ok := stats.Value.(*hujson.Object); ok && (object{inner}).get(key) != nil {
			return object{inner}
		}
	}
	return o
}

// within returns the object under a key, which it adds if need be.
func (o object) within(key string) object {
	if v := o.get(key); v == nil || v.Value.Kind() != '{' {
		o.set(key, "{\n  }")
	}
	return object{o.get(key).Value.(*hujson.Object)}
}

func (o object) set(key, value string) {
	if v := o.get(key); v != nil {
		v.Value = parse(value).Value
		return
	}
	// A new member is laid out like the last, or else within the closing brace.
	before := takeComment(&o.AfterExtra)
	space := hujson.Extra(" ")
	if last := len(o.Members) - 1; last >= 0 {
		if extra := o.Members[last].Name.BeforeExtra; bytes.ContainsRune(extra, '\n') {
			space = indentOf(extra)
		}
	} else if space = nil; bytes.ContainsRune(o.AfterExtra, '\n') {
		space = append(indentOf(o.AfterExtra), "  "...)
	}
	o.Members = append(o.Members, hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: afterComments(before, space), Value: hujson.Literal(quote(key))},
		Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: parse(value).Value},
	})
}

func (o object) unset(key string) {
	i := o.find(key)
	if i < 0 {
		return
	}
	comments := bytes.TrimRight(o.Members[i].Name.BeforeExtra, " \t\n")
	o.Members = slices.Delete(o.Members, i, i+1)
	if i < len(o.Members) {
		o.Members[i].Name.BeforeExtra = afterComments(comments, o.Members[i].Name.BeforeExtra)
	} else {
		o.AfterExtra = afterComments(comments, o.AfterExtra)
	}
}

// indentOf returns the last line end in some space, and the blanks after it.
func indentOf(extra hujson.Extra) hujson.Extra {
	line := extra[bytes.LastIndexByte(extra, '\n'):]
	return slices.Clone(line[:len(line)-len(bytes.TrimLeft(line, "\n \t"))])
}

// takeComment takes the comments from before a closing bracket, so that they stay
// with the item that they follow.
func takeComment(extra *hujson.Extra) hujson.Extra {
	n := len(bytes.TrimRight(*extra, " \t\n"))
	comment := slices.Clone((*extra)[:n])
	*extra = (*extra)[n:]
	return comment
}

// afterComments puts comments before some space, and ends their line.
func afterComments(comments, space hujson.Extra) hujson.Extra {
	if len(comments) > 0 && !bytes.HasPrefix(space, []byte("\n")) {
		return slices.Concat(comments, hujson.Extra("\n"), space)
	}
	return slices.Concat(comments, space)
}

// parse reads JSON that is known to be sound.
func parse(text string) hujson.Value {
	if strings.IndexAny(text, `"-0123456789`) == 0 && !strings.HasSuffix(text, "\n") {
		return hujson.Value{Value: hujson.Literal(text)}
	}
	v, err := hujson.Parse([]byte(text))
	if err != nil {
		panic(err)
	}
	return v
}

func quote(text string) string {
	var b strings.Builder
	e := json.NewEncoder(&b)
	e.SetEscapeHTML(false)
	_ = e.Encode(text)
	return strings.TrimSuffix(b.String(), "\n")
}

func quoteAll(texts []string) (quoted []string) {
	for _, text := range texts {
		quoted = append(quoted, quote(text))
	}
	return quoted
}

// listOf returns a short list on one line.
func listOf(texts []string) string { return "[" + strings.Join(quoteAll(texts), ", ") + "]" }

// block lays out the items of a definition's value, one on each line.
func block(open string, items []string, close string) string {
	return open + "\n      " + strings.Join(items, ",\n      ") + "\n    " + close
}

// linesOf returns a text or a body: a string, or a list of its lines.
func linesOf(text string) string {
	if lines := strings.Split(text, "\n"); len(lines) > 1 {
		return block("[", quoteAll(lines), "]")
	}
	return quote(text)
}

// meaning returns a value in a form that its layout makes no difference to.
func meaning(v hujson.Value) string {
	if l, ok := v.Value.(hujson.Literal); ok && l.Kind() == '"' {
		return `"` + unquote(l)
	}
	v = hujson.Value{Value: v.Value}.Clone()
	v.Standardize()
	var lines []string
	if json.Unmarshal(v.Pack(), &lines) == nil && lines != nil {
		return `"` + strings.Join(lines, "\n")
	}
	var tree any
	if json.Unmarshal(v.Pack(), &tree) != nil || v.Value.Kind() == '0' && len(v.Pack()) > 15 {
		return string(v.Pack())
	}
	sorted, _ := json.Marshal(tree)
	return string(sorted)
}

// id returns a definition's id as it is written.
func (o object) id() string {
	return cmp.Or(o.text("id"), o.text("name"), o.text("group"), o.text("deck"), o.text("keyword"))
}

func trimPack(id, pack string) string { return strings.TrimPrefix(id, pack+":") }
