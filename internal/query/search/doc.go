// Package search finds cards by queries in the style of Scryfall's, and knows which definition uses
// which.
//
// An [Index] has a row for each definition. [Index.Search] parses a query by recursive descent,
// compiles the tree into a predicate over rows, and scans all rows. What a term compares, such as a
// column in folded form or the graph of uses, is computed on first use and cached.
//
// The files:
//
//	index.go            Index, its rows and its cached columns
//	parse.go            the query's syntax
//	compile.go          resolving fields, choosing each term's comparison, and sorting
//	compare.go          terms on numbers, enums, types, keywords, text and regular expressions
//	cost.go, colour.go  terms on costs and colours
//	special.go          terms that name no field: is:, has:, uses:, order: and others
//	uses.go             the graph of uses, from references and from the tokens of bodies
//	json.go             results as JSON
package search
