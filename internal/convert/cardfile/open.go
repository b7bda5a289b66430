package cardfile

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
)

// maxSize is the most that a file may hold or unpack to.
const maxSize = 1 << 30

var errSize = errors.New("the file is too large: the limit is 1 GiB")

func newReader(name string, o Options) *reader {
	return &reader{Options: o, path: name, known: map[string]bool{}}
}

// Open reads a file, or a folder of Forge scripts. The error is an [OptionError],
// an [fs.PathError], or else the fault of the content.
func Open(name string, o Options) (*List, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	r := newReader(name, o)
	if info, err := f.Stat(); err == nil && info.IsDir() {
		if err := r.readForgeFolder(os.DirFS(name)); err != nil {
			return nil, err
		}
		return r.finish()
	}
	data, err := readAll(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return Read(name, data, o)
}

// Read is [Open] for a file's content. The name is only for messages.
func Read(name string, data []byte, o Options) (*List, error) {
	r := newReader(name, o)
	if err := r.readCompressed(data); err != nil {
		return nil, err
	}
	return r.finish()
}

func readAll(from io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(from, maxSize+1))
	if len(data) > maxSize {
		return nil, errSize
	}
	return data, err
}

func hasMagic(data []byte, with string) bool { return bytes.HasPrefix(data, []byte(with)) }

// readCompressed takes off one gzip or zip, as databases are downloaded.
func (r *reader) readCompressed(data []byte) error {
	switch {
	case hasMagic(data, "\x1f\x8b"):
		z, err := gzip.NewReader(bytes.NewReader(data))
		if err == nil {
			data, err = readAll(z)
		}
		if err != nil {
			return r.errorf("broken gzip: %v", err)
		}
	case hasMagic(data, "PK\x03\x04"):
		return r.readZip(data)
	}
	return r.read(data)
}

func (r *reader) readZip(data []byte) error {
	z, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return r.errorf("broken xlsx or zip: %v", err)
	}
	var size uint64
	var files []string
	for _, f := range z.File {
		size += min(f.UncompressedSize64, maxSize+1)
		if size > maxSize {
			return r.errorf("%v", errSize)
		}
		if !f.FileInfo().IsDir() && !strings.HasPrefix(path.Base(f.Name), ".") {
			files = append(files, f.Name)
		}
	}
	switch {
	case slices.Contains(files, "[Content_Types].xml"):
		return r.readXLSX(data)
	case slices.Contains(files, "mimetype"):
		return r.errorf("this is an OpenDocument file; save it as xlsx or CSV")
	case len(files) != 1:
		return r.readForgeFolder(z)
	}
	data, err = fs.ReadFile(z, files[0])
	if err != nil {
		return r.errorf("broken zip: %v", err)
	}
	return r.read(data)
}

func (r *reader) read(data []byte) error {
	switch {
	case hasMagic(data, "SQLite format 3\x00"):
		return r.readSQLite(data)
	case r.Sheet != "":
		return OptionError("--sheet: " + r.path + " is neither xlsx nor SQLite, so it has no sheets")
	case hasMagic(data, "\xd0\xcf\x11\xe0"):
		return r.errorf("this is an old Excel file, or one with a password; save it as xlsx or CSV")
	}
	text, err := r.decode(data)
	if err != nil {
		return err
	}
	if m := fenced.FindStringSubmatch(head(text)); m != nil {
		text = "\n" + strings.TrimSuffix(strings.TrimSpace(text[len(m[0]):]), "```")
	}
	switch {
	case strings.TrimSpace(text) == "":
		return r.errorf("the file is empty")
	case r.Separator != 0:
	case jsonStart.MatchString(head(text)):
		return r.readJSON(text)
	case xmlStart.MatchString(head(text)):
		return r.readXML(text)
	case isForge(text):
		r.readForge(r.path, text)
		return nil
	}
	return r.readCSV(text)
}

// fenced matches the start of a text that was copied out of Markdown.
var fenced = regexp.MustCompile("^```\\w*\n")

// head returns as much of a text as tells its format.
func head(text string) string { return text[:min(len(text), 1<<16)] }
