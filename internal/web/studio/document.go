package studio

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
)

// A document is one object of a file, as the editor last saw it there: a definition, a
// patch or a scenario. It is found again by its text, so the rest of the file may change.
type document struct {
	location
	Original string `json:"original"`
}

func documentOf(n *jsontree.Node) document { return document{locationOf(n.Span), n.Source()} }

// findIn returns the document's object in a file, and whether that is unchanged. One that was
// changed is found by its id. It is nil if it is gone.
func (d document) findIn(root *jsontree.Node) (found *jsontree.Node, same bool) {
	found = d.nearest(root, func(n *jsontree.Node) bool { return n.Source() == d.Original })
	if found != nil {
		return found, true
	}
	was, err := jsonedit.Parse(d.Original)
	if err != nil {
		return nil, false
	}
	return d.nearest(root, func(n *jsontree.Node) bool { return identity(n) == identity(was) }), false
}

// nearest returns the object that fits, and of several the outermost and then the closest.
func (d document) nearest(root *jsontree.Node, fits func(*jsontree.Node) bool) (found *jsontree.Node) {
	distance := func(n *jsontree.Node) int { line := locationOf(n.Span).Line; return max(line-d.Line, d.Line-line) }
	for level := []*jsontree.Node{root}; len(level) > 0 && found == nil; {
		var inner []*jsontree.Node
		for _, n := range level {
			if n.Kind == jsontree.Object && fits(n) && (found == nil || distance(n) < distance(found)) {
				found = n
			}
		}
		for i := 0; i < len(level) && found == nil; i++ {
			n := level[i]
			inner = append(inner, n.Items...)
			for _, m := range n.Members {
				inner = append(inner, m.Value)
			}
		}
		level = inner
	}
	return found
}

// identity is a card's id, or else the first key with its value, such as "deck" "Seeds".
func identity(n *jsontree.Node) [2]string {
	if id := cmp.Or(n.Get("id"), n.Get("name")); id != nil {
		return [2]string{"", id.Text}
	}
	if len(n.Members) == 0 {
		return [2]string{}
	}
	return [2]string{n.Members[0].Key.Text, n.Members[0].Value.Source()}
}

// latest parses a file as it is now, or while that is invalid JSON as the last good version has it.
func (f file) latest() (*jsontree.Node, error) {
	root, err := f.read()
	if data, ok := f.pack.File(f.name); err != nil && ok {
		return f.parse(data)
	}
	return root, err
}

// An openRequest has a definition, or else a place in a file.
type openRequest struct {
	reference
	location
}

func (s *Server) open(_ context.Context, r openRequest) (document, error) {
	v := s.current()
	wanted := document{location: r.location}
	if r.ID != "" {
		d, err := v.definition(r.reference)
		if err != nil {
			return document{}, err
		}
		wanted = documentOf(d.Source())
	}
	f, err := v.fileAt(wanted.File)
	if err != nil {
		return document{}, err
	}
	if r.ID == "" {
		return f.documentAt(r.Line)
	}
	root, err := f.latest()
	if err != nil {
		return document{}, err
	}
	if n, _ := wanted.findIn(root); n != nil {
		return documentOf(n), nil
	}
	return document{}, fmt.Errorf("%s is not written in %s: it was taken out, or is made of a card's text", r.ID, wanted.File)
}

func (f file) documentAt(line int) (document, error) {
	root, err := f.read()
	if err != nil {
		return document{}, err
	}
	for _, n := range append(root.Items, root) {
		if n.Kind == jsontree.Object && locationOf(n.Span).Line+strings.Count(n.Source(), "\n") >= line {
			return documentOf(n), nil
		}
	}
	return document{}, fmt.Errorf("nothing is defined at %s:%d", f.path(), line)
}

// save writes a draft in place of its document. A draft with errors is saved too, as long as
// it is JSON, and the last good version keeps running.
func (s *Server) save(_ context.Context, d draft) (saved document, err error) {
	source, err := d.source()
	if err != nil {
		return saved, err
	}
	f, err := s.current().fileAt(d.File)
	if err != nil {
		return saved, err
	}
	err = s.rewrite(f, func(root *jsontree.Node) (string, error) {
		n, same := d.findIn(root)
		if !same {
			return "", fmt.Errorf("%w: this was changed in %s meanwhile", errConflict, d.File)
		}
		saved = document{locationOf(n.Span), source}
		return jsonedit.Replace(n, source), nil
	})
	return saved, err
}

type newCardRequest struct {
	Name string `json:"name"`
}

// newCard adds a blank card to cards.json.
func (s *Server) newCard(_ context.Context, r newCardRequest) (location, error) {
	name := strings.TrimSpace(r.Name)
	if name == "" {
		return location{}, errors.New("a card needs a name")
	}
	if def, err := s.current().linked.Card(name); err == nil {
		return location{}, fmt.Errorf("there is a card %s already", def.Qualified())
	}
	return s.appendToFile("cards.json", "{\n  \"name\": "+jsonedit.Quote(name)+"\n}")
}
