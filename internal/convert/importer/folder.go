package importer

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/tailscale/hujson"

	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

const manifestName = "pack.json"

type memFS = fstest.MapFS

// A packFolder is a pack that is being changed, in memory until it is saved.
type packFolder struct {
	dir string
	// documents are the files of JSON, and others the rest.
	documents map[string]*document
	others    memFS
	// definitions has every definition that has a defKey.
	definitions map[defKey]object
}

// A document is a file of JSON, with its comments and its layout.
type document struct {
	root hujson.Value
	// was is its text before the import, and stored its bytes on disk. A new file has neither.
	was    string
	stored []byte
}

func (d *document) holdsOnlyCards() bool {
	list, isList := d.root.Value.(*hujson.Array)
	return isList && !slices.ContainsFunc(list.Elements, func(v hujson.Value) bool {
		o, isObject := v.Value.(*hujson.Object)
		return !isObject || !(object{o}).defKey().isCard()
	})
}

// objects returns those at the top of the file.
func (d *document) objects() (list []object) {
	items := []hujson.Value{d.root}
	if array, ok := d.root.Value.(*hujson.Array); ok {
		items = array.Elements
	}
	for _, v := range items {
		if o, ok := v.Value.(*hujson.Object); ok {
			list = append(list, object{o})
		}
	}
	return list
}

// A recordingFS records which files are opened.
type recordingFS struct {
	fs.FS
	opened map[string]bool
}

func (s recordingFS) Open(name string) (fs.File, error) {
	s.opened[name] = true
	return s.FS.Open(name)
}
func (s recordingFS) Stat(name string) (fs.FileInfo, error)      { return fs.Stat(s.FS, name) }
func (s recordingFS) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(s.FS, name) }

func openFolder(dir, input string) (*packFolder, error) {
	f := &packFolder{dir: dir, documents: map[string]*document{}, others: memFS{}, definitions: map[defKey]object{}}
	root, err := os.OpenRoot(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return f, nil
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	if _, err := root.Stat(manifestName); err != nil {
		return f, refuseStrayJSON(root.FS(), dir)
	}
	// The pack's own reader knows which files belong to it.
	seen := recordingFS{root.FS(), map[string]bool{}}
	if _, err := source.Read(seen, dir); err != nil {
		return nil, err
	}
	sourceInfo, _ := os.Stat(input)
	var problems diag.List
	for _, name := range slices.Sorted(maps.Keys(seen.opened)) {
		data, err := root.ReadFile(name)
		if err != nil {
			return nil, err
		}
		if strings.HasPrefix(name, "assets/") || !strings.EqualFold(path.Ext(name), ".json") {
			f.others[name] = &fstest.MapFile{Data: data}
			continue
		}
		if info, err := root.Stat(name); err == nil && os.SameFile(info, sourceInfo) {
			return nil, fmt.Errorf(`%s is a file of the pack itself: move it out, or list it under "ignore" in pack.json`, input)
		}
		if file, ok := jsontree.Decode(filepath.Join(dir, name), data, &problems); ok && jsontree.Parse(file, &problems) != nil {
			d := f.add(name, strings.TrimSuffix(file.Text, "\n")+"\n")
			d.was, d.stored = file.Text, data
		}
	}
	return f, problems.Err()
}

// refuseStrayJSON refuses to start a pack in a folder that has JSON files, since they would become
// part of it.
func refuseStrayJSON(fsys fs.FS, dir string) error {
	return fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		skipped := strings.IndexAny(entry.Name(), "._") == 0
		if _, err := fs.Stat(fsys, path.Join(name, manifestName)); entry.IsDir() && (skipped || err == nil || name == "assets") {
			return fs.SkipDir
		}
		if !skipped && strings.EqualFold(path.Ext(name), ".json") {
			return fmt.Errorf("%s is no pack, but holds %s, which would become part of one: give -o a new folder", dir, name)
		}
		return nil
	})
}

