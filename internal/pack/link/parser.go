package link

import (
	"bytes"
	"runtime"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// A parser parses a pack's JSON files while the next ones are read.
type parser struct {
	pack  *Pack
	slots chan struct{}
	jobs  []*parsing
}

// A parsing is that of one file, which is an index of the pack's.
type parsing struct {
	file     int
	done     chan struct{}
	tree     *node
	problems diag.List
}

func newParser(p *Pack) *parser {
	return &parser{pack: p, slots: make(chan struct{}, runtime.GOMAXPROCS(0))}
}

func (ps *parser) start(index int) {
	job, f := &parsing{file: index, done: make(chan struct{})}, ps.pack.files[index]
	ps.jobs = append(ps.jobs, job)
	ps.slots <- struct{}{}
	go func() {
		job.tree = ps.pack.parse(f.path, f.data, &job.problems)
		<-ps.slots
		close(job.done)
	}()
}

// finish gives the pack its trees and problems, in the order of its files.
func (ps *parser) finish() {
	p := ps.pack
	for _, job := range ps.jobs {
		<-job.done
		f := &p.files[job.file]
		f.tree, p.problems = job.tree, append(p.problems, job.problems...)
		switch {
		case f.tree == nil:
		case isScenarioFile(f.path):
			p.tests = append(p.tests, f.tree)
		default:
			p.defs = append(p.defs, f.tree)
		}
	}
}

// parse returns nil for a file that is no JSON. It does not change the pack.
func (p *Pack) parse(name string, data []byte, problems *diag.List) *node {
	if earlier := p.earlier[name]; earlier.tree != nil && bytes.Equal(earlier.data, data) {
		return earlier.tree
	}
	if f, ok := jsontree.Decode(p.shown(name), data, problems); ok {
		return jsontree.Parse(f, problems)
	}
	return nil
}
