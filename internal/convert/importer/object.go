package importer

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
)

// A defKey identifies a definition within its pack, such as "card goblin".
type defKey string

func keyOf(kind, id string) defKey { return defKey(kind + " " + fold.Name(id)) }
func cardKey(id string) defKey     { return keyOf("card", id) }

func (r defKey) is(kind string) bool { return strings.HasPrefix(string(r), kind+" ") }
func (r defKey) isCard() bool        { return r.is("card") }

// An object is a definition or the manifest, in the syntax tree that [jsonedit] edits.
type object struct{ *hujson.Object }

// defKey is empty for the kinds of definition that an import never writes.
func (o object) defKey() defKey {
	if patch := o.get("patch"); patch != nil {
		if target, ok := patch.Value.(*hujson.Object); ok && (object{target}).text("rules") != "" {
			return keyOf("patch", (object{target}).text("rules"))
		}
		return ""
	}
	for _, key := range []string{"id", "name", "group"} {
		if id := o.text(key); id != "" {
			return cardKey(id)
		}
	}
	for _, kind := range []string{"deck", "keyword"} {
		if id := o.text(kind); id != "" {
			return keyOf(kind, id)
		}
	}
	return ""
}

func (o object) get(key string) *hujson.Value { return jsonedit.Member(o.Object, key) }

func (o object) text(key string) string {
	if v := o.get(key); v != nil && v.Value.Kind() == '"' {
		return jsonedit.Unquote(v.Value.(hujson.Literal))
	}
	return ""
}

// holder returns the object that has a card's key: the card, or its "stats".
func (o object) holder(key string) object {
	if stats := o.get("stats"); stats != nil && o.get(key) == nil && !slices.Contains(reservedKeys, key) {
		if inner, ok := stats.Value.(*hujson.Object); ok && (object{inner}).get(key) != nil {
			return object{inner}
		}
	}
	return o
}

// childObject returns the object under a key, and adds an empty one if there is none.
func (o object) childObject(key string) object {
	if v := o.get(key); v == nil || v.Value.Kind() != '{' {
		o.set(key, "{\n  }")
	}
	return object{o.get(key).Value.(*hujson.Object)}
}

// set gives a key a value, which is JSON.
func (o object) set(key, value string) { jsonedit.SetMember(o.Object, key, mustParse(value).Value) }
func (o object) unset(key string)      { jsonedit.RemoveMember(o.Object, key) }

// mustParse parses JSON that is known to be valid.
func mustParse(text string) hujson.Value {
	if strings.IndexAny(text, `"-0123456789`) == 0 && !strings.HasSuffix(text, "\n") {
		return hujson.Value{Value: hujson.Literal(text)}
	}
	v, err := hujson.Parse([]byte(text))
	if err != nil {
		panic(err)
	}
	return v
}

// listOf returns a short list on one line.
func listOf(texts []string) string { return "[" + strings.Join(jsonedit.QuoteAll(texts), ", ") + "]" }

// block lays out the items of a definition's value, one on each line.
func block(open string, items []string, close string) string {
	return open + "\n      " + strings.Join(items, ",\n      ") + "\n    " + close
}

// linesOf returns a text or a body: a string, or a list of its lines.
func linesOf(text string) string {
	if lines := strings.Split(text, "\n"); len(lines) > 1 {
		return block("[", jsonedit.QuoteAll(lines), "]")
	}
	return jsonedit.Quote(text)
}

// canonical returns a value in a canonical form, which is the same however it is laid out. A string,
// or a list of lines, is its text with a quote in front.
func canonical(v hujson.Value) string {
	if l, ok := v.Value.(hujson.Literal); ok && l.Kind() == '"' {
		return `"` + jsonedit.Unquote(l)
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
