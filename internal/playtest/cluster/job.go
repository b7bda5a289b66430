package cluster

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
)

// format is the version of the messages, and of the names on the server.
const format = 2

// A job is all that decides a run's tallies. It holds no code but the packs' own.
type job struct {
	Format    int `json:"format"`
	Semantics int `json:"semantics"`
	// Packs has the SHA-256 of each pack's zip, the game's first.
	Packs     []string    `json:"packs"`
	Sim       sim.Options `json:"sim"`
	Interpret bool        `json:"interpret"`
	// Size is the number of games in a batch, or zero to let a pilot batch decide.
	Size int `json:"size"`
}

func digestOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// newJob also returns the zips by their digests.
func newJob(linked *link.Linked, r Request) (job, map[string][]byte, error) {
	j, zips := job{Format: format, Semantics: body.Semantics, Sim: r.Sim, Interpret: r.Interpret, Size: r.Batch}, map[string][]byte{}
	j.Sim.Workers, j.Sim.Replays, j.Sim.Progress = 0, 0, nil
	for _, p := range linked.Packs {
		var zip bytes.Buffer
		if err := p.WriteZip(&zip); err != nil {
			return job{}, nil, err
		}
		digest := digestOf(zip.Bytes())
		j.Packs, zips[digest] = append(j.Packs, digest), zip.Bytes()
	}
	return j, zips, nil
}

// A jobID is the same for the same job, whoever submits it and when.
type jobID string

func (j *job) id() jobID { return jobID(digestOf(j.file())[:24]) }

// jobFile is the name by which workers fetch the job. They fetch a pack by its digest.
const jobFile = "job"

func (j *job) file() []byte {
	data, _ := json.Marshal(j) // It is plain data.
	return data
}

// checkPlayable returns an error if this program cannot play the job.
func (j *job) checkPlayable() error {
	switch {
	case j.Format != format:
		return fmt.Errorf("the job has format %d, and the worker knows %d", j.Format, format)
	case j.Semantics != body.Semantics:
		return fmt.Errorf("the job is of semantics version %d, and the worker of %d", j.Semantics, body.Semantics)
	case len(j.Packs) == 0:
		return errors.New("the job names no pack")
	}
	return nil
}

// A batch is a message in the work queue.
type batch struct {
	First int `json:"first"`
	Games int `json:"games"`
	// Pilot marks a job's first batch. The worker plays only enough of its games to time them, and
	// advises a batch size.
	Pilot bool `json:"pilot"`
}

// A result has the tallies of some games.
type result struct {
	Report sim.Report `json:"report"`
	// Size is a pilot's advice for the games of a batch.
	Size        int  `json:"size,omitempty"`
	Interpreted bool `json:"interpreted,omitempty"`
}

// A status is the state of a worker's attempt at a batch.
type status string

const (
	statusBegun status = "begun"
	statusDone  status = "done"
	// statusReturned withdraws an attempt: the worker has handed the batch back for reasons of its
	// own, and the attempt does not count.
	statusReturned status = "returned"
	statusFailed   status = "failed"
	// statusRefused is a permanent failure, which is not retried.
	statusRefused status = "refused"
)

// An update is what a worker tells the submitter.
type update struct {
	Batch batch `json:"batch"`
	// Attempt identifies the attempt.
	Attempt string `json:"try"`
	Status  status `json:"status"`
	Result  result `json:"result,omitzero"`
	Reason  string `json:"reason,omitempty"`
}

// encode compresses plain data, since a round robin's tallies repeat every card's name.
func encode(v any) []byte {
	var data bytes.Buffer
	z, _ := gzip.NewWriterLevel(&data, gzip.BestSpeed) // Nothing that writes to memory can fail.
	_ = json.NewEncoder(z).Encode(v)
	_ = z.Close()
	return data.Bytes()
}

const maxDecoded = 256 << 20

func decode(data []byte, v any) error {
	z, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return err
	}
	return json.NewDecoder(io.LimitReader(z, maxDecoded)).Decode(v)
}

func (r *result) add(o *sim.Report) {
	r.Report.Others = append(r.Report.Others, make([]sim.Tally, max(len(o.Others)-len(r.Report.Others), 0))...)
	sums := r.Report.Tallies()
	for i, t := range o.Tallies() {
		sums[i].Merge(t)
	}
	r.Report.Seconds += o.Seconds
}

// adviseSize returns how many games take a second, or longer if the overhead of starting a batch
// would be a noticeable part of that.
func adviseSize(games int, playing, readying time.Duration) int {
	length := min(max(time.Second, 50*readying), 30*time.Second)
	return int(min(max(float64(games)*float64(length)/float64(max(playing, 1)), 1), 1e8))
}
