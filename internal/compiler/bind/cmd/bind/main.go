// Bind writes the bindings of an API package, for go:generate. It imports no
// generated code, so it still runs when the bindings are stale.
//
//	bind -o FILE -pkg NAME [-func NAME] IMPORTPATH
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/cantrip-cards/cantrip/internal/compiler/bind"
)

func main() {
	var o bind.Options
	file := flag.String("o", "", "the `file` to write")
	flag.StringVar(&o.Package, "pkg", "", "the `name` of that file's package")
	flag.StringVar(&o.Func, "func", "API", "the `name` of the function that returns the API")
	flag.Parse()
	if *file == "" || o.Package == "" || flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: bind -o FILE -pkg NAME [-func NAME] IMPORTPATH")
		os.Exit(2)
	}
	o.Pattern = flag.Arg(0)
	if err := write(*file, o); err != nil {
		fmt.Fprintln(os.Stderr, "bind:", err)
		os.Exit(1)
	}
}

func write(file string, o bind.Options) error {
	source, err := bind.Generate(o)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return os.WriteFile(file, source, 0o666)
}
