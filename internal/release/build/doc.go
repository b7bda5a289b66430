// Package build compiles a game's bodies into a program, with the Go toolchain.
//
// A build copies this module's embedded source to a temporary folder, writes a main
// package and the generated registry into it, and runs go build there (build.go). So it
// works in any folder, and the program may import internal packages. There are three
// kinds:
//
//   - [Release] is a game with its packs, and [Plugin] a mod for one (release.go). output.go
//     puts them in place, and jsmodule.go adds the JavaScript module for a browser.
//   - [Runner] is a program with bodies but no cards, which the tool uses to play compiled
//     (runner.go). It is cached by the keys of its bodies. [Background] builds a full one
//     (runner_full.go), in a process of low priority (background.go, process_*.go).
//
// specialised.go adds a kernel that package specialise has compiled for the rules.
// toolchain.go runs the go command with pinned settings, so that builds are reproducible,
// and toolchain_check.go tells a broken toolchain from a broken game. target.go lists the
// platforms. cache.go is the cache on disk.
package build
