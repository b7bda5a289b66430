package symbols

import (
	"math"
	"path"
	"path/filepath"
	"slices"
	"sort"
	"sync"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/compiler/front"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
	"github.com/cantrip-cards/cantrip/internal/query/language"
)

var analyzer = sync.OnceValue(func() *front.Analyzer {
	a, err := front.NewAnalyzer(effectsapi.API())
	if err != nil {
		panic(err) // The API is generated and embedded.
	}
	return a
})

// A scan finds the occurrences in files of one pack.
type scan struct {
	linked *link.Linked
	pack   *merge.Pack
	scope  *body.Scope
	// from and to bound the offsets that are of interest. What lies outside may be visited too.
	from, to int
	// mayHold, if set, rules out the JSON and the code that need no look.
	mayHold func(text string) bool
	// withoutCode leaves out bodies and templates.
	withoutCode bool
	visit       func(Occurrence)
	// visitCode, if set, is given each code before its occurrences.
	visitCode func(*code, link.Role)
}

func newScan(linked *link.Linked, pack string, visit func(Occurrence)) *scan {
	s := &scan{linked: linked, pack: linked.Symbols.PackNamed(pack), scope: &body.Scope{Name: pack}, to: math.MaxInt, visit: visit}
	for _, scope := range linked.Scopes() {
		if scope.Name == pack {
			s.scope = scope
		}
	}
	return s
}

func scanDocument(doc *language.Document, from, to int, visit func(Occurrence)) {
	s := newScan(doc.Linked, doc.Pack.Name(), visit)
	s.from, s.to = from, to
	s.file(fileOf(doc))
}

// A file is one that may have occurrences.
type file struct {
	*diag.File
	// name is its path within its pack.
	name string
	// items are the values at the top of JSON.
	items []*jsontree.Node
}

const manifestName = "pack.json"

func (f file) isGo() bool { return path.Ext(f.name) == ".go" }

func fileOf(doc *language.Document) file {
	return file{doc.File, doc.Name, decode.OneOrMany(doc.Salvaged())}
}

func manifestOf(p *source.Pack) file {
	return file{p.Manifest().File, manifestName, []*jsontree.Node{p.Manifest()}}
}

func filesOf(p *source.Pack) []file {
	files := []file{manifestOf(p)}
	for _, f := range p.Files() {
		if f.Tree != nil && f.Path != manifestName {
			files = append(files, file{f.Tree.File, f.Path, decode.OneOrMany(f.Tree)})
		}
	}
	for _, f := range p.Helpers() {
		files = append(files, file{File: f, name: "lib/" + filepath.Base(f.Path)})
	}
	return files
}

func (s *scan) overlaps(span diag.Span) bool { return span.Offset <= s.to && s.from <= end(span) }

func (s *scan) skips(text string) bool { return s.mayHold != nil && !s.mayHold(text) }

func (s *scan) file(f file) {
	if f.isGo() && !s.skips(f.Text) {
		s.helpers(f.File)
	}
	first := sort.Search(len(f.items), func(i int) bool { return end(f.items[i].Span) >= s.from })
	for _, item := range f.items[first:] {
		switch {
		case !s.overlaps(item.Span):
			return
		case s.skips(item.Source()):
		case f.name == manifestName:
			s.linked.Symbols.ManifestMentions(s.pack, item, s.mention)
		case source.IsScenarioFile(f.name):
			s.scenario(item)
		default:
			s.linked.Symbols.Mentions(s.pack, item, s.mention)
		}
	}
}

func (s *scan) scenario(n *jsontree.Node) {
	_, mentions := scenario.ReadOne(s.linked, s.pack, n)
	var answers []diag.Span
	if steps := n.Get("steps"); steps != nil {
		for _, step := range steps.Items {
			for _, key := range []string{"choose", "ability"} {
				if answer := step.Get(key); answer != nil {
					answers = append(answers, answer.Span)
				}
			}
		}
	}
	for _, m := range mentions {
		// Only playing it shows whether an answer is a card, or a mode of the same name.
		o := occurrenceOf(m)
		o.uncertain = slices.ContainsFunc(answers, func(a diag.Span) bool { return a.Offset <= o.Offset && o.Offset < end(a) })
		s.visit(o)
	}
}

func (s *scan) mention(m link.Mention) {
	switch {
	case !s.overlaps(m.Node.Span):
	case m.To != nil:
		s.visit(occurrenceOf(m))
	case !s.withoutCode:
		s.code(m)
	}
}

func (s *scan) code(m link.Mention) {
	c := codeIn(m.Node)
	if s.skips(c.text) {
		return
	}
	if s.visitCode != nil {
		s.visitCode(c, m.Role)
	}
	if m.Role == link.Template {
		s.template(c)
	}
	if m.Role == link.Body {
		s.golang(c, analyzer().Unit(&body.Unit{Text: c.text, Signature: m.Kind.Signature(), Scope: s.scope}))
	}
}

func (s *scan) helpers(f *diag.File) {
	scope := s.scope
	i := slices.IndexFunc(scope.Files, func(h body.File) bool { return h.Path == f.Path && h.Text == f.Text })
	if i < 0 {
		// The link ended early, or is older than the file.
		others := slices.DeleteFunc(slices.Clone(scope.Files), func(h body.File) bool { return h.Path == f.Path })
		scope, i = &body.Scope{Name: scope.Name, Names: scope.Names, Uses: scope.Uses, Files: append(others, body.File{Path: f.Path, Text: f.Text})}, len(others)
	}
	c := &code{text: f.Text, file: f}
	if s.visitCode != nil {
		s.visitCode(c, link.Body)
	}
	s.golang(c, analyzer().Helpers(scope, &scope.Files[i]))
}

func occurrenceOf(m link.Mention) Occurrence {
	o := Occurrence{Symbol: symbolOf(m.To), Declares: m.Role == link.Declaration, declared: m.To, whole: m.Object}
	o.form = map[link.Role]form{link.FormerID: formerID, link.DisplayName: displayName, link.InFormula: formulaName}[m.Role]
	skipped := o.Symbol.qualifier(m.Node.Text[m.Offset:][:m.Length])
	o.Span = m.Node.Within(m.Offset+skipped, m.Length-skipped)
	return o
}
