package check

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
	"github.com/cantrip-cards/cantrip/interp"
)

var (
	editCount = flag.Int("edits", 12, "how many random edits each game gets")
	editSeed  = flag.Uint64("seed", 1, "the seed of the random edits")
)

const testPacks = "../../dev/testpacks/packs/"

func TestFollowerAgreesAfterRandomEdits(t *testing.T) {
	short.Skip(t)
	t.Parallel()
	for _, names := range [][]string{
		{"testdata/tangle"}, {"duel", "stormfront"}, {"duel", testPacks + "duel-phrases"}, {"delve"}, {"eights", testPacks + "eights-joker"},
		{testPacks + "hive", testPacks + "hive-mod"}, {testPacks + "numbers", testPacks + "numbers-mod"}, {testPacks + "lanes"},
	} {
		t.Run(path.Base(names[len(names)-1]), func(t *testing.T) {
			t.Parallel()
			edits := *editCount
			if len(names) == 1 && strings.HasPrefix(names[0], "testdata") {
				edits *= 20 // It is small, and has all that one definition can want of another.
			}
			followEdits(t, newEditor(t, names), edits)
		})
	}
}

func followEdits(t *testing.T, e *editor, edits int) {
	var f Follower
	var base *merge.Stats
	var earlier *link.Linked
	var earlierLines []string
	backend, quick := interp.New(effectsapi.API()), 0
	for range edits {
		packs := e.read(t)
		got, gotProblems := f.Check(packs[0], packs[1:]...)
		want, wantProblems := Packs(packs[0], packs[1:]...)
		gotLines, wantLines := describe(got, gotProblems), describe(want, wantProblems)
		if wantProblems.Err() == nil && gotProblems.Err() == nil && want.Playable() {
			gotLines, wantLines = append(gotLines, play(t, backend, got)), append(wantLines, play(t, backend, want))
		}
		if !slices.Equal(gotLines, wantLines) {
			t.Fatalf("after these edits:\n%s\n(-fresh +followed):\n%s", e.story(), gocmp.Diff(wantLines, gotLines))
		}
		if earlier != nil && !slices.Equal(describe(earlier, nil), earlierLines) {
			t.Fatalf("an earlier link has changed after these edits:\n%s", e.story())
		}
		if earlier == nil || e.random.IntN(8) == 0 {
			earlier, earlierLines = got, describe(got, nil)
		}
		if got.Symbols.Stats == base {
			quick++
		}
		base = got.Symbols.Stats
		e.step(packs, wantProblems.Err() != nil)
	}
	t.Logf("%d of %d versions took no full link", quick, edits)
	if quick < edits/5 {
		t.Error("that is too few to test anything")
	}
}

// play returns the digests of two games between random bots.
func play(t *testing.T, backend *interp.Interpreter, l *link.Linked) string {
	// An edit may make a game endless, and the budget that ends it is large.
	rules := *l.Rules
	rules.Work, rules.Decisions = 200_000, 300
	limited := *l
	limited.Rules = &rules
	game, err := loaded.New(backend, &limited)
	if err != nil {
		t.Fatal(err)
	}
	report, err := sim.Run(t.Context(), game, sim.Options{Games: 2, Workers: 1, Each: true})
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(report.Digests, report.Faults)
}

// An editor makes random edits, most of them plausible, to packs in memory.
type editor struct {
	random *rand.Rand
	names  []string
	packs  []*source.Pack
	// files are the packs as they are now, sound as they last were with no errors, and first as they began.
	files, sound, first []fstest.MapFS
	log                 []string
}

func newEditor(t *testing.T, names []string) *editor {
	e := &editor{random: rand.New(rand.NewPCG(*editSeed, 0)), names: names, packs: make([]*source.Pack, len(names))}
	for _, name := range names {
		p, err := source.Open(name)
		if err != nil {
			t.Fatal(err)
		}
		files := fstest.MapFS{}
		for _, f := range p.Files() {
			files[f.Path] = &fstest.MapFile{Data: f.Data}
		}
		e.files = append(e.files, files)
	}
	e.sound, e.first = cloneAll(e.files), cloneAll(e.files)
	return e
}

func cloneAll(packs []fstest.MapFS) (clones []fstest.MapFS) {
	for _, files := range packs {
		clones = append(clones, maps.Clone(files))
	}
	return clones
}

func (e *editor) read(t *testing.T) []*source.Pack {
	for i, files := range e.files {
		var err error
		e.packs[i], err = source.Reread(files, path.Base(e.names[i]), e.packs[i])
		if err != nil {
			t.Fatal(err)
		}
	}
	return slices.Clone(e.packs)
}

// story returns the edits since all were last taken back.
func (e *editor) story() string { return strings.Join(e.log[max(len(e.log)-1, 0)/50*50:], "\n") }

