// Package link is the pack format. It reads packs from folders, zips or any
// file system, and links a game and its mods into [kernel.Rules] and the units of
// their bodies. Every problem is a [Diagnostic] that points into a file.
//
// The package does not check the Go in bodies, so a release can link it without
// a type checker.
package link

import (
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// A Diagnostic is a problem at a place in a pack's file. It prints with its
// source line, and marshals to what `check --json` prints.
type Diagnostic = diag.Diagnostic

// Diagnostics are all the problems of one run. Their Err method returns nil
// when they are only warnings.
type Diagnostics = diag.List

type node = jsontree.Node
