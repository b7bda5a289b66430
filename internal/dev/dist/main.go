// Dist writes the tool's archives and the VS Code extension, with their checksums. Run it in the module's root:
//
//	dist [-o dist] [-targets linux/amd64,...] VERSION
//
// The same source, version and toolchain give the same bytes.
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

const desktops = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

func main() {
	dir := flag.String("o", "dist", "the `folder` to write to")
	targets := flag.String("targets", desktops, "the platforms, each as OS/ARCH")
	flag.Parse()
	if err := run(*dir, flag.Arg(0), strings.Split(*targets, ",")); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

var plainVersion = regexp.MustCompile(`^[\w.+-]+$`)

func run(dir, version string, targets []string) error {
	if !plainVersion.MatchString(version) {
		return fmt.Errorf("%q is no version, such as v1.0.0", version)
	}
	scratch, err := os.MkdirTemp("", "cantrip-dist-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	shared, err := sharedFiles()
	if err := errors.Join(err, os.MkdirAll(dir, 0o777)); err != nil {
		return err
	}
	var sums bytes.Buffer
	write := func(name string, data []byte) error {
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(data), name)
		fmt.Println(filepath.Join(dir, name))
		return os.WriteFile(filepath.Join(dir, name), data, 0o666)
	}
	for _, target := range targets {
		system, processor, ok := strings.Cut(target, "/")
		if !ok {
			return fmt.Errorf("the target %q is not OS/ARCH", target)
		}
		files, err := toolFiles(scratch, version, system, processor)
		if err != nil {
			return err
		}
		top := strings.Join([]string{"cantrip", version, system, processor}, "-")
		name, pack := top+".tar.gz", tarball
		if system == "windows" {
			name, pack = top+".zip", zipped
		}
		data, err := pack(top, append(files, shared...))
		if err == nil {
			err = write(name, data)
		}
		if err != nil {
			return err
		}
	}
	vsix, err := extension(scratch, version)
	if err == nil {
		err = write("cantrip-"+version+".vsix", vsix)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "SHA256SUMS"), sums.Bytes(), 0o666)
}
