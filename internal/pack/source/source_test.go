package source_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

type files map[string]string

const manifest = `{"format": 1, "name": "game"}`

func mapFS(content files) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range content {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func read(t *testing.T, content files) *source.Pack {
	t.Helper()
	p, err := source.Read(mapFS(content), "")
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestUnreadableFiles(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "a.json:1:1: broken JSON: the file is empty",
		"[\n{\"name\": \"A\"}\n\n":     "a.json:2:14: broken JSON: the file ends too soon",
		"{\"name\": \"Dr\xf4ne\"}":     "a.json:1:13: the file is not UTF-8",
		strings.Repeat("[", 1_000_000): "a.json:1:201: nested too deeply: the limit is 200",
	} {
		problems := read(t, files{"pack.json": manifest, "a.json": text}).Problems()
		if len(problems) != 1 || !strings.HasPrefix(problems[0].String(), want) {
			t.Errorf("got %v\nwant %s", problems, want)
		}
	}
}

func zipOf(t *testing.T, content files, change func(*zip.FileHeader)) []byte {
	t.Helper()
	var b bytes.Buffer
	z := zip.NewWriter(&b)
	for _, name := range slices.Sorted(maps.Keys(content)) {
		size := uint64(len(content[name]))
		header := &zip.FileHeader{Name: name, CompressedSize64: size, UncompressedSize64: size}
		if change != nil && name != "pack.json" {
			change(header)
		}
		w, err := z.CreateRaw(header)
		if err == nil {
			_, err = w.Write([]byte(content[name]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := z.Close(); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func TestZips(t *testing.T) {
	pack := read(t, files{"pack.json": manifest, "a/b.json": `{"name": "A"}`, "assets/a.png": "art"})
	var written bytes.Buffer
	if err := pack.WriteZip(&written); err != nil {
		t.Fatal(err)
	}
	if p, err := source.ReadZip(written.Bytes(), "z"); err != nil || !p.HasAsset("assets/a.png") {
		t.Errorf("the zip lacks the asset: %v", err)
	}
	inFolder := zipOf(t, files{"game/pack.json": manifest, "game/b.json": `{"name": "A"}`, "__MACOSX/game/._b.json": "?"}, nil)
	for _, data := range [][]byte{written.Bytes(), inFolder} {
		if p, err := source.ReadZip(data, "z"); err != nil || len(p.Problems()) > 0 || p.Hash() != pack.Hash() {
			t.Errorf("the zip is not the pack: %v", err)
		}
	}
	for _, c := range []struct {
		name   string
		change func(*zip.FileHeader)
		want   string
	}{
		{"../a.json", nil, "leads outside"},
		{`a\..\..\a.json`, nil, "leads outside"},
		{"/a.json", nil, "leads outside"},
		{"C:/a.json", nil, "leads outside"},
		{"a.json", func(h *zip.FileHeader) { h.SetMode(fs.ModeSymlink) }, "is a link"},
		{"a.json", func(h *zip.FileHeader) { h.UncompressedSize64 = 2 << 30 }, "the limit is 1 GiB"},
		{"a.json", func(h *zip.FileHeader) { h.UncompressedSize64 = 300 << 20 }, "the limit is 256 MiB"},
	} {
		p, err := source.ReadZip(zipOf(t, files{"pack.json": manifest, c.name: "[]"}, c.change), "z")
		if err == nil {
			err = p.Problems().Err()
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
}

func TestAPackReadsNothingOutsideItself(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, mapFS(files{"game/pack.json": manifest, "secret.json": `{"name": "Secret"}`})); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("../secret.json", filepath.Join(dir, "game", "a.json")); err != nil {
		t.Skip("there are no links here:", err)
	}
	p, err := source.Open(filepath.Join(dir, "game"))
	if err != nil {
		t.Fatal(err)
	}
	if problems := p.Problems(); len(problems) != 1 || !strings.Contains(problems[0].Message, "cannot be read") {
		t.Errorf("got %v, want the link refused", problems)
	}
	if _, err := source.Open(filepath.Join(dir, "none")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing pack gives %v", err)
	}
}
