package language

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/base/watch"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// A folder is what is kept of one pack between edits. The pack may be a zip, which has no edits.
type folder struct {
	service *Service
	root    string
	checker checker

	// watchMu is apart from mu, so that a look at the disk holds up no edit.
	watchMu sync.Mutex
	watcher *watch.Watcher
	// outdated is set if the disk has changed since it was read.
	outdated atomic.Bool

	mu    sync.Mutex
	scans int
	// last is the latest result of read, and applied the unsaved text in it, by name.
	last    version
	applied map[string]string
	// manifest is a pack with only the manifest of last.
	manifest *source.Pack
	// sound has the last version that parsed of each JSON file.
	sound map[string]*jsontree.Node
}

// A version is a pack as it reads with some unsaved text.
type version struct {
	pack *source.Pack
	// standIns has the pack's broken files by path. The map is never changed once it is shared.
	standIns map[string]*standIn
	// guessed is set if nothing could be made of the manifest, so that any name may be missing.
	guessed bool
}

func newFolder(s *Service, root string) *folder {
	return &folder{service: s, root: root, checker: checker{turn: make(chan struct{}, 1)}, sound: map[string]*jsontree.Node{}}
}

// look notes whether the disk has changed. The first call starts the watching.
func (f *folder) look() (changed bool) {
	f.watchMu.Lock()
	defer f.watchMu.Unlock()
	if f.watcher == nil {
		if f.service.Notify != nil {
			go f.follow(f.service.Notify(f.root))
		}
		f.watcher = watch.New(f.root)
	} else if !f.watcher.Changed() {
		return false
	}
	f.outdated.Store(true)
	return true
}

func (f *folder) follow(signals <-chan struct{}) {
	for range signals {
		changed := f.look()
		// A missing pack may turn up in a folder that nothing watches.
		if last := f.checker.last.Load(); changed || last != nil && last.lacksPack() {
			f.service.Rescan()
		}
	}
}

// read returns the pack with a snapshot's text: the same pack as before, if that is the same.
func (f *folder) read(s *Snapshot) (version, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.last.pack == nil || s.scans > f.scans {
		f.scans = s.scans
		f.look()
	}
	texts := map[string]string{}
	for path, text := range s.unsaved {
		if strings.HasPrefix(path, f.root) && s.Root(path) == f.root {
			texts[nameIn(f.root, path)] = text
		}
	}
	reread := f.outdated.Swap(false) || f.last.pack == nil
	for name := range f.applied {
		_, isOpen := texts[name]
		reread = reread || !isOpen
	}
	v := f.last
	v.standIns = map[string]*standIn{}
	maps.Copy(v.standIns, f.last.standIns)
	if err := f.update(&v, texts, reread); err != nil {
		f.last = version{}
		return version{}, errors.Join(ErrNoPack, err)
	}
	f.last, f.applied = v, texts
	return v, nil
}

func (f *folder) update(v *version, texts map[string]string, reread bool) (err error) {
	if isZip(f.root) {
		if reread {
			v.pack, err = source.Open(f.root)
		}
		return err
	}
	isEdited := func(name string) bool {
		was, wasOpen := f.applied[name]
		text, isOpen := texts[name]
		return isOpen && (!wasOpen || was != text)
	}
	if reread || isEdited(manifestName) {
		reread, err = f.updateManifest(v, texts, reread)
		if err != nil {
			return err
		}
	}
	for name, text := range texts {
		if name != manifestName && v.pack.Reads(name) && (reread || isEdited(name)) {
			f.put(v, name, []byte(text))
		}
	}
	return nil
}

