package client

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// maxLine is the longest request. Only a save comes anywhere near it.
const maxLine = 64 << 20

// Serve answers each line of in with one line on out, until in ends. It skips
// blank lines, and fails only if reading or writing does.
func (s *Session) Serve(in io.Reader, out io.Writer) error {
	lines := bufio.NewReader(in)
	for {
		line, tooLong, err := readLine(lines)
		if err != nil && err != io.EOF {
			return err
		}
		var response []byte
		if tooLong {
			response = encode(reply{Error: failf(badRequest, "the line is too long: the limit is %d MiB", maxLine>>20)})
		} else if len(bytes.TrimSpace(line)) > 0 {
			response = s.respond(line)
		}
		if response != nil {
			if _, err := out.Write(append(response, '\n')); err != nil {
				return err
			}
		}
		if err == io.EOF {
			return nil
		}
	}
}

// readLine reads to the end of a line, even of one that is too long to keep.
func readLine(r *bufio.Reader) (line []byte, tooLong bool, err error) {
	for {
		part, err := r.ReadSlice('\n')
		tooLong = tooLong || len(line)+len(part) > maxLine
		if !tooLong {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, tooLong, err
		}
	}
}
