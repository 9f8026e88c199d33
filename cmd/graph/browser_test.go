//go:build browser

package main

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var screenshots = flag.String("screenshots", "", "a folder in which to save pictures of the page")

type browser struct {
	t   *testing.T
	ctx context.Context
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	get(b, chromedp.Steps(steps...))
}

func get[T any](b browser, action chromedp.Action[T]) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, action)
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

// expect waits for a JavaScript expression, as a string, to contain want.
func (b browser) expect(expression, want string) {
	b.t.Helper()
	var got string
	for range 100 {
		if got = get(b, chromedp.Evaluate[string]("String("+expression+")")); strings.Contains(got, want) {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
	b.t.Fatalf("%s is %q, want %q", expression, got, want)
}

// middle scrolls to the first identifier with some text below a selector, and returns its middle.
func (b browser) middle(selector, text string) (x, y float64) {
	at := get(b, chromedp.Evaluate[[]float64](`{
		const found = [...document.querySelectorAll("`+selector+` [data-i]")].find((e) => e.textContent === "`+text+`");
		found.scrollIntoView({block: "center"});
		const box = found.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2] }`))
	return at[0], at[1]
}

func (b browser) click(selector, text string) { b.do(chromedp.MouseClickXY(b.middle(selector, text))) }

const (
	isOpen   = `!document.getElementById("inspector").hidden`
	shown    = `document.getElementById("inspector").innerText.replace(/\s+/g, " ")`
	current  = `document.activeElement.querySelector(".current").textContent + "."`
	focused  = `document.activeElement.getAttribute("aria-label")`
	backdrop = `getComputedStyle(document.body).backgroundColor`
)

func TestPageInBrowser(t *testing.T) {
	page := filepath.Join(t.TempDir(), "review.html")
	if err := os.WriteFile(page, sampleReview(t)("--format", "html"), 0o666); err != nil {
		t.Fatal(err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.WindowSize(1400, 1000), chromedp.Flag("disable-smooth-scrolling", true), chromedp.WSURLReadTimeout(time.Minute))
	ctx, cancel := chromedp.NewExecAllocator(t.Context(), options...)
	defer cancel()
	ctx, cancel = chromedp.NewContext(ctx)
	defer cancel()
	b := browser{t, ctx}
	b.do(chromedp.Navigate("file://" + page))

	// The repository's text stays text, and nothing is loaded.
	b.expect(`document.title`, "graph review: 1 error")
	b.expect(`document.getElementById("findings").innerText`, "<img src=x onerror=alert(1)>")
	b.expect(`document.getElementById("diff").innerText`, "</script><script>")
	b.expect(`document.images.length + performance.getEntriesByType("resource").length === 0`, "true")
	b.expect(`document.querySelectorAll("#reach path.broken").length === 1`, "true")

	// A deleted row is looked up at the base, and others at the head.
	b.click(".del", "price")
	b.expect(shown, "price looked up at the base × Declarations (1) exact structural function price shop.py:1")
	b.expect(shown, "References (2) exact structural")
	b.expect(`document.querySelector("#inspector a").href`, "vscode://file"+filepath.Dir(page)+"/shop.py:1")
	b.click(".add", "cost")
	b.expect(shown, "cost looked up at the head")
	b.expect(shown, "References (1) exact structural function total shop.py:8")
	b.expect(shown, "function _tax (after it)")
	b.click(".add", "items")
	b.expect(shown, "Declarations unavailable it is a local name")
	b.expect(shown, "Occurrences (200) guess textual")
	b.expect(shown, "These are the first 200; there are more.")
	b.do(chromedp.Click(chromedp.ID("close")))
	b.expect(isOpen, "false")
	b.expect(current, "items.")

	// Each region is one Tab stop, in which the arrows move.
	b.do(chromedp.KeyEvent(kb.Home))
	b.expect(current, "price.")
	b.do(chromedp.KeyEvent(kb.ArrowDown))
	b.expect(current, "cost.")
	b.do(chromedp.KeyEvent(kb.ArrowRight))
	b.expect(current, "item.")
	b.do(chromedp.KeyEvent(kb.ArrowLeft))
	for _, key := range []string{kb.Enter, " "} {
		b.do(chromedp.KeyEvent(key))
		b.expect(`document.activeElement.id`, "inspector")
		b.expect(shown, "cost looked up at the head")
		b.do(chromedp.KeyEvent(kb.Escape))
		b.expect(isOpen, "false")
		b.expect(current, "cost.")
	}
	b.expect(focused, "shop.py")
	b.do(chromedp.KeyEvent(kb.Tab))
	b.expect(focused, "torn.py")

	// Selecting text opens nothing, by dragging or by a double click.
	selected := func(want string) {
		b.expect(`getSelection()`, want)
		time.Sleep(600 * time.Millisecond) // a click opens only once it has proved to be single
		b.expect(isOpen, "false")
		b.expect(`getSelection().removeAllRanges()`, "undefined")
	}
	x, y := b.middle(".del", "price")
	b.do(chromedp.DragAndDropXY(x-14, y, x+14, y))
	selected("ric")
	b.do(chromedp.MouseClickXY(x, y), chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	selected("price")

	b.click(".add", "cost")
	b.expect(isOpen, "true")
	for scheme, colour := range map[string]string{"light": "rgb(255, 255, 255)", "dark": "rgb(18, 21, 26)"} {
		media := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}
		if _, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, media); err != nil {
			t.Fatal(err)
		}
		if b.expect(backdrop, colour); *screenshots != "" {
			picture := get(b, chromedp.FullScreenshot(100))
			if err := os.WriteFile(filepath.Join(*screenshots, scheme+".png"), picture, 0o666); err != nil {
				t.Fatal(err)
			}
		}
	}
}
