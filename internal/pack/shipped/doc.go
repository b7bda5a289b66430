// Package shipped is the compiled code of the packs that come with Cantrip. Only
// mains and tests import it.
package shipped

//go:generate go run ../../dev/regen ../../../cards/packs
