package studio

import (
	"context"
	"errors"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/pack/schema"
	"github.com/cantrip-cards/cantrip/internal/query/complete"
)

// A completeRequest has a body's signature, and its text on each side of the caret.
type completeRequest struct {
	Pack   string `json:"pack"`
	Params string `json:"params"`
	Result string `json:"result"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// completions each take the place of the Prefix before the caret and the Suffix after it.
type completions struct {
	Prefix string          `json:"prefix"`
	Suffix string          `json:"suffix"`
	Items  []complete.Item `json:"items"`
}

func (s *Server) complete(_ context.Context, r completeRequest) (completions, error) {
	linked := s.current().linked
	if linked.Symbols.PackNamed(r.Pack) == nil {
		return completions{}, errors.New("there is no pack " + r.Pack)
	}
	signature := &body.Signature{Params: r.Params, Result: r.Result, Query: r.Result != ""}
	offer := s.completer.InBody(linked, r.Pack, signature, r.Before+r.After, len(r.Before))
	if len(offer.Items) == 0 {
		return completions{Items: []complete.Item{}}, nil
	}
	return completions{r.Before[offer.From:], r.After[:offer.To-len(r.Before)], offer.Items}, nil
}

// A newKey is one that an object may be given, with the JSON that its value starts as.
type newKey struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Value       string `json:"value"`
}

func newKeys(shape schema.Shape, object *jsontree.Node) (keys []newKey) {
	known, _ := shape.Keys(object)
	for _, k := range known {
		if object.Get(k.Name) != nil {
			continue
		}
		key, member := newKey{k.Name, k.Description, `""`}, shape.Member(object, k.Name)
		if _, kind := member.Language(); kind.Signature().Result == "bool" {
			key.Value = `"true"`
		} else if member.TakesFlag() {
			key.Value = "true"
		}
		keys = append(keys, key)
	}
	return keys
}

// mostChoices keeps a large pack's cards out of a draft's report.
const mostChoices = 300

// choicesOf returns the words and the ids that a string may be, unless there are very many.
func choicesOf(shape schema.Shape) []string {
	choices := shape.Words()
	shape.EachID(func(id schema.ID) {
		if len(choices) <= mostChoices {
			choices = append(choices, id.Text)
		}
	})
	if len(choices) > mostChoices {
		return shape.Words()
	}
	return choices
}
