// Package transcribe writes down what was just played in a match as a scenario.
//
// [Last] plays the match's answers again, and records what each meant (recorder.go). It then writes
// a scenario that starts just before the last action: the state there is given, the records are
// the steps (writer.go), and what changed is expected (position.go). If that scenario does not pass,
// it starts an action earlier. Once one passes, it leaves out each part that it also passes without.
package transcribe
