package explain

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

// A Setting says who set one key of a definition.
type Setting struct{ link.Setting }

// Settings returns a definition's by key, and then in the order in which they applied.
func Settings(d link.Definition) (list []Setting) {
	for _, s := range d.Settings() {
		list = append(list, Setting{s})
	}
	return list
}

// Lines returns the value as it is written, less the indentation that all its lines share.
func (s Setting) Lines() []string {
	lines := strings.Split(strings.ReplaceAll(s.Written, "\r", ""), "\n")
	last := lines[len(lines)-1]
	indent := last[:len(last)-len(strings.TrimLeft(last, " \t"))]
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(line, indent)
	}
	return lines
}

// MarshalJSON gives the value as JSON, and its place as a diagnostic does.
func (s Setting) MarshalJSON() ([]byte, error) {
	colon := strings.LastIndexByte(s.At, ':')
	line, _ := strconv.Atoi(s.At[colon+1:])
	var value any = s.Written
	if plain, err := hujson.Standardize([]byte(s.Written)); err == nil {
		value = json.RawMessage(plain)
	}
	return json.Marshal(struct {
		Key        string `json:"key"`
		Value      any    `json:"value"`
		Pack       string `json:"pack"`
		File       string `json:"file"`
		Line       int    `json:"line"`
		Definition string `json:"definition"`
		Replaced   bool   `json:"replaced"`
	}{s.Key, value, s.Pack, s.At[:colon], line, s.Definition, s.Replaced})
}
