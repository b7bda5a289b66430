// Package cluster spreads a simulation over workers, through NATS JetStream.
//
// A submitter puts batches of games in a work queue. A worker takes one, fetches the job and its
// packs from the submitter, and reports the tallies to it. The submitter adds them up, and stores
// the sum on the server as a checkpoint.
//
//	submitter --batches--> stream --> worker
//	          <-checkpoint->
//	submitter <--requests for files, and updates-- worker
//
// So the server needs one stream and one consumer, and stores little however large the packs and
// however long the job. A message that may exceed the server's payload limit is sent in parts. Any
// message may be lost or duplicated: the submitter queues a batch again until it has the result,
// and counts that once.
//
// The files:
//
//	job.go                 the messages: job, batch, update and result
//	submit.go              the submitter's loop
//	tracker.go             its batches, attempts and sum
//	checkpoint.go          storing and resuming a job
//	faults.go              reproducing the workers' faults locally
//	work.go, play.go       the worker's loop, and playing a batch
//	cache.go               a worker's cache of jobs and games
//	server.go, limits.go   the connection, retries, and the server's limits
//	queue.go               the stream and its subjects
//	requests.go, parts.go  messages between workers and the submitter
package cluster