func pick[T any](e *editor, list []T) T { return list[e.random.IntN(len(list))] }

// step makes the next edit. Errors are taken back after a while, so that games get played.
func (e *editor) step(packs []*source.Pack, broken bool) {
	if !broken {
		e.sound = cloneAll(e.files)
	}
	if len(e.log)%50 == 49 {
		e.files, e.log = cloneAll(e.first), append(e.log, "take back all edits")
		return
	}
	i := e.random.IntN(len(packs))
	files := slices.DeleteFunc(slices.Clone(packs[i].Files()), func(f source.File) bool {
		return f.Tree == nil && path.Ext(f.Path) != ".go" || strings.HasSuffix(f.Path, ".test.json") && e.random.IntN(8) > 0
	})
	if broken && e.random.IntN(2) == 0 || len(files) == 0 {
		e.files, e.log = cloneAll(e.sound), append(e.log, "take back the errors")
		return
	}
	f := pick(e, files)
	if f.Tree == nil {
		text := strings.Replace(string(f.Data), pick(e, []string{"\nfunc ", "1"}), pick(e, []string{"\n\nfunc ", "2"}), 1)
		e.files[i][f.Path], e.log = &fstest.MapFile{Data: []byte(text)}, append(e.log, "change "+f.Path)
		return
	}
	var others []*jsontree.Node
	for _, p := range packs[:i+1] {
		for _, file := range p.DefinitionFiles() {
			others = append(others, decode.OneOrMany(file)...)
		}
	}
	text, object := f.Tree.File.Text, f.Tree
	if len(f.Tree.Items) > 0 {
		object = pick(e, f.Tree.Items)
	}
	n, replacement := e.change(object, others)
	e.files[i][f.Path] = &fstest.MapFile{Data: []byte(text[:n.Offset] + replacement + text[n.Offset+n.Length:])}
	e.log = append(e.log, fmt.Sprintf("%s: %.300q to %.300q", n.Span, n.Source(), replacement))
}

// change returns a value within an object, and what to write in its place.
func (e *editor) change(object *jsontree.Node, others []*jsontree.Node) (*jsontree.Node, string) {
	other := pick(e, others)
	if len(object.Members) == 0 || len(other.Members) == 0 {
		return object, other.Source()
	}
	id := func(n *jsontree.Node) string { return cmp.Or(n.Get("id"), n.Get("name"), n.Members[0].Value).Source() }
	written := func(members []jsontree.Member, more ...string) string {
		for _, m := range members {
			more = append(more, m.Key.Source()+": "+m.Value.Source())
		}
		return "{" + strings.Join(more, ", ") + "}"
	}
	without := func(key string) []jsontree.Member {
		return slices.DeleteFunc(slices.Clone(object.Members), func(m jsontree.Member) bool { return m.Key.Text == key })
	}
	newName, borrowed := fmt.Sprintf(`"name": "New %d"`, e.random.IntN(20)), []jsontree.Member{pick(e, other.Members)}
	switch e.random.IntN(16) {
	case 0:
		return object, "\n" + object.Source()
	case 1:
		return object, written(without("name"), newName) + ", " + object.Source()
	case 2:
		return object, written(without("name"), newName, `"was": `+id(object))
	case 3:
		return object, object.Source() + ", " + written(nil, newName, `"extends": `+id(other))
	case 4:
		return object, object.Source() + ", " + written(borrowed, `"patch": `+id(object))
	case 5:
		return object, pick(e, []string{"{", other.Source() + ", " + object.Source(), object.Source() + `, {"remove": ` + id(other) + "}"})
	case 6, 7:
		// The comma after it goes too.
		rest := object.File.Text[object.Offset+object.Length:]
		gone := *object
		gone.Length += len(rest) - len(strings.TrimPrefix(rest, ","))
		return &gone, ""
	case 8:
		return object, written(without(pick(e, object.Members).Key.Text))
	case 9, 10:
		return object, written(append(without(borrowed[0].Key.Text), borrowed...))
	}
	n := object
	for len(n.Members)+len(n.Items) > 0 {
		if len(n.Items) > 0 {
			n = pick(e, n.Items)
		} else {
			n = pick(e, n.Members).Value
		}
	}
	if digit := strings.IndexAny(n.Source(), "123456789"); digit >= 0 {
		return n, n.Source()[:digit] + fmt.Sprint(1+e.random.IntN(12)) + n.Source()[digit+1:]
	}
	if n.Kind == jsontree.String {
		return n, pick(e, []string{n.Source()[:n.Length-1] + ` "`, n.Source()[:n.Length-1] + `x"`, id(other)})
	}
	return n, "null"
}
