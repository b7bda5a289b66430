package unicode15

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
)

func needs15(t *testing.T) {
	if unicode.Version != "15.0.0" {
		t.Skipf("this Go has Unicode %s", unicode.Version)
	}
}

func TestEveryRuneIsAsInGo(t *testing.T) {
	short.Skip(t)
	needs15(t)
	for r := rune(-2); r <= unicode.MaxRune+2; r++ {
		got := [...]bool{IsLetter(r), IsUpper(r), IsDigit(r), IsMark(r), IsNonspacingMark(r), IsDash(r), IsPrint(r), IsGraphic(r), IsLatinOrGreek(r), IsUnspaced(r)}
		want := [...]bool{
			unicode.IsLetter(r), unicode.IsUpper(r), unicode.IsDigit(r), unicode.IsMark(r), unicode.Is(unicode.Mn, r), unicode.Is(unicode.Pd, r),
			strconv.IsPrint(r), strconv.IsGraphic(r), unicode.In(r, unicode.Latin, unicode.Greek),
			unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai),
		}
		cases := [...]rune{upperCase.of(r), lowerCase.of(r), titleCase.of(r), foldedCase.of(r)}
		wantCases := [...]rune{unicode.ToUpper(r), unicode.ToLower(r), unicode.ToTitle(r), foldedCase.of(unicode.SimpleFold(r))}
		if got != want || cases != wantCases || !strings.EqualFold(string(r), string(cases[3])) {
			t.Fatalf("%U: got %v and %U, want %v and %U", r, got, cases, want, wantCases)
		}
		if QuoteRune(r) != strconv.QuoteRune(r) || QuoteRuneToGraphic(r) != strconv.QuoteRuneToGraphic(r) {
			t.Fatalf("%U is quoted as %s and %s", r, QuoteRune(r), QuoteRuneToGraphic(r))
		}
	}
}

func TestTextsAreAsInGo(t *testing.T) {
	needs15(t)
	pieces := append(strings.Split("aAkK\u212a_1-' \"\\\n\x7f\u00a0\u3000ǆǅßΣςσɤé\u0301\ufffd\U0001FAE9—", ""), "\xff", "\xe2\x82")
	random := rand.New(rand.NewPCG(1, 2))
	text := func() (s string) {
		for range random.IntN(5) {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	for range 50_000 {
		s, other := text(), text()
		got := [...]any{ToUpper(s), ToLower(s), ToTitle(s), Title(s), Quote(s), QuoteToGraphic(s), EqualFold(s, other)}
		want := [...]any{
			strings.ToUpper(s), strings.ToLower(s), strings.ToTitle(s), strings.Title(s), //nolint:staticcheck // Bodies have it.
			strconv.Quote(s), strconv.QuoteToGraphic(s), strings.EqualFold(s, other),
		}
		if got != want {
			t.Fatalf("%+q and %+q: got %+q, want %+q", s, other, got, want)
		}
	}
}

// White space is the one property that is left to Go, since Unicode leaves it alone.
func TestWhiteSpaceHasNotChanged(t *testing.T) {
	const want = "\t\n\v\f\r \u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000"
	for r := range rune(unicode.MaxRune + 1) {
		if unicode.IsSpace(r) != strings.ContainsRune(want, r) {
			t.Errorf("%U has changed", r)
		}
	}
}

func TestResultsUseNoTableOfGo(t *testing.T) {
	versioned := regexp.MustCompile(`^(unicode\..*|strings\.(ToUpper|ToLower|ToTitle|Title|EqualFold))$`)
	stable := regexp.MustCompile(`^unicode\.(IsSpace|IsControl|Max.*|ReplacementChar)$`)
	for _, dir := range strings.Fields("effects engine internal/kernel internal/base/fold internal/pack/formula internal/pack/decode internal/pack/link internal/pack/lint internal/pack/merge internal/pack/schema internal/pack/source internal/pack/phrase internal/base/suggest") {
		err := filepath.WalkDir(filepath.Join("..", "..", "..", dir), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
				return err
			}
			fset := token.NewFileSet()
			file, err := parser.ParseFile(fset, path, nil, parser.SkipObjectResolution)
			if err != nil {
				return err
			}
			for n := range ast.Preorder(file) {
				if s, ok := n.(*ast.SelectorExpr); ok {
					if pkg, ok := s.X.(*ast.Ident); ok && versioned.MatchString(pkg.Name+"."+s.Sel.Name) && !stable.MatchString(pkg.Name+"."+s.Sel.Name) {
						t.Errorf("%s: %s.%s changes with the version of Go; use package unicode15", fset.Position(s.Pos()), pkg.Name, s.Sel.Name)
					}
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
