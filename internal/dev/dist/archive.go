package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"path"
	"time"
)

// modified is every file's time. A zip can hold none before 1980.
var modified = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// tarball returns a .tar.gz of some files, in a folder.
func tarball(top string, files []file) ([]byte, error) {
	var data bytes.Buffer
	compressor := gzip.NewWriter(&data)
	w := tar.NewWriter(compressor)
	for _, f := range files {
		err := w.WriteHeader(&tar.Header{Name: path.Join(top, f.name), Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: modified})
		if err == nil {
			_, err = w.Write(f.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := errors.Join(w.Close(), compressor.Close())
	return data.Bytes(), err
}

// zipped is tarball for a zip.
func zipped(top string, files []file) ([]byte, error) {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for _, f := range files {
		header := &zip.FileHeader{Name: path.Join(top, f.name), Method: zip.Deflate, Modified: modified}
		header.SetMode(f.mode)
		entry, err := w.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(f.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return data.Bytes(), err
}
