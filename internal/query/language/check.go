package language

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/check"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// A checker checks one pack together with those that it requires.
type checker struct {
	// last may be read at any time.
	last atomic.Pointer[result]
	// turn is a lock for the rest, which a request can give up waiting for.
	turn       chan struct{}
	follower   check.Follower
	neighbours []*source.Pack
	scans      int
}

// A result is one check.
type result struct {
	checker *checker
	// packs has the checker's own first.
	packs    []*source.Pack
	linked   *link.Linked
	standIns map[string]*standIn
	// found are the problems as the check gave them, and problems as the editor is to show them.
	found, problems diag.List
}

func (r *result) lacksPack() bool {
	return slices.ContainsFunc(r.linked.Packs, func(p *source.Pack) bool {
		return slices.ContainsFunc(p.Dependencies(), func(d source.Dependency) bool {
			return d.Kind == source.Required && r.linked.Symbols.PackNamed(d.Name.Text) == nil
		})
	})
}

// check returns at once if the snapshot changes none of the packs.
func (f *folder) check(ctx context.Context, s *Snapshot) (r *result, err error) {
	c := &f.checker
	select {
	case c.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	defer func() {
		if fault := recover(); fault != nil {
			c.follower = check.Follower{}
			r, err = nil, fmt.Errorf("internal error in checking %s: %v\n%s", f.root, fault, debug.Stack())
		}
		<-c.turn
	}()
	own, err := f.read(s)
	if err != nil {
		c.last.Store(nil)
		return nil, err
	}
	r = &result{checker: c, standIns: map[string]*standIn{}}
	guessed := false
	for _, v := range f.withRequired(s, own) {
		r.packs, guessed = append(r.packs, v.pack), guessed || v.guessed
		maps.Copy(r.standIns, v.standIns)
	}
	if last := c.last.Load(); last != nil && slices.Equal(last.packs, r.packs) {
		r.linked, r.found = last.linked, last.found
	} else {
		r.linked, r.found = c.follower.Check(r.packs[0], r.packs[1:]...)
	}
	r.placeProblems(guessed)
	c.last.Store(r)
	return r, nil
}

// placeProblems moves what was found in stand-ins to the broken files, and adds what broke those.
func (r *result) placeProblems(guessed bool) {
	if len(r.standIns) == 0 {
		r.problems = r.found
		return
	}
	var lost []string
	for _, s := range r.standIns {
		if strings.TrimSpace(s.lost) != "" {
			lost = append(lost, s.lost)
		}
	}
	for _, d := range check.WithoutMissing(slices.Clone(r.found), lost) {
		span, isThere := place(r.standIns, d.Span)
		if isThere && (!guessed || d.Unreadable) {
			d.Span = span
			r.problems = append(r.problems, d)
		}
	}
	for _, s := range r.standIns {
		r.problems = append(r.problems, s.problems...)
	}
	r.problems = r.problems.Sorted()
}

func place(standIns map[string]*standIn, span diag.Span) (diag.Span, bool) {
	if s := standIns[span.File.Path]; s != nil && span.File.Text == s.text && span.File != s.file {
		return s.place(span)
	}
	return span, true
}

// Problems returns the errors and warnings in the files of the pack at root, and the roots of
// required packs that have some of their own. An error that this pack causes in another, or that
// is in a pack with no files to show, is put on its manifest.
func (s *Snapshot) Problems(ctx context.Context, root string) (problems diag.List, others []string, err error) {
	r, err := s.service.folder(root).check(ctx, s)
	if err != nil {
		return nil, nil, err
	}
	type key struct {
		path    string
		offset  int
		message string
	}
	shown, roots := map[key]bool{}, map[string]string{}
	for _, d := range r.problems {
		owner, isKnown := roots[d.File.Path]
		if !isKnown {
			owner = r.rootOf(d.File.Path)
			roots[d.File.Path] = owner
		}
		if owner != root && owner != "" && !isZip(owner) && !slices.Contains(others, owner) {
			alone, err := s.service.folder(owner).check(ctx, s)
			if err != nil {
				return nil, nil, err
			}
			others = append(others, owner)
			for _, d := range alone.problems {
				shown[key{d.File.Path, d.Offset, d.Message}] = true
			}
		}
		switch {
		case owner == root && d.File.Text == "" && isDir(d.File.Path):
			// An editor cannot open a folder to show it.
			d.Message, d.Span = nameIn(root, d.File.Path)+": "+d.Message, r.manifestStart()
			problems = append(problems, d)
		case owner == root:
			problems = append(problems, d)
		case d.Severity == diag.Error && !shown[key{d.File.Path, d.Offset, d.Message}]:
			d.Message, d.Span = fmt.Sprintf("%s: %s", d.Span, d.Message), r.requiresSpan()
			problems = append(problems, d)
		}
	}
	return problems, others, nil
}

// IsChecked reports whether the latest check of a file's pack covered the file.
func (s *Snapshot) IsChecked(path string) bool {
	root := s.Root(path)
	last := s.service.folder(root).checker.last.Load()
	return last != nil && last.packs[0].Reads(nameIn(root, path))
}

// rootOf returns the root of the innermost of the packs that holds a file, or "" for a shipped one.
func (r *result) rootOf(path string) (root string) {
	for _, p := range r.packs {
		if strings.HasPrefix(path, p.Root()+string(filepath.Separator)) && len(p.Root()) > len(root) {
			root = p.Root()
		}
	}
	return root
}

// requiresSpan returns where the pack's manifest names what it requires, or else its start.
func (r *result) requiresSpan() diag.Span {
	all := r.packs[0].Dependencies()
	if len(all) == 0 {
		return r.manifestStart()
	}
	span, _ := place(r.standIns, all[0].Name.Span)
	return span
}

func (r *result) manifestStart() diag.Span {
	span, _ := place(r.standIns, diag.Span{File: r.packs[0].Manifest().File})
	return span
}
