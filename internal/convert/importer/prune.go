package importer

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
)

// removable reports whether a definition that the file no longer gives can go: it holds only what
// this file wrote, and no other file gives it.
func (im *importer) removable(r defKey) bool {
	o, exists := im.folder.definitions[r]
	last := im.stale[r]
	if _, made := last[createdKey]; !made || !exists || r.isCard() && im.record.others(r) != nil {
		return false
	}
	return !slices.ContainsFunc(o.Members, func(m hujson.ObjectMember) bool {
		key := jsonedit.Key(&m)
		sum, had := last[key]
		trusted := sum == unknownValue && (im.Overwrite || slices.Contains(identityKeys, key))
		return !had || !trusted && sum != hashOf(&m.Value) && sum != hashOf(formatted(key, &m.Value)) || !m.Name.BeforeExtra.IsStandard()
	})
}

// untouched returns the stale definitions that have nothing written by hand.
func (im *importer) untouched() map[*hujson.Object]bool {
	found := map[*hujson.Object]bool{}
	for r := range im.stale {
		if im.removable(r) {
			found[im.folder.definitions[r].Object] = true
		}
	}
	return found
}

// prune removes what the file no longer gives, unless it was changed by hand or
// something still names it.
func (im *importer) prune() {
	gone := im.untouched()
	for spared := len(gone) > 0; spared; {
		spared = false
		named := im.referencedIDs(gone)
		for r := range im.stale {
			if o := im.folder.definitions[r]; gone[o.Object] && named[fold.Name(o.id())] {
				delete(gone, o.Object)
				spared = true
			}
		}
	}
	im.folder.remove(gone)
	var removed, others []string
	for _, r := range slices.Sorted(maps.Keys(im.folder.definitions)) {
		o := im.folder.definitions[r]
		_, given := im.record.current.Gave[r]
		if im.stale[r] != nil && !gone[o.Object] {
			im.keepStale(r)
		}
		if r.isCard() && gone[o.Object] {
			removed = append(removed, o.id())
		} else if r.isCard() && !given && o.get("group") == nil {
			others = append(others, o.id())
		}
	}
	im.Removed = len(removed)
	if im.Removed > 0 {
		im.notef("Removed, being no longer in the file: %s.", cardfile.ListFirstFew(removed))
	}
	if len(others) > 0 {
		im.notef("Not in the file, and left in the pack: %s.", cardfile.ListFirstFew(others))
	}
}

// keepStale records a definition that stays although the file no longer gives it. If another file gives
// the card, that file becomes its owner.
func (im *importer) keepStale(r defKey) {
	last, others := im.stale[r], im.record.others(r)
	if !r.isCard() || others == nil {
		im.record.current.Gave[r] = last
	} else if origin, made := last[createdKey]; made {
		others[0][createdKey] = origin
	}
}

// dropUnused takes back the stats and keywords that this import declared for values that did
// not reach the pack, since the designer had taken those out.
func (im *importer) dropUnused() {
	for _, id := range im.newStats {
		used := false
		for r, o := range im.folder.definitions {
			used = used || r.isCard() && o.holder(id).get(id) != nil
		}
		if !used {
			im.folder.manifest().childObject("stats").unset(id)
			delete(im.record.Stats, id)
		}
	}
	if im.startedStats && len(im.folder.manifest().childObject("stats").Members) == 0 {
		im.folder.manifest().unset("stats")
	}
	if len(im.newKeywords) == 0 {
		return
	}
	unused := map[*hujson.Object]bool{}
	for _, r := range im.newKeywords {
		unused[im.folder.definitions[r].Object] = true
	}
	named := im.referencedIDs(unused)
	for _, r := range im.newKeywords {
		if o := im.folder.definitions[r]; named[fold.Name(o.id())] {
			delete(unused, o.Object)
		} else {
			delete(im.folder.definitions, r)
			delete(im.record.current.Gave, r)
		}
	}
	im.folder.remove(unused)
}

var quoted = regexp.MustCompile(`"([^"]+)"`)

// referencedIDs returns the ids that the pack may refer to from outside the skipped definitions: its
// JSON strings, and the string literals in its Go.
func (im *importer) referencedIDs(skipped map[*hujson.Object]bool) map[string]bool {
	named := map[string]bool{}
	note := func(text string) {
		named[fold.Name(text)] = true
		named[fold.Name(trimPack(text, im.name))] = true
		for _, m := range quoted.FindAllStringSubmatch(text, -1) {
			named[fold.Name(trimPack(m[1], im.name))] = true
		}
	}
	var walk func(v hujson.Value)
	walk = func(v hujson.Value) {
		switch v := v.Value.(type) {
		case hujson.Literal:
			if v.Kind() == '"' {
				note(jsonedit.Unquote(v))
			}
		case *hujson.Array:
			for _, item := range v.Elements {
				walk(item)
			}
		case *hujson.Object:
			for _, m := range v.Members {
				key := jsonedit.Key(&m)
				if _, isData := im.record.Stats[key]; skipped[v] || isData || strings.HasPrefix(key, "x-") || key == "name" || key == "text" || key == "type" {
					continue
				}
				walk(m.Value)
				if m.Value.Value.Kind() == '0' {
					note(key) // a deck may be an object of counts
				}
			}
		}
	}
	for _, d := range im.folder.documents {
		walk(d.root)
	}
	for name, file := range im.folder.others {
		if path.Dir(name) == "lib" {
			note(string(file.Data))
		}
	}
	return named
}
