// Package source is the first phase of loading a game: it reads the files of one pack
// into a [Pack], which holds their bytes and their parsed JSON. It looks at no other
// pack and at no definition; packages merge and link do that.
//
// A Pack is immutable, and callers must not change what its methods return. [Pack.With]
// gives a copy in which one file reads otherwise, as for an editor's unsaved text.
//
//	open.go      finds a pack by name: a folder, a zip or a shipped pack
//	read.go      walks a file system, within the size limits and the "ignore" globs
//	parser.go    parses the files in parallel, and reuses an earlier version's trees
//	manifest.go  the name, version and dependencies in pack.json
//	edit.go      a pack whose manifest is not the one on disk
//	zip.go       reads and writes zips
//	pack.go      the Pack and its hash; files.go has its files
package source
