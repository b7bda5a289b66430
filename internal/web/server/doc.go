// Package server is the match server: it plays a game for people who each get only their own
// seat's view. docs/reference/server-api.md describes its API.
//
// The store, a bbolt file, is the source of truth. For each match it has a record of how it began,
// every move since, and a snapshot after the last. A match in memory (hostedMatch) is a cache of
// that: it is loaded by the first request for it, and evicted when it has been idle.
//
// A request's token names a seat. An answer locks the match, is applied, and is written to the
// store with a new snapshot. Only then is the lock released and are the other seats woken, so no
// client sees what a crash could take back. Bots answer in the same way, from a goroutine that
// runs while one is asked.
//
// The store also keeps each version of the packs that a match uses, so that the match outlives
// edits and updates. See [Server.resume].
//
//	server.go       Server, and the routes
//	api.go          HTTP requests and replies; errors.go has their errors
//	message.go      what a seat is sent, and its JSON
//	socket.go       the same over a WebSocket
//	gameinfo.go     the public description of the game, and the card list
//	start.go        starting a match
//	match.go        applying and storing moves
//	seat.go         one seat's answers, view and log
//	stops.go        passing for people where they do not want to be asked
//	bots.go         the bots' goroutine
//	matchcache.go   which matches are in memory
//	resume.go       rebuilding a match from the store; unresumable.go says why it cannot be
//	versions.go     earlier versions of the packs
//	record.go       what the store keeps of a match; snapshot.go has its latest save
//	store.go        reading and writing that; storepacks.go does so for packs
//	storefile.go    opening, checking and upgrading the file
//	maintenance.go  expiry, and the scan of the store at startup
//	limits.go       rate limits, sizes and timeouts
package server
