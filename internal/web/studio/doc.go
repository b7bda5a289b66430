// Package studio is the designer's web application: a gallery, a card editor, a table, a deck
// builder and a balance page, all of which follow the packs' files while they are edited.
//
// The files are the source of truth. Whenever they change and have no errors, they become a new
// immutable version, and each request works on the one that is current. After a broken edit the
// last good version stays. The pages learn of both from a stream of server-sent events.
//
// The editor never changes a version. A draft is checked by linking a copy of the packs with the
// draft in place. A save edits the file's text so that its layout and comments stay, fails if
// another program has changed that definition meanwhile, and then reloads.
//
//	server.go, api.go       Server, the routes, and JSON requests
//	origin.go               refusing requests from other sites
//	reload.go, status.go    versions, and the status that the pages follow
//	scenarios.go            playing the scenarios after each reload
//	gallery.go              search, facets, and links between definitions
//	document.go             opening and saving one definition
//	draft.go, fields.go     checking a draft, and showing it as fields
//	files.go                reading and rewriting a pack's files
//	decks.go, deckfile.go   the deck builder, and its edits to a file
//	table.go, tableapi.go   the match, with undo and bots; package transcribe saves it as a scenario
//	byhand.go               changing the position by hand
//	sandbox.go              rules for a pack that has none yet
//	balance.go              bot games and their report
//
// In static, app.js is the shell, and lists each page's module.
package studio
