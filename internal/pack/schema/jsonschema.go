package schema

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/pack/abi"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
)

// draft is the value of $schema.
const draft = "http://json-schema.org/draft-07/schema#"

// A jsonSchema says what a value may be. The zero value accepts any.
type jsonSchema struct {
	Draft       string `json:"$schema,omitempty"`
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	// AllowComments and AllowTrailingCommas are for VS Code.
	AllowComments       bool `json:"allowComments,omitempty"`
	AllowTrailingCommas bool `json:"allowTrailingCommas,omitempty"`

	Ref      string      `json:"$ref,omitempty"`
	Type     string      `json:"type,omitempty"`
	Enum     []string    `json:"enum,omitempty"`
	Examples []string    `json:"examples,omitempty"`
	Pattern  string      `json:"pattern,omitempty"`
	Minimum  *int        `json:"minimum,omitempty"`
	Maximum  *int        `json:"maximum,omitempty"`
	Items    *jsonSchema `json:"items,omitempty"`

	Required   []string               `json:"required,omitempty"`
	Properties properties             `json:"properties,omitempty"`
	Patterns   map[string]*jsonSchema `json:"patternProperties,omitempty"`
	Others     *jsonSchema            `json:"additionalProperties,omitempty"`

	AnyOf []*jsonSchema `json:"anyOf,omitempty"`
	AllOf []*jsonSchema `json:"allOf,omitempty"`
	If    *jsonSchema   `json:"if,omitempty"`
	Then  *jsonSchema   `json:"then,omitempty"`
	Else  *jsonSchema   `json:"else,omitempty"`

	Definitions map[string]*jsonSchema `json:"definitions,omitempty"`

	never bool
	hints
}

// hints are what an [Outline] knows beyond what JSON Schema can say.
type hints struct {
	// language is what a string is written in, and body its kind if that is Go.
	language Language
	body     abi.BodyKind
	// ids has the ids that a string may be, and kind is set if they are those of one kind.
	ids  []idSource
	kind *merge.Kind
	// names is what the keys of a map may be.
	names *jsonSchema
	// applies picks one of several forms that all accept an object.
	applies func(*jsontree.Node) bool
	// assumed is what an object is taken for until it has its required keys.
	assumed *jsonSchema
	// unoffered marks a key that is accepted, but offered only where it is required.
	unoffered bool
}

// with returns s with hints.
func (s *jsonSchema) with(h hints) *jsonSchema {
	hinted := *s
	hinted.hints = h
	return &hinted
}

// properties are the properties of an object.
type properties map[string]*jsonSchema

// MarshalJSON writes the schema that accepts nothing as false.
func (s *jsonSchema) MarshalJSON() ([]byte, error) {
	if s.never {
		return []byte("false"), nil
	}
	type fields jsonSchema
	return json.Marshal((*fields)(s))
}

// describe returns s with a description.
func (s *jsonSchema) describe(description string) *jsonSchema {
	described := *s
	if s.Ref != "" {
		described = jsonSchema{AllOf: []*jsonSchema{s}} // What stands beside $ref is ignored.
	}
	described.Description = description
	return &described
}

// require returns an object's schema with keys that it must have.
func (s *jsonSchema) require(keys ...string) *jsonSchema {
	extended := *s
	extended.Required = keys
	return &extended
}

// ofType accepts the values of a JSON type.
func ofType(kind string) *jsonSchema { return &jsonSchema{Type: kind} }

const refPrefix = "#/definitions/"

// ref accepts what a definition of the root does.
func ref(name string) *jsonSchema { return &jsonSchema{Ref: refPrefix + name} }

// integer accepts the whole numbers in a range.
func integer(least, most int) *jsonSchema {
	return &jsonSchema{Type: "integer", Minimum: &least, Maximum: &most}
}

// oneWordOf accepts the keys of a table.
func oneWordOf[T any](words map[string]T) *jsonSchema {
	return &jsonSchema{Type: "string", Enum: slices.Sorted(maps.Keys(words))}
}

// anyOf accepts what any of some schemas does. An anyOf among them is unpacked.
func anyOf(choices ...*jsonSchema) *jsonSchema {
	s := new(jsonSchema)
	for _, c := range choices {
		if c.AnyOf != nil {
			s.AnyOf = append(s.AnyOf, c.AnyOf...)
		} else {
			s.AnyOf = append(s.AnyOf, c)
		}
	}
	return s
}

// arrayOf accepts an array.
func arrayOf(item *jsonSchema) *jsonSchema { return &jsonSchema{Type: "array", Items: item} }

// oneOrMany accepts an array, or one item alone.
func oneOrMany(item *jsonSchema) *jsonSchema { return anyOf(item, arrayOf(item)) }

// mapOf accepts an object with any keys. Those for other tools may have any value.
func mapOf(value *jsonSchema) *jsonSchema {
	return &jsonSchema{Type: "object", Others: value, Patterns: map[string]*jsonSchema{`^(x-|\$schema$)`: {}}}
}

// mapBy is mapOf with keys that are meant to be what names accepts.
func mapBy(names, value *jsonSchema) *jsonSchema { return mapOf(value).with(hints{names: names}) }

// objectOf accepts an object with no keys but the given ones, and those for other tools.
func objectOf(keys properties) *jsonSchema {
	s := mapOf(&jsonSchema{never: true})
	s.Properties = keys
	return s
}

// ifHasKey accepts what then does for an object with one of some keys, and any other
// value by otherwise.
func ifHasKey(keys []string, then, otherwise *jsonSchema) *jsonSchema {
	test := ofType("object")
	for _, key := range keys {
		test.AnyOf = append(test.AnyOf, &jsonSchema{Required: []string{key}})
	}
	if keys == nil {
		return otherwise
	}
	return &jsonSchema{If: test, Then: then, Else: otherwise}
}
