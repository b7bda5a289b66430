package kernel

import (
	"encoding/json"
	"fmt"
	"strconv"
	"unicode/utf8"
)

// Hex64 is stored as text, since many readers of JSON keep only 53 bits.
type Hex64 uint64

func (h Hex64) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%016x", uint64(h)), nil }

func (h *Hex64) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 16, 64)
	*h = Hex64(n)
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