func (f *packFolder) add(name, text string) *document {
	d := &document{root: mustParse(text)}
	f.documents[name] = d
	if name != manifestName && !isScenarios(name) {
		f.index(&d.root)
	}
	return d
}

func isScenarios(name string) bool { return strings.HasSuffix(strings.ToLower(name), ".test.json") }

// nonDefinitionKeys has the keys below which an object with a name or an id is not a definition.
var nonDefinitionKeys = []string{"translations", "abilities", "modifiers", "patch", "remove"}

func (f *packFolder) index(v *hujson.Value) {
	switch v := v.Value.(type) {
	case *hujson.Array:
		for i := range v.Elements {
			f.index(&v.Elements[i])
		}
	case *hujson.Object:
		if r := (object{v}).defKey(); r != "" {
			f.definitions[r] = object{v}
		}
		for i := range v.Members {
			if key := jsonedit.Key(&v.Members[i]); !slices.Contains(nonDefinitionKeys, key) && !strings.HasPrefix(key, "x-") {
				f.index(&v.Members[i].Value)
			}
		}
	}
}

func (f *packFolder) start(name string) {
	f.add(manifestName, "{\n  \"format\": 1,\n  \"name\": "+jsonedit.Quote(name)+",\n  \"version\": \"0.1.0\"\n}\n")
}

// manifest returns nil if there is no pack yet.
func (f *packFolder) manifest() *object {
	if d := f.documents[manifestName]; d != nil {
		return &object{d.root.Value.(*hujson.Object)}
	}
	return nil
}

// define adds an empty definition at the end of a file.
func (f *packFolder) define(file string, r defKey) object {
	name := file + ".json"
	// A file that is there and is no part of the pack stays as it is.
	for n := 2; f.documents[name] == nil; n++ {
		if _, err := os.Lstat(filepath.Join(f.dir, name)); err != nil {
			f.add(name, "[\n]\n")
		} else {
			name = fmt.Sprintf("%s-%d.json", file, n)
		}
	}
	root := &f.documents[name].root
	list, isList := root.Value.(*hujson.Array)
	if !isList {
		list = &hujson.Array{Elements: []hujson.Value{{BeforeExtra: hujson.Extra("\n"), Value: root.Value}}, AfterExtra: hujson.Extra("\n")}
		root.Value = list
	}
	o := object{&hujson.Object{AfterExtra: hujson.Extra("\n  ")}}
	jsonedit.AppendItem(list, hujson.Value{BeforeExtra: hujson.Extra("\n  "), Value: o.Object})
	f.definitions[r] = o
	return o
}

// remove takes definitions out of the lists at the top of their files.
func (f *packFolder) remove(gone map[*hujson.Object]bool) {
	for _, d := range f.documents {
		if list, ok := d.root.Value.(*hujson.Array); ok {
			jsonedit.RemoveItems(list, func(i int) bool {
				o, _ := list.Elements[i].Value.(*hujson.Object)
				return gone[o]
			})
		}
	}
}

func (f *packFolder) files() memFS {
	files := maps.Clone(f.others)
	for name, d := range f.documents {
		files[name] = &fstest.MapFile{Data: d.root.Pack()}
	}
	return files
}

func (f *packFolder) onlyManifest() memFS {
	return memFS{manifestName: {Data: f.documents[manifestName].root.Pack()}}
}

// changes returns the files that have changed. The manifest is first, since it makes the folder a pack.
func (f *packFolder) changes() (changes []fileChange) {
	for _, name := range slices.Sorted(maps.Keys(f.documents)) {
		d := f.documents[name]
		now := string(d.root.Pack())
		if now == d.was || now == d.was+"\n" || d.was == "" && len(d.objects()) == 0 {
			continue
		}
		at := len(changes)
		if name == manifestName {
			at = 0
		}
		changes = slices.Insert(changes, at, fileChange{Name: name, Was: fileHash(d.stored), data: jsonedit.Encode(d.stored, d.was, now)})
	}
	return changes
}
