package main

import (
	"bufio"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"time"

	"github.com/cantrip-cards/cantrip/internal/dev/bench/turns"
)

// A session is a job for the command client: games of random answers against its bots. A decision
// is one answer, with the bots' moves after it, the reply, and its share of starting the games.
//
// The first run plays the games to find the requests. Each timed run sends them again, and like
// any client waits for one reply before it sends the next request.
type session struct {
	pack     string
	answers  int
	requests []string
}

// An asker sends a request to a client, and returns the reply.
type asker func(request string) ([]byte, error)

func (s *session) run(t tool) (r turns.Run, err error) {
	cmd := t.command("client", s.pack)
	cmd.Stderr = os.Stderr
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return r, err
	}
	if err := cmd.Start(); err != nil {
		return r, err
	}
	replies := bufio.NewReaderSize(out, 1<<16)
	r, err = s.measure(func(request string) ([]byte, error) {
		if _, err := io.WriteString(in, request+"\n"); err != nil {
			return nil, err
		}
		return replies.ReadBytes('\n')
	})
	return r, errors.Join(err, in.Close(), cmd.Wait())
}

func (s *session) measure(ask asker) (turns.Run, error) {
	if s.requests == nil {
		requests, err := playAtRandom(ask, s.answers)
		if err != nil {
			return turns.Run{}, err
		}
		s.requests = requests
	}
	// Once this is answered the packs are loaded, which is no part of an answer's time.
	if _, err := ask(`{"op": "info"}`); err != nil {
		return turns.Run{}, err
	}
	var replies [][]byte
	start := time.Now()
	for _, request := range s.requests {
		reply, err := ask(request)
		if err != nil {
			return turns.Run{}, err
		}
		replies = append(replies, reply)
	}
	elapsed := time.Since(start)
	// Replies may gain keys, so the digest covers only the choices that they offer.
	digest := sha256.New()
	for _, reply := range replies {
		answers, err := offeredAnswers(reply)
		if err != nil {
			return turns.Run{}, err
		}
		_, _ = fmt.Fprintln(digest, answers)
	}
	return turns.Run{Decisions: float64(s.answers), Seconds: elapsed.Seconds(), Digest: fmt.Sprintf("%.8x", digest.Sum(nil))}, nil
}

// playAtRandom plays game after game until it has given so many answers, and returns its requests.
func playAtRandom(ask asker, answers int) (requests []string, err error) {
	random := rand.New(rand.NewPCG(1, 1))
	var offered []int
	for answers > 0 {
		request := fmt.Sprintf(`{"op": "new", "seed": %d}`, len(requests))
		if len(offered) > 0 {
			request = fmt.Sprintf(`{"op": "answer", "answer": %d}`, offered[random.IntN(len(offered))])
			answers--
		}
		requests = append(requests, request)
		reply, err := ask(request)
		if err != nil {
			return nil, err
		}
		offered, err = offeredAnswers(reply)
		if err != nil {
			return nil, err
		}
	}
	return requests, nil
}

// offeredAnswers returns the answers to a reply's prompt. There are none once the game is over.
func offeredAnswers(line []byte) (answers []int, err error) {
	var reply struct {
		OK    bool
		Error json.RawMessage
		View  struct {
			Prompt struct {
				Options []struct{ Answer int }
				Numbers *struct{ Min, Max int }
			}
		}
	}
	if err := json.Unmarshal(line, &reply); err != nil {
		return nil, fmt.Errorf("a reply of client: %w", err)
	}
	if !reply.OK {
		return nil, fmt.Errorf("client refused a request: %s", reply.Error)
	}
	for _, option := range reply.View.Prompt.Options {
		answers = append(answers, option.Answer)
	}
	if numbers := reply.View.Prompt.Numbers; numbers != nil {
		for answer := range numbers.Max - numbers.Min + 1 {
			answers = append(answers, answer)
		}
	}
	return answers, nil
}
