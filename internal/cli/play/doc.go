// Package play plays a match of any pack in the terminal. It shows a person only their seat's
// view, and reads lines, so that its input may be piped.
//
// [Session.Play] loops: the bots answer until a person is asked, the match is saved, that person
// is shown what is new, and their lines are read until one changes the match.
//
//	session.go   the loop, and handing the screen over in hot-seat play
//	seats.go     who plays, and the bots' answers
//	prompt.go    showing a prompt, and parsing an answer
//	commands.go  what can be typed in place of an answer; look.go has look
//	table.go     drawing a view
//	log.go       the log, shortened for a player
//	screen.go    input, colours and wrapping
//	saver.go     the save file and its lock
package play
