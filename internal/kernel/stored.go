package kernel

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// storedFormat is the version of saves and replays. Format 2 adds a replay's course, and
// texts that are no valid UTF-8. So a file of format 1 reads as one that has neither.
const storedFormat = 2

const (
	saveKind   = "cantrip save"
	replayKind = "cantrip replay"
)

// An Origin says exactly what a game is played with.
type Origin struct {
	// Semantics is the version of the language that bodies are written in.
	Semantics int           `json:"semantics"`
	Packs     []PackVersion `json:"packs"`
}

// A PackVersion identifies what a pack holds.
type PackVersion struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Hash    string `json:"hash"`
}

// SamePacks reports whether two games are played with the very same packs.
func (o Origin) SamePacks(other Origin) bool { return slices.Equal(o.Packs, other.Packs) }

// differences says in what ways now is not the origin that a file records.
func (o Origin) differences(now Origin) (list []string) {
	if o.Semantics != now.Semantics {
		list = append(list, fmt.Sprintf("it was made with semantics version %d, and this is %d", o.Semantics, now.Semantics))
	}
	for _, was := range o.Packs {
		switch is, ok := now.pack(was.Name); {
		case !ok:
			list = append(list, fmt.Sprintf("the pack %s %s is not loaded", was.Name, was.Version))
		case is.Version != was.Version:
			list = append(list, fmt.Sprintf("the pack %s was %s, and is now %s", was.Name, was.Version, is.Version))
		case is.Hash != was.Hash:
			list = append(list, fmt.Sprintf("the pack %s %s has been edited: its hash was %s, and is now %s", was.Name, was.Version, was.Hash, is.Hash))
		}
	}
	for _, is := range now.Packs {
		if _, ok := o.pack(is.Name); !ok {
			list = append(list, fmt.Sprintf("the pack %s %s was not part of that game", is.Name, is.Version))
		}
	}
	return list
}

func (o Origin) pack(name string) (PackVersion, bool) {
	if i := slices.IndexFunc(o.Packs, func(p PackVersion) bool { return p.Name == name }); i >= 0 {
		return o.Packs[i], true
	}
	return PackVersion{}, false
}

// A Mismatch is the error for a save or replay that can be read, but does not
// fit the game at hand.
type Mismatch struct {
	// Reasons has a sentence for each thing that differs or is missing.
	Reasons []string
}

func (m *Mismatch) Error() string {
	return "the file does not fit this game: " + strings.Join(m.Reasons, "; ")
}

func mismatchf(format string, args ...any) *Mismatch {
	return &Mismatch{[]string{fmt.Sprintf(format, args...)}}
}

// A header begins every stored file.
type header struct {
	Kind   string `json:"kind"`
	Format int    `json:"format"`
}

// WithoutBOM drops the byte-order mark that an editor or a shell may give a save or a replay.
func WithoutBOM(data []byte) []byte { return bytes.TrimPrefix(data, []byte("\ufeff")) }

// IsSave reports whether data says that it is a save, as opposed to a replay or
// anything else.
func IsSave(data []byte) bool {
	var h header
	return json.Unmarshal(WithoutBOM(data), &h) == nil && h.Kind == saveKind
}

// SaveOrigin returns what a save was played with.
func SaveOrigin(save []byte) (o Origin, err error) {
	err = json.Unmarshal(WithoutBOM(save), &o)
	return o, err
}

// decodeStored reads the header first, so that a later format is refused as
// such and not for the keys that it has gained.
func decodeStored(data []byte, kind string, into any) error {
	data = WithoutBOM(data)
	var h header
	switch err := json.Unmarshal(data, &h); {
	case err != nil:
		return fmt.Errorf("this is no %s, or a damaged one: %w", kind, err)
	case h.Kind != kind && (h.Kind == saveKind || h.Kind == replayKind):
		return fmt.Errorf("this is a %s, not a %s", h.Kind, kind)
	case h.Kind != kind:
		return errors.New("this is no " + kind)
	case h.Format > storedFormat:
		return fmt.Errorf("this %s has format %d, and only formats up to %d can be read here: it needs a newer program", kind, h.Format, storedFormat)
	case h.Format < 1:
		return fmt.Errorf(`this %s is damaged: it has no "format"`, kind)
	}
	d := json.NewDecoder(bytes.NewReader(data))
	d.DisallowUnknownFields()
	if err := d.Decode(into); err != nil {
		return fmt.Errorf("this %s is damaged: %w", kind, err)
	}
	return nil
}

func encodeStored(file any) []byte {
	data, err := json.Marshal(file)
	if err != nil {
		panic(err) // The stored types hold nothing that JSON cannot.
	}
	return append(data, '\n')
}

// hex64 is stored as text, since many readers of JSON keep only 53 bits.
type hex64 uint64

func (h hex64) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%016x", uint64(h)), nil }

func (h *hex64) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 16, 64)
	*h = hex64(n)
	return err
}

// An exactText is a body's text, which may be any bytes. A JSON string holds valid UTF-8
// only, so any other is stored as {"base64": "..."}.
type exactText string

type textBytes struct {
	Bytes []byte `json:"base64"`
}

func (t exactText) MarshalJSON() ([]byte, error) {
	if utf8.ValidString(string(t)) {
		return json.Marshal(string(t))
	}
	return json.Marshal(textBytes{[]byte(t)})
}

func (t *exactText) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, (*string)(t))
	}
	var raw textBytes
	err := json.Unmarshal(data, &raw)
	*t = exactText(raw.Bytes)
	return err
}

func exactTexts(texts []string) (list []exactText) {
	for _, text := range texts {
		list = append(list, exactText(text))
	}
	return list
}
