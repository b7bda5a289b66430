package cardfile

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	forgeName  = regexp.MustCompile(`(?im)^\s*Name ?:`)
	forgeField = regexp.MustCompile(`(?im)^\s*(?:ManaCost|Types|Oracle) ?:`)
)

func isForge(text string) bool {
	return forgeName.MatchString(head(text)) && forgeField.MatchString(head(text))
}

// readForgeFolder reads the scripts at any depth of a folder.
func (r *reader) readForgeFolder(folder fs.FS) error {
	r.Format = "a folder of Forge scripts"
	var others []string
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if hidden := name != "." && strings.HasPrefix(path.Base(name), "."); hidden && entry.IsDir() {
			return fs.SkipDir
		} else if err != nil || hidden || entry.IsDir() {
			return err
		}
		const maxScript = 16 << 20
		if info, err := fs.Stat(folder, name); err == nil && info.Mode().IsRegular() && info.Size() <= maxScript {
			data, err := fs.ReadFile(folder, name)
			if err != nil {
				return err
			}
			// Notes on a file's encoding are kept only if it turns out to be a script.
			one := newReader(name, r.Options)
			text, err := one.decode(data)
			if _, wrong := err.(OptionError); wrong || err != nil && isForge(text) {
				return err
			}
			if isForge(text) {
				for _, note := range one.Notes {
					r.notef("%s: %s", name, note)
				}
				r.readForge(filepath.Join(r.path, name), text)
				return nil
			}
		}
		others = append(others, name)
		return nil
	})
	if len(others) > 0 {
		r.notef("Left out, being no Forge scripts: %s.", ListFirstFew(others))
	}
	return err
}

// readForge reads one script, or several in a row. A line ALTERNATE begins
// another face. The abilities' own lines are left out, since Oracle says the same.
func (r *reader) readForge(file, text string) {
	r.begin("Forge", magicColumns)
	var faces []*Card
	finish := func() {
		if len(faces) > 0 {
			c := r.newCard(faces[0].At)
			r.joinFaces(c, faces)
			c.identity, c.Faced = rulesIdentity(c), c.Faced || len(faces) > 1
		}
		faces = nil
	}
	for i, line := range strings.Split(text, "\n") {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		if key == "" || key[0] == '#' {
			continue
		}
		w := foldHeader(key)
		if w == Name && len(faces) > 0 && faces[len(faces)-1].Cells[Name].Text != "" {
			finish()
		}
		another := w == "alternate" || w == "specialize"
		if len(faces) == 0 || another {
			faces = append(faces, &Card{At: fmt.Sprint(file, ":", i+1), Cells: map[string]Cell{}})
		}
		switch face := faces[len(faces)-1]; w {
		case Name, "loyalty", "defense", Colors:
			r.setMagic(face, w, value)
		case "manacost":
			r.setMagic(face, Cost, forgeCost(value))
		case "types":
			r.setMagic(face, Type, forgeTypes(value))
		case "pt":
			r.setPT(face, value)
		case "oracle":
			r.setMagic(face, Text, strings.ReplaceAll(value, `\n`, "\n"))
		default:
			if !another {
				r.leaveOut(shortened(key))
			}
		}
	}
	finish()
}

var forgeSymbolPart = regexp.MustCompile(`\d+|\pL`)

// forgeCost reads a cost such as "2 WU BP", in which adjacent letters form one hybrid symbol.
func forgeCost(text string) (cost string) {
	if foldHeader(text) == "nocost" {
		return ""
	}
	if strings.Contains(text, "{") {
		return text
	}
	for _, symbol := range strings.Fields(strings.ToUpper(text)) {
		ways := forgeSymbolPart.FindAllString(symbol, -1)
		if len(ways) > 1 && ways[0] == "P" {
			ways = append(ways[1:], "P")
		}
		if len(ways) > 1 && ways[0] == ways[1] {
			cost += braced(symbol) // GG can only be two
		} else {
			cost += "{" + strings.Join(ways, "/") + "}"
		}
	}
	return cost
}

var forgeCardTypes = foldedSet(`Basic, Legendary, Snow, World, Ongoing, Elite, Host, Token, Artifact, Battle, Conspiracy, Creature, Dungeon,
	Enchantment, Instant, Kindred, Tribal, Land, Phenomenon, Plane, Planeswalker, Scheme, Sorcery, Vanguard`)

// forgeTypes puts the dash that Forge leaves out before the subtypes.
func forgeTypes(line string) string {
	types := strings.Fields(line)
	if i := slices.IndexFunc(types, func(t string) bool { return !forgeCardTypes[foldHeader(t)] }); i > 0 && foldHeader(types[i]) != "" {
		types = slices.Insert(types, i, "—")
	}
	return strings.Join(types, " ")
}
