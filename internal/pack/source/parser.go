package source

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
	jobs  []*parseJob
}

// A parseJob parses the file at one index of the pack's files.
type parseJob struct {
	file     int
	done     chan struct{}
	tree     *jsontree.Node
	problems diag.List
}

func newParser(p *Pack) *parser {
	return &parser{pack: p, slots: make(chan struct{}, runtime.GOMAXPROCS(0))}
}

func (ps *parser) start(index int) {
	job, f := &parseJob{file: index, done: make(chan struct{})}, ps.pack.files[index]
	ps.jobs = append(ps.jobs, job)
	ps.slots <- struct{}{}
	go func() {
		job.tree = ps.pack.parse(f.Path, f.Data, &job.problems)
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
		f.Tree, p.problems = job.tree, append(p.problems, job.problems...)
		switch {
		case f.Tree == nil:
		case IsScenarioFile(f.Path):
			p.scenarios = append(p.scenarios, f.Tree)
		default:
			p.definitions = append(p.definitions, f.Tree)
		}
	}
}

// parse returns nil for a file that is no JSON. It does not change the pack.
func (p *Pack) parse(name string, data []byte, problems *diag.List) *jsontree.Node {
	if earlier := p.earlier[name]; earlier.Tree != nil && bytes.Equal(earlier.Data, data) {
		return earlier.Tree
	}
	if f, ok := jsontree.Decode(p.displayPath(name), data, problems); ok {
		return jsontree.Parse(f, problems)
	}
	return nil
}
