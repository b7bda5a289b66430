package importer

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
)

// An importedFile is a file that was imported. Many files are called cards.csv, and one file may be
// moved or downloaded again, so it is known by its name and its cards together.
type importedFile struct {
	Name string `json:"name"`
	// Place is a hash of its path relative to the pack. The path itself would reveal its owner's
	// folders.
	Place string                 `json:"place,omitempty"`
	Gave  map[defKey]valueHashes `json:"gave"`

	// alike marks a source that has mostly the same cards as the file that is being imported.
	alike bool
}

func newImportedFile(file, dir string) *importedFile {
	path, _ := filepath.Abs(file)
	dir, _ = filepath.Abs(dir)
	s := &importedFile{Name: filepath.Base(path), Gave: map[defKey]valueHashes{}}
	if relative, err := filepath.Rel(dir, path); err == nil {
		path = relative
	}
	s.Place = hash(filepath.ToSlash(path))
	return s
}

// downloadNumber is what a browser adds to the name of a file that is there already.
var downloadNumber = regexp.MustCompile(` ?\(\d+\)(\.\w+)*$`)

func plainName(name string) string { return fold.Name(downloadNumber.ReplaceAllString(name, "$1")) }

// overlap counts the source's cards, and those of them that are among some others.
func (s *importedFile) overlap(cards map[defKey]bool) (had, shared int) {
	for r := range s.Gave {
		if r.isCard() {
			had++
		}
		if cards[r] {
			shared++
		}
	}
	return had, shared
}

// begin starts the record of a file that has some cards. It returns what the same file gave the
// last time, or nil.
func (r *record) begin(file *importedFile, cards map[defKey]bool) map[defKey]valueHashes {
	r.current = file
	same, best := -1, 0
	for i, s := range r.Sources {
		had, shared := s.overlap(cards)
		s.alike = shared > 0 && (shared == had || 4*shared > had+len(cards))
		// A file that has only ever changed counts has no cards to be recognized by.
		isNamesake := plainName(s.Name) == plainName(file.Name) && (s.alike || had == 0)
		score := shared + 1
		if s.Place == file.Place && shared > 0 && 2*shared >= min(had, len(cards)) {
			score += len(cards)
		} else if !isNamesake {
			continue
		}
		if score > best {
			same, best = i, score
		}
	}
	if same < 0 {
		return nil
	}
	last := r.Sources[same]
	r.Sources, r.moved = slices.Delete(r.Sources, same, same+1), last.Place != file.Place
	return last.Gave
}

// fromAlike returns what a file with mostly the same cards gave a definition, or nil.
func (r *record) fromAlike(def defKey) valueHashes {
	for _, s := range r.Sources {
		if s.alike && s.Gave[def] != nil {
			return s.Gave[def]
		}
	}
	return nil
}

// supersede makes a renamed file the owner of the cards that it gave under its earlier name.
func (r *record) supersede() {
	for _, s := range r.Sources {
		maps.DeleteFunc(s.Gave, func(def defKey, old valueHashes) bool {
			now := r.current.Gave[def]
			if !s.alike || !def.isCard() || !now.covers(old) {
				return false
			}
			if origin, made := old[createdKey]; made {
				now[createdKey] = origin
			}
			return true
		})
	}
}

// covers reports whether w has every key of old, and is no export's. An export is a view of
// the pack, and does not stand in for the file that the cards came from.
func (w valueHashes) covers(old valueHashes) bool {
	for key := range w {
		if strings.HasPrefix(key, stampPrefix) {
			return false
		}
	}
	for key := range old {
		if _, has := w[key]; !has && key != createdKey {
			return false
		}
	}
	return len(w) > 0
}