// updateManifest reads the other files again if it is told to or has to, and reports whether it did.
func (f *folder) updateManifest(v *version, texts map[string]string, reread bool) (bool, error) {
	path := filepath.Join(f.root, manifestName)
	data, err := manifestAt(f.root)
	if text, isOpen := texts[manifestName]; isOpen {
		if f.sound[manifestName] == nil && err == nil {
			saved, _ := jsontree.Decode(path, data, new(diag.List))
			f.sound[manifestName] = jsontree.Parse(saved, new(diag.List))
		}
		data = []byte(text)
	} else if err != nil {
		return false, err
	}
	manifest, stand, guessed := readManifest(f.root, data, f.sound[manifestName])
	v.guessed = guessed
	if old := f.manifest; old != nil && bytes.Equal(old.Files()[0].Data, manifest.Files()[0].Data) {
		manifest = old // The check reuses most if an unchanged file keeps its tree.
	}
	isSame := manifest == f.manifest
	f.manifest = manifest
	if stand == nil {
		f.sound[manifestName] = manifest.Manifest()
		delete(v.standIns, path)
	} else {
		v.standIns[path] = stand
	}
	if !reread {
		if isSame {
			return false, nil
		}
		if pack := manifest.WithFilesOf(v.pack); pack != nil {
			v.pack = pack
			return false, nil
		}
	}
	pack, err := manifest.WithFolder(v.pack)
	if err != nil {
		return false, err
	}
	v.pack = pack
	maps.DeleteFunc(v.standIns, func(other string, _ *standIn) bool { return other != path })
	for _, file := range pack.Files()[1:] {
		_, isOpen := texts[file.Path]
		_, wasOpen := f.applied[file.Path]
		switch {
		case file.Tree != nil && (!isOpen || !wasOpen):
			f.sound[file.Path] = file.Tree
		case file.Tree == nil && !isOpen && pack.Reads(file.Path):
			f.put(v, file.Path, file.Data)
		}
	}
	return true, nil
}

// readManifest returns a pack that has only a manifest. If data is of no use as one, the pack
// has a stand-in, which is guessed if there is no sound version either and no way to mend it.
func readManifest(root string, data []byte, sound *jsontree.Node) (_ *source.Pack, _ *standIn, guessed bool) {
	pack, err := source.FromManifest(root, data)
	problems, isBroken := errors.AsType[diag.List](err)
	if !isBroken {
		return pack, nil, false
	}
	stand := newStandIn(problems, sound)
	for _, text := range []string{stand.text, `{"format": 1, "name": ` + jsonedit.Quote(filepath.Base(root)) + "}", `{"format": 1, "name": "pack"}`} {
		pack, err = source.FromManifest(root, []byte(text))
		if err == nil {
			break
		}
		stand.pieces, guessed = nil, true
	}
	return pack, stand, guessed
}

// put gives a file other data, or a stand-in if that is broken JSON.
func (f *folder) put(v *version, name string, data []byte) {
	path := filepath.Join(f.root, filepath.FromSlash(name))
	delete(v.standIns, path)
	pack := v.pack.With(name, data)
	problems := slices.DeleteFunc(slices.Clone(pack.Problems()), func(d diag.Diagnostic) bool { return d.File.Path != path || !d.Unreadable })
	if len(problems) == 0 || isGo(name) {
		v.pack = pack
		_, f.sound[name] = fileOf(pack, name)
		return
	}
	v.standIns[path] = newStandIn(problems, f.sound[name])
	v.pack = v.pack.With(name, []byte(v.standIns[path].text))
}

// fileOf returns one of a pack's files, or nil, and its tree if it is JSON.
func fileOf(p *source.Pack, name string) (*diag.File, *jsontree.Node) {
	if name == manifestName {
		return p.Manifest().File, p.Manifest()
	}
	for _, f := range p.Files() {
		if f.Path == name && f.Tree != nil {
			return f.Tree.File, f.Tree
		}
	}
	for _, f := range p.Helpers() {
		if nameIn(p.Root(), f.Path) == name {
			return f, nil
		}
	}
	return nil, nil
}

func isGo(name string) bool { return filepath.Ext(name) == ".go" }

func isZip(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && hasZipName(path)
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func hasZipName(path string) bool { return strings.EqualFold(filepath.Ext(path), ".zip") }
