package jsonbody

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// Decode stores one of the set's files in what into points to, as encoding/json
// does, with each body as its [Body].
//
// A value of the wrong type is an error, and so is a key that a struct lacks,
// since a misspelt key would lose its body. Both are [Diagnostics]. To decode by
// other rules, ask for a [json.RawMessage].
func (s *Set) Decode(file string, into any) error {
	tree := s.trees[file]
	if tree == nil {
		return &fs.PathError{Op: "decode", Path: file, Err: fs.ErrNotExist}
	}
	text := s.toStandardJSON(tree, nil)
	err := text.decode(into)
	if _, misused := errors.AsType[*json.InvalidUnmarshalError](err); err == nil || misused {
		return err
	}
	var problems diag.List
	wrong, isWrong := errors.AsType[*json.UnmarshalTypeError](err)
	key := s.unknownKey(text, reflect.TypeOf(into).Elem(), err)
	switch {
	case key != nil:
		d := diag.Errorf(&problems, key.Span, "unknown key %q", key.Text)
		d.Suggestion = suggest.Question(key.Text, fieldNames(reflect.TypeOf(into), map[reflect.Type]bool{}))
	case !isWrong:
		diag.Errorf(&problems, tree.Span, "%v", err)
	case wrong.Type == reflect.TypeFor[Body]():
		diag.Errorf(&problems, text.before(wrong.Offset).Span, "the format has no body at this key")
	default:
		diag.Errorf(&problems, text.before(wrong.Offset).Span, "a JSON %s does not fit the type %v", wrong.Value, wrong.Type)
	}
	return problems
}

// unknownKey returns the key that err calls unknown, or nil for any other error. The error has only
// the key's text, which may be valid elsewhere in the file. So a binary search finds the first
// occurrence that still gives the error when all later ones are left out.
func (s *Set) unknownKey(text *standardJSON, into reflect.Type, err error) *jsontree.Node {
	var name string
	if _, other := fmt.Sscanf(err.Error(), "json: unknown field %q", &name); other != nil {
		return nil
	}
	alike := slices.DeleteFunc(slices.Clone(text.keys), func(key *jsontree.Node) bool { return key.Text != name })
	i := sort.Search(len(alike), func(i int) bool {
		later := func(key *jsontree.Node) bool { return key.Text == name && key.Offset > alike[i].Offset }
		again := s.toStandardJSON(text.values[0], later).decode(reflect.New(into).Interface())
		return again != nil && again.Error() == err.Error()
	})
	if i == len(alike) {
		return nil
	}
	return alike[i]
}

// fieldNames returns the keys of all the structs within a type.
func fieldNames(t reflect.Type, seen map[reflect.Type]bool) (names []string) {
	if seen[t] {
		return nil
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return fieldNames(t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if name == "" {
				name = strings.ToLower(field.Name[:1]) + field.Name[1:]
			}
			if name != "-" && (field.IsExported() || field.Anonymous) {
				names = append(append(names, name), fieldNames(field.Type, seen)...)
			}
		}
	}
	return names
}

// A standardJSON is a file as standard JSON, with each body replaced by its number.
type standardJSON struct {
	data []byte
	keys []*jsontree.Node
	// values are in the order of their starts in data.
	values []*jsontree.Node
	starts []int64
}

// toStandardJSON writes a tree as standard JSON, without the members whose keys omit selects.
func (s *Set) toStandardJSON(tree *jsontree.Node, omit func(key *jsontree.Node) bool) *standardJSON {
	t := new(standardJSON)
	var write func(*jsontree.Node)
	write = func(n *jsontree.Node) {
		t.values, t.starts = append(t.values, n), append(t.starts, int64(len(t.data)))
		switch b := s.bodies[n]; {
		case b != 0:
			t.data = strconv.AppendInt(t.data, int64(b), 10)
		case n.Kind == jsontree.Array:
			t.data = append(t.data, '[')
			for _, item := range n.Items {
				write(item)
				t.data = append(t.data, ',')
			}
			t.close(']')
		case n.Kind == jsontree.Object:
			t.data = append(t.data, '{')
			for _, m := range n.Members {
				if omit == nil || !omit(m.Key) {
					t.keys, t.data = append(t.keys, m.Key), append(t.data, m.Key.Source()+":"...)
					write(m.Value)
					t.data = append(t.data, ',')
				}
			}
			t.close('}')
		default:
			t.data = append(t.data, n.Source()...)
		}
	}
	write(tree)
	return t
}

func (t *standardJSON) close(bracket byte) {
	t.data = append(bytes.TrimSuffix(t.data, []byte{','}), bracket)
}

func (t *standardJSON) decode(into any) error {
	decoder := json.NewDecoder(bytes.NewReader(t.data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

// before returns the last value that starts before an offset in data.
func (t *standardJSON) before(offset int64) *jsontree.Node {
	i, _ := slices.BinarySearch(t.starts, offset)
	return t.values[max(i-1, 0)]
}
