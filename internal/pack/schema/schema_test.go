package schema_test

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tailscale/hujson"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/schema"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
)

// A validator has a pack's schema by the sort of file, and whole under "".
type validator map[string]*jsonschema.Schema

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// schemaOf links a pack, and one whose name ends in -mod with its game.
func schemaOf(t *testing.T, dir string) []byte {
	t.Helper()
	var packs []*source.Pack
	for _, name := range slices.Compact([]string{strings.TrimSuffix(dir, "-mod"), dir}) {
		p, err := source.Open(name)
		noError(t, err)
		packs = append(packs, p)
	}
	linked, problems := link.Link(packs[0], packs[1:]...)
	noError(t, problems.Err())
	return schema.Generate(linked)
}

func newValidator(t *testing.T, dir string) validator {
	t.Helper()
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(schemaOf(t, dir)))
	noError(t, err)
	compiler, v := jsonschema.NewCompiler(), validator{}
	noError(t, compiler.AddResource("pack.schema.json", document))
	for sort, at := range map[string]string{"": "", "manifest": "#/definitions/manifest", "definitions": "#/definitions/definitions", "scenarios": "#/definitions/scenarios"} {
		v[sort], err = compiler.Compile("pack.schema.json" + at)
		noError(t, err)
	}
	return v
}

// validate returns what the whole schema says of a file, and what its part does.
func (v validator) validate(t *testing.T, path string, data []byte) (whole, part error) {
	t.Helper()
	data, err := hujson.Standardize(data)
	noError(t, err)
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	noError(t, err)
	sort := "definitions"
	if filepath.Base(path) == "pack.json" {
		sort = "manifest"
	} else if strings.HasSuffix(path, ".test.json") {
		sort = "scenarios"
	}
	return v[""].Validate(value), v[sort].Validate(value)
}

func TestSchemaTakesEveryPack(t *testing.T) {
	short.Skip(t)
	var manifests []string
	for _, glob := range []string{"../../../cards/packs/*", "../../dev/testpacks/packs/*", "../starter/game", "../../../examples/kernel/pack"} {
		found, _ := filepath.Glob(glob + "/pack.json")
		manifests = append(manifests, found...)
		if found == nil {
			t.Fatalf("there is no pack at %s", glob)
		}
	}
	for _, manifest := range manifests {
		v := newValidator(t, filepath.Dir(manifest))
		noError(t, filepath.WalkDir(filepath.Dir(manifest), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".json" {
				return err
			}
			data, err := os.ReadFile(path)
			if whole, part := v.validate(t, path, data); whole != nil || part != nil {
				t.Errorf("%s is refused: %.900v\n%.900v", path, part, whole)
			}
			return err
		}))
	}
}

// What the schema refuses, the linker must refuse too.
func TestSchemaRefusesWrongFiles(t *testing.T) {
	v := newValidator(t, "../../../cards/packs/eights")
	for path, texts := range map[string][]string{
		"pack.json": {
			`{"format": 1}`, `{"format": 2, "name": "a"}`, `{"format": 1, "name": "a", "stat": {}}`,
			`{"format": 1, "name": "a", "zones": {"z": {"sight": "all"}}}`, `{"format": 1, "name": "a", "stats": {"a": {"type": "float"}}}`,
		},
		"more.json": {
			`{"name": "A", "rnak": 1}`, `[{"name": "A", "suit": "stars"}]`, `{"name": "A", "rank": 1.5}`, `{"name": "A", "draws": 1}`,
			`{"name": "A", "effect": 3}`, `{"rank": 3}`, `[3]`, `{"name": "A", "stats": {"power": 1}}`,
			`{"name": "A", "abilities": [{"on": "enter", "of": "me", "effect": ""}]}`, `{"name": "A", "modifiers": [{"stat": "rank", "plus": 1}]}`,
			`{"deck": "D", "cards": {"2 of clubs": -1}}`, `{"deck": "D", "cards": [{"card": "2 of clubs", "copies": 2}]}`,
			`{"phase": "p", "pass": "yes"}`, `{"patch": "2 of clubs", "rnak": 3}`, `{"remove": "2 of clubs", "rank": 1}`,
			`{"table": "T", "entries": [{"give": "2 of clubs", "odds": 2}]}`, `{"name": "A", "extends": {"name": "B", "rnak": 1}}`,
		},
		"more.test.json": {
			`{"steps": []}`, `{"name": "a", "steps": [{"plya": "2 of clubs"}]}`, `{"name": "a", "given": {"p6": {}}}`,
			`{"name": "a", "given": {"p1": {"field": []}}}`, `{"name": "a", "given": {"game": {"hand": []}}}`, `{"name": "a", "given": {"p1": {"hand": 3}}}`,
			`{"name": "a", "expect": {"fault": "oops"}}`, `{"name": "a", "expect": {"game": {"suit": "stars"}}}`,
			`{"name": "a", "given": {"p1": {"hand": [{"card": "2 of clubs", "has": "x"}]}}}`,
		},
	} {
		for _, text := range texts {
			if whole, part := v.validate(t, path, []byte(text)); whole == nil || part == nil {
				t.Errorf("%s: the schema takes %s", path, text)
			}
			dir := t.TempDir()
			noError(t, os.CopyFS(dir, os.DirFS("../../../cards/packs/eights")))
			noError(t, os.WriteFile(filepath.Join(dir, path), []byte(text), 0o666))
			if p, err := source.Open(dir); err == nil {
				linked, problems := link.Link(p)
				if _, more := scenario.Read(linked); append(problems, more...).Err() == nil {
					t.Errorf("%s: the linker takes %s", path, text)
				}
			}
		}
	}
}

// A key that the linker gains is in the schema at once, but needs its shape.
func TestSchemaDescribesEveryKey(t *testing.T) {
	var root any
	data := schemaOf(t, "../../../cards/packs/duel")
	noError(t, json.Unmarshal(data, &root))
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case []any:
			for _, item := range value {
				walk(path, item)
			}
		case map[string]any:
			if strings.HasSuffix(filepath.Dir(path), "properties") && value["description"] == nil {
				t.Errorf("%s has no shape and description in cards/schema*.go", path)
			}
			for key, item := range value {
				walk(filepath.Join(path, key), item)
			}
		}
	}
	walk("", root)
	if !bytes.Contains(data, []byte(`"Lamp Squire"`)) || !bytes.Equal(data, schemaOf(t, "../../../cards/packs/duel")) {
		t.Error("the schema offers no card, or differs from one time to the next")
	}
}

func TestSchemaTakesAPatchOfADefault(t *testing.T) {
	whole, part := newValidator(t, "duel").validate(t, "patch.json", []byte(`{"patch": {"stat": "life"}, "default": 5}`))
	noError(t, whole)
	noError(t, part)
}
