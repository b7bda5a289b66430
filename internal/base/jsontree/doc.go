// Package jsontree reads JSON as people write it, with comments and trailing commas, into a tree in
// which each [Node] knows its position in the file.
//
// [Parse] first tries a fast recursive-descent parser that accepts only valid files. If that fails,
// hujson parses the file again, and its error becomes a diagnostic with a suggestion. A fuzz test
// keeps the two in agreement.
//
// The files:
//
//	decode.go  a file's bytes as text
//	fast.go    the fast parser
//	parse.go   parsing with hujson, and the messages for syntax errors
//	salvage.go the sound items of a broken list
//	tree.go    Node, and positions inside strings
package jsontree
