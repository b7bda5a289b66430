// Package browsertest drives pages in headless Chromium, for tests.
package browsertest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
)

// stepTimeout is how long one step may take on a busy machine.
const stepTimeout = time.Minute

// A Browser is a browser process of its own, with one page. A step that does not
// succeed ends the test, so only the test's goroutine may use it.
type Browser struct {
	t   testing.TB
	ctx context.Context
}

// Open starts a browser, 1440 by 900, that ends with the test. If none is on the
// PATH it skips the test, or fails it when CI is set. An uncaught exception or a
// breach of a page's security policy fails the test too.
func Open(t testing.TB) *Browser {
	t.Helper()
	short.Skip(t)
	// chromedp's defaults turn background networking off, and the sandbox only for root.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(find(t)), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"))
	ctx, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, cancel := chromedp.NewContext(ctx)
	var watching sync.WaitGroup
	t.Cleanup(func() {
		cancel()
		release()
		watching.Wait()
	})
	// The browser lives as long as the context of its first action.
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(1440, 900)); err != nil {
		t.Fatalf("starting the browser: %v", err)
	}
	messages := chromedp.Console(ctx)
	watching.Go(func() {
		for m, err := range messages {
			if err != nil {
				return
			}
			if m.IsException() || m.Source == "security" {
				t.Errorf("%s:%d: %v", m.URL, m.Line+1, m)
			}
		}
	})
	return &Browser{t, ctx}
}

func find(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatal("there is no chromium on the PATH, and CI is set")
	}
	t.Skip("there is no chromium on the PATH")
	return ""
}

// Run does any of chromedp's actions and returns its result.
func Run[T any](b *Browser, what string, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, stepTimeout)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		b.t.Fatalf("%s: %v", what, err)
	}
	return result
}

// Eval returns the value of a JavaScript expression, or of the promise that it gives.
func Eval[T any](b *Browser, expression string) T {
	b.t.Helper()
	return Run(b, expression, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Go opens a page.
func (b *Browser) Go(url string) {
	b.t.Helper()
	Run(b, "opening "+url, chromedp.Navigate(url))
}

// Resize sets the size of the window.
func (b *Browser) Resize(width, height int) {
	b.t.Helper()
	Run(b, "resizing", chromedp.EmulateViewport(int64(width), int64(height)))
}

// Until waits for a JavaScript expression to be truthy.
func (b *Browser) Until(expression string) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, 2*stepTimeout)
	defer cancel()
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		// An evaluation fails while the page is being loaded again.
		holds, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+expression+")", chromedp.EvalAwaitPromise))
		if holds {
			return
		}
		if time.Since(start) > stepTimeout {
			b.t.Fatalf("never true: %s (error: %v)\nThe page says:\n%s", expression, err, Eval[string](b, "document.body.innerText"))
		}
	}
}

func query(selector string) string { return "document.querySelector(" + strconv.Quote(selector) + ")" }

// Has reports whether an element matches a CSS selector now.
func (b *Browser) Has(selector string) bool {
	b.t.Helper()
	return Eval[bool](b, query(selector)+" !== null")
}

// Wait waits for the first element that matches a CSS selector to be visible.
func (b *Browser) Wait(selector string) {
	b.t.Helper()
	b.Until(query(selector) + "?.checkVisibility()")
}

// WaitText waits for an element to hold a text.
func (b *Browser) WaitText(selector, text string) {
	b.t.Helper()
	b.Until(fmt.Sprintf("[...document.querySelectorAll(%q)].some((e) => e.textContent.includes(%q))", selector, text))
}

// Text waits for an element and returns its text.
func (b *Browser) Text(selector string) string {
	b.t.Helper()
	b.Wait(selector)
	return Eval[string](b, query(selector)+".textContent")
}

// Click waits until a pointer could reach an element, and clicks it. It finds the point
// and clicks in one script, because between the steps of a real mouse a page may move or
// replace the element.
func (b *Browser) Click(selector string) {
	b.t.Helper()
	b.Until(`((e) => {
		if (!e?.checkVisibility() || e.disabled) return false;
		e.scrollIntoView({block: "center"});
		const r = e.getBoundingClientRect();
		const at = [0.5, ...Array.from({length: 99}, (_, i) => (i + 1) / 100)].map((share) => ({clientX: r.x + r.width * share, clientY: r.y + r.height / 2}))
			.find((p) => e.contains(document.elementFromPoint(p.clientX, p.clientY)));
		if (!at) return false;
		const hit = document.elementFromPoint(at.clientX, at.clientY);
		const send = (type) => hit.dispatchEvent(new PointerEvent(type, {...at, bubbles: true, cancelable: true, detail: 1, pointerType: "mouse"}));
		if (send("pointerdown")) hit.closest("a, button, input, select, textarea, [tabindex]")?.focus();
		send("pointerup");
		send("click");
		return true;
	})(` + query(selector) + `)`)
}

// Press types into whatever has the focus. Package chromedp/kb names the special keys.
func (b *Browser) Press(keys string) {
	b.t.Helper()
	Run(b, "typing", chromedp.KeyEvent(keys))
}

// Screenshot writes the window to NAME.png in the folder CANTRIP_SCREENSHOTS, if that is set.
func (b *Browser) Screenshot(name string) {
	b.t.Helper()
	dir := os.Getenv("CANTRIP_SCREENSHOTS")
	if dir == "" {
		return
	}
	Eval[bool](b, "document.getAnimations().every((a) => !a.cancel())")
	if err := os.WriteFile(filepath.Join(dir, name+".png"), Run(b, "taking a screenshot", chromedp.CaptureScreenshot()), 0o666); err != nil {
		b.t.Fatal(err)
	}
}
