// Package schema has the parts of JSON Schema, draft 7, that describe a pack. That
// is the draft which editors support best.
package schema

import (
	"encoding/json"
	"maps"
	"slices"
)

// Draft is the value of $schema.
const Draft = "http://json-schema.org/draft-07/schema#"

// A Schema says what a value may be. The zero value takes any.
type Schema struct {
	Draft       string `json:"$schema,omitempty"`
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	// AllowComments and AllowTrailingCommas are for VS Code.
	AllowComments       bool `json:"allowComments,omitempty"`
	AllowTrailingCommas bool `json:"allowTrailingCommas,omitempty"`

	Ref      string   `json:"$ref,omitempty"`
	Type     string   `json:"type,omitempty"`
	Enum     []string `json:"enum,omitempty"`
	Examples []string `json:"examples,omitempty"`
	Pattern  string   `json:"pattern,omitempty"`
	Minimum  *int     `json:"minimum,omitempty"`
	Maximum  *int     `json:"maximum,omitempty"`
	Items    *Schema  `json:"items,omitempty"`

	Required   []string           `json:"required,omitempty"`
	Properties Keys               `json:"properties,omitempty"`
	Patterns   map[string]*Schema `json:"patternProperties,omitempty"`
	Others     *Schema            `json:"additionalProperties,omitempty"`

	AnyOf []*Schema `json:"anyOf,omitempty"`
	AllOf []*Schema `json:"allOf,omitempty"`
	If    *Schema   `json:"if,omitempty"`
	Then  *Schema   `json:"then,omitempty"`
	Else  *Schema   `json:"else,omitempty"`

	Definitions map[string]*Schema `json:"definitions,omitempty"`

	never bool
}

// Keys are the properties of an object.
type Keys map[string]*Schema

// MarshalJSON writes the schema that takes nothing as false.
func (s *Schema) MarshalJSON() ([]byte, error) {
	if s.never {
		return []byte("false"), nil
	}
	type fields Schema
	return json.Marshal((*fields)(s))
}

// Is returns s with a description.
func (s *Schema) Is(description string) *Schema {
	described := *s
	if s.Ref != "" {
		described = Schema{AllOf: []*Schema{s}} // What stands beside $ref is ignored.
	}
	described.Description = description
	return &described
}

// Needs returns an object's schema with keys that it must have.
func (s *Schema) Needs(keys ...string) *Schema {
	needy := *s
	needy.Required = keys
	return &needy
}

// Of takes the values of a JSON type.
func Of(kind string) *Schema { return &Schema{Type: kind} }

// Ref takes what a definition of the root does.
func Ref(name string) *Schema { return &Schema{Ref: "#/definitions/" + name} }

// Whole takes the whole numbers in a range.
func Whole(least, most int) *Schema { return &Schema{Type: "integer", Minimum: &least, Maximum: &most} }

// Word takes the keys of a table.
func Word[T any](words map[string]T) *Schema {
	return &Schema{Type: "string", Enum: slices.Sorted(maps.Keys(words))}
}

// Either takes what any of some schemas does. An Either among them is unpacked.
func Either(choices ...*Schema) *Schema {
	s := new(Schema)
	for _, c := range choices {
		if c.AnyOf != nil {
			s.AnyOf = append(s.AnyOf, c.AnyOf...)
		} else {
			s.AnyOf = append(s.AnyOf, c)
		}
	}
	return s
}

// List takes an array.
func List(item *Schema) *Schema { return &Schema{Type: "array", Items: item} }

// Many takes an array, or one item alone.
func Many(item *Schema) *Schema { return Either(item, List(item)) }

// Map takes an object with any keys. Those for other tools may have any value.
func Map(value *Schema) *Schema {
	return &Schema{Type: "object", Others: value, Patterns: map[string]*Schema{`^(x-|\$schema$)`: {}}}
}

// Object takes an object with no keys but the given ones, and those for other tools.
func Object(keys Keys) *Schema {
	s := Map(&Schema{never: true})
	s.Properties = keys
	return s
}

// When takes what then does for an object with one of some keys, and any other
// value by otherwise.
func When(keys []string, then, otherwise *Schema) *Schema {
	test := Of("object")
	for _, key := range keys {
		test.AnyOf = append(test.AnyOf, &Schema{Required: []string{key}})
	}
	if keys == nil {
		return otherwise
	}
	return &Schema{If: test, Then: then, Else: otherwise}
}
