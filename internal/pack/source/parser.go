package source

import (
	"bytes"
	"path"
	"runtime"
	"sync"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
)

// A parser parses a pack's files while the next ones are read.
type parser struct {
	pack    *Pack
	slots   chan struct{}
	running sync.WaitGroup
	jobs    []*parseJob
}

// A parseJob parses a copy of the file at one index of the pack's files.
type parseJob struct {
	index int
	file  File
}

func newParser(p *Pack) *parser {
	return &parser{pack: p, slots: make(chan struct{}, runtime.GOMAXPROCS(0))}
}

func (ps *parser) start(index int) {
	job := &parseJob{index, ps.pack.files[index]}
	ps.jobs = append(ps.jobs, job)
	if earlier, ok := ps.pack.earlier.files[job.file.Path]; ok && bytes.Equal(earlier.Data, job.file.Data) {
		earlier.stamp = job.file.stamp
		job.file = earlier
		return
	}
	ps.slots <- struct{}{}
	ps.running.Go(func() {
		ps.pack.parse(&job.file)
		<-ps.slots
	})
}

// finish gives the pack its trees and problems, in the order of its files.
func (ps *parser) finish() {
	ps.running.Wait()
	p := ps.pack
	for _, job := range ps.jobs {
		p.files[job.index], p.problems = job.file, append(p.problems, job.file.problems...)
	}
	p.sortFiles()
}

// parse fills in what a file's data says. It does not change the pack.
func (p *Pack) parse(f *File) {
	text, ok := jsontree.Decode(p.displayPath(f.Path), f.Data, &f.problems)
	f.sum = sync.OnceValue(func() string { return sumOf(text) })
	switch {
	case !ok:
	case path.Ext(f.Path) == ".go":
		f.helper = text
	default:
		f.Tree = jsontree.Parse(text, &f.problems)
	}
}
