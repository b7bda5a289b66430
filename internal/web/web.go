// Package web has what the pages of the match server and of the studio share:
// the stylesheet, the card renderer and the table, as plain files that need no
// build, and what those must be told of a game.
//
// In static, table.js draws a view and takes answers. It has scene.js resolve the view's
// references, board.js lay out the zones, and prompt.js show the prompt. card.js draws a card,
// look.js chooses its colours from the pack's names, and dom.js makes elements.
package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

//go:embed static
var static embed.FS

// Static serves the shared files. Its place is /web/.
func Static() http.Handler {
	return http.StripPrefix("/web", Files(static, "static"))
}

// Files serves the files in a folder, and lists no folders.
func Files(fsys fs.FS, dir string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { Page(fsys, dir+r.URL.Path)(w, r) })
}

// Page serves one file, whatever the request's path.
func Page(fsys fs.FS, name string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		data, err := fs.ReadFile(fsys, name)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		serve(w, r, name, data)
	}
}

// contentTypes take precedence over the system's, which on Windows may call a script plain text.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml",
}

func serve(w http.ResponseWriter, r *http.Request, name string, data []byte) {
	if t, ok := contentTypes[strings.ToLower(path.Ext(name))]; ok {
		w.Header().Set("Content-Type", t)
	}
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", `"`+Hash(data)+`"`)
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}

// Hash returns a short hash of data, for ETags and URLs.
func Hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}

// Art serves each card's image at /art/PACK:ID, from the packs that linked
// returns at the time. It serves nothing else of a pack.
func Art(linked func() *link.Linked) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		pack, id, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/art/"), ":")
		for _, d := range linked().Named(pack, id) {
			data := d.Art()
			if data == nil || d.Pack() != pack || !strings.HasPrefix(mime.TypeByExtension(path.Ext(d.Card().Image)), "image/") {
				continue
			}
			// An SVG file that is opened by itself could otherwise run scripts as this site.
			w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox")
			serve(w, r, d.Card().Image, data)
			return
		}
		http.NotFound(w, r)
	})
}

// Confine sets the security headers of our pages. Their Content-Security-Policy has browsers refuse
// any request to another site, any inline script or style, and any text that a script would turn
// into markup.
func Confine(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; require-trusted-types-for 'script'")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "no-referrer")
		next.ServeHTTP(w, r)
	})
}
