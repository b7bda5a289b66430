// Cantrip checks, tests, simulates and builds card games whose cards are data.
//
// The tool has three sets of commands. Those that every release has too are in
// internal/cli/command, and those for writing packs, which a moddable release has too, in
// internal/cli/author. The rest need the Go toolchain or large libraries, and are here, each in
// the file of its name: bind, build, dev, export, gen, import, roll and verify. cluster.go has
// worker, and the flags of sim for a cluster. main.go puts the three sets together.
package main
