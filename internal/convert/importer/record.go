package importer

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// recordName begins with an underscore, so that it is no part of the pack.
const recordName = "_import.json"

// A record is the content of _import.json: what each imported file gave the last time. It is the
// base of the three-way merge.
type record struct {
	// Stats has the hash of each declaration that an import wrote.
	Stats map[string]string `json:"stats"`
	// Sources are the files, the latest first. While one is imported, they are the others.
	Sources []*importedFile `json:"sources"`
	// Files is the first release's form of Sources, which hashed only code and generated decks.
	Files map[string]map[defKey]valueHashes `json:"files,omitempty"`

	// current is the file that is being imported.
	current *importedFile
	// moved is set if that lay elsewhere the last time.
	moved bool
	// stored is the record's text on disk, or nil.
	stored []byte
}

// valueHashes has the keys that a file gave a definition, each with the hash of its value.
type valueHashes map[string]string

// The special keys and values in a valueHashes.
const (
	// createdKey is a key of each definition that an import created.
	createdKey = "+"
	// fromExport is the value of createdKey for a card that was created from a row of an export.
	// That row's stamps describe the exported card, and not this one.
	fromExport = "export"
	// stampPrefix and a key hold the digest that the key's cell was stamped with.
	stampPrefix = "$"
	// noValue is the hash of no value.
	noValue = "-"
	// unknownValue stands for the hash of a value that was not recorded.
	unknownValue = ""
)

func (w valueHashes) MarshalText() ([]byte, error) {
	keys := slices.Sorted(maps.Keys(w))
	for i, key := range keys {
		keys[i] = escapeKey.Replace(key)
		if w[key] != "" {
			keys[i] += "=" + w[key]
		}
	}
	return []byte(strings.Join(keys, ",")), nil
}

var (
	escapeKey   = strings.NewReplacer("%", "%25", ",", "%2C", "=", "%3D")
	unescapeKey = strings.NewReplacer("%25", "%", "%2C", ",", "%3D", "=")
)

func (w *valueHashes) UnmarshalText(text []byte) error {
	*w = valueHashes{}
	for item := range strings.SplitSeq(string(text), ",") {
		key, sum, _ := strings.Cut(item, "=")
		(*w)[unescapeKey.Replace(key)] = sum
	}
	return nil
}

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:6])
}

func readRecord(dir string) (*record, error) {
	r, name := &record{}, filepath.Join(dir, recordName)
	data, err := os.ReadFile(name)
	if err == nil {
		r.stored = data
		file, _ := jsontree.Decode(name, data, new(diag.List))
		err = json.Unmarshal([]byte(file.Text), r)
		if err != nil {
			err = fmt.Errorf("%s: %w; without this file, all in the pack counts as written by hand", name, err)
		}
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if r.Stats == nil {
		r.Stats = map[string]string{}
	}
	r.Sources = slices.DeleteFunc(r.Sources, func(s *importedFile) bool { return s == nil })
	for _, file := range slices.Sorted(maps.Keys(r.Files)) {
		r.Sources = append(r.Sources, &importedFile{Name: file, Gave: r.Files[file]})
	}
	r.Files = nil
	return r, nil
}

// others returns what the other files gave a definition, the latest first.
func (r *record) others(def defKey) (all []valueHashes) {
	for _, s := range r.Sources {
		if s.Gave[def] != nil {
			all = append(all, s.Gave[def])
		}
	}
	return all
}

// encode returns nil if there is no record yet, and nothing to record.
func (r *record) encode() []byte {
	all := record{Stats: r.Stats, Sources: []*importedFile{}}
	for _, s := range slices.Concat([]*importedFile{r.current}, r.Sources) {
		maps.DeleteFunc(s.Gave, func(_ defKey, w valueHashes) bool { return len(w) == 0 })
		if len(s.Gave) > 0 {
			all.Sources = append(all.Sources, s)
		}
	}
	if r.stored == nil && len(all.Sources)+len(all.Stats) == 0 {
		return nil
	}
	data, _ := json.MarshalIndent(all, "", "  ")
	return append(data, '\n')
}
