package server

import (
	"context"
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// launchChromium returns a context for a browser's one tab.
func launchChromium(t *testing.T) context.Context {
	var path string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "chrome"} {
		if found, err := exec.LookPath(name); err == nil && path == "" {
			path = found
		}
	}
	if path == "" && os.Getenv("GRIDTOUR_REQUIRE_BROWSER") != "" {
		t.Fatal("GRIDTOUR_REQUIRE_BROWSER is set, and there is no Chromium on PATH")
	} else if path == "" {
		t.Skip("the page is not tested: there is no Chromium on PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(release)
	browser, quit := chromedp.NewContext(allocator)
	t.Cleanup(quit)
	must(t, chromedp.Do(browser))
	return browser
}

// tab is the page, on a server of its own. Any uncaught exception or breach of the content policy fails the test.
type tab struct {
	*running
	ctx      context.Context
	listener *severable
}

func openTab(
	t *testing.T, browser context.Context, width, height int64, options ...chromedp.EmulateViewportOption,
) *tab {
	plain, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	listener := &severable{Listener: plain}
	s := startOn(t, listener, &http.Transport{}, nil)
	ctx, stopListening := context.WithCancel(browser)
	messages, heard := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(heard)
		for message, err := range messages {
			if err != nil {
				return
			} else if message.Source != "network" && (message.IsException() || message.Type == chromedp.ConsoleError) {
				t.Errorf("the console says: %v", message)
			}
		}
	}()
	p := &tab{s, ctx, listener}
	t.Cleanup(func() {
		defer func() {
			stopListening()
			p.listener.cut()
			<-heard
		}()
		// A later test's server may get the same port, and with it this one's storage.
		p.stored()
		p.act(chromedp.Evaluate[chromedp.Void](`localStorage.clear(); sessionStorage.clear();
			indexedDB.databases().then((all) => all.forEach(({ name }) => indexedDB.deleteDatabase(name)))`, chromedp.EvalAwaitPromise),
			chromedp.Navigate("about:blank"))
	})
	p.act(chromedp.EmulateViewport(width, height, options...), chromedp.Navigate(s.url))
	p.shows("#status", "Proven shortest")
	return p
}

// hangGuard only ends a test that would wait for ever.
const hangGuard = time.Minute

func (p *tab) act(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, hangGuard)
	defer cancel()
	must(p.t, chromedp.Do(ctx, steps...))
}

func evaluate[T any](p *tab, script string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	must(p.t, err)
	return value
}

// eventually waits until a script gives the wanted text.
func (p *tab) eventually(script, want string) {
	p.t.Helper()
	for began := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		if got := evaluate[string](p, script); got == want {
			return
		} else if time.Since(began) > hangGuard {
			p.t.Fatalf("%s\nis   %q\nwant %q", script, got, want)
		}
	}
}

// shows waits until the elements that match have these texts, joined by |.
func (p *tab) shows(selector, want string) {
	p.t.Helper()
	p.eventually(fmt.Sprintf(`[...document.querySelectorAll(%q)].map((element) => element.textContent).join("|")`,
		selector), want)
}

// proves waits for a proven route of some cost, which serves the named stops in order.
func (p *tab) proves(cost int, names string) {
	p.t.Helper()
	p.shows("#cost, #status, #stop-list .name", strconv.Itoa(cost)+"|Proven shortest|"+names)
}

func (p *tab) click(selector string) {
	p.t.Helper()
	p.act(chromedp.Click(chromedp.CSS(selector)))
}

// fill types over a field's text.
func (p *tab) fill(selector, text string) {
	p.t.Helper()
	p.act(chromedp.Focus(chromedp.CSS(selector)), chromedp.Evaluate[chromedp.Void](`document.activeElement.select()`),
		chromedp.KeyEvent(text+"\t"))
}

func (p *tab) choose(selector, label string) {
	p.t.Helper()
	p.eventually(fmt.Sprintf(`{
		const menu = document.querySelector(%q), option = [...menu.options].find((option) => option.text === %q);
		if (option) option.selected = true, menu.dispatchEvent(new Event("change", { bubbles: true }));
		option?.text ?? "" }`, selector, label), label)
}

// open picks files: each one's name and then its content.
func (p *tab) open(files ...string) {
	p.t.Helper()
	p.act(chromedp.SetUploadFiles(chromedp.CSS("#files"), p.write(p.t.TempDir(), files...)))
}

// openRing opens ringText, which has no stops.
func (p *tab) openRing() {
	p.t.Helper()
	p.open("ring.txt", ringText)
	p.shows("#status, #stop-list .name", "No stops yet|Start")
}

// mentions waits until the first element that matches has some words, and is whole within the window.
func (p *tab) mentions(selector, words string) {
	p.t.Helper()
	p.eventually(fmt.Sprintf(`{
		const element = document.querySelector(%q), box = element?.getBoundingClientRect();
		const seen = box?.height > 0 && box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
		!seen ? "out of sight: " + element?.textContent : element.textContent.includes(%q) ? "" : "only " + element.textContent }`,
		selector, words), "")
}

// centre is where an element is in the window.
func (p *tab) centre(selector string) (x, y float64) {
	p.t.Helper()
	point := evaluate[[2]float64](p, fmt.Sprintf(`{
		const { x, y, width, height } = document.querySelector(%q).getBoundingClientRect();
		[x + width / 2, y + height / 2] }`, selector))
	return point[0], point[1]
}

// holds waits until the rows of the first floor are these, joined by spaces.
func (p *tab) holds(want string) {
	p.t.Helper()
	p.eventually(`Promise.all([import("./page/mapfiles.js"), import("./page/state.js")])
		.then(([{ rowsOf }, { state }]) => rowsOf(state.plan.site.floors[0]).join(" "))`, want)
}

func (p *tab) stored() {
	p.t.Helper()
	p.shows("#maps[data-unsaved]", "")
}

func (p *tab) reload() {
	p.t.Helper()
	p.stored()
	p.act(chromedp.Reload())
}

// kill has the server drop its connections and its address, with no last words.
func (p *tab) kill() {
	p.t.Helper()
	p.listener.cut()
	must(p.t, p.stop())
}

// revive starts another server at the address, whose map hall is some text.
func (p *tab) revive(hall string) {
	p.t.Helper()
	listener, err := net.Listen("tcp", strings.TrimPrefix(p.url, "http://"))
	must(p.t, err)
	p.listener = &severable{Listener: listener}
	p.running = startWith(p.t, p.listener, &http.Transport{}, nil, hall)
	p.t.Cleanup(p.listener.cut) // or stopping the server would wait for the page's search
}

// severable is a listener that can cut its connections, present and future.
type severable struct {
	net.Listener
	accepted sync.Map
	severed  atomic.Bool
}

func (l *severable) Accept() (net.Conn, error) {
	connection, err := l.Listener.Accept()
	if err == nil {
		l.accepted.Store(connection, true)
	}
	if err == nil && l.severed.Load() {
		l.cut()
	}
	return connection, err
}

func (l *severable) cut() {
	l.severed.Store(true)
	for connection := range l.accepted.Range {
		_ = connection.(net.Conn).Close() // it may be closed already
	}
}

// at is where a cell's centre is in the window, once a whole frame has left it there: the view glides.
func (p *tab) at(column, row int) (x, y float64) {
	p.t.Helper()
	point := evaluate[[2]float64](p, fmt.Sprintf(`import("./page/camera.js").then(async ({ toScreen }) => {
		for (let before; ; await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))) {
			const [x, y] = toScreen([%d, %d]), { left, top } = document.querySelector("#canvas").getBoundingClientRect();
			const now = [left + x, top + y];
			if (String(now) === before) return now;
			before = String(now);
		} })`, column, row))
	return point[0], point[1]
}

func (p *tab) clickCell(column, row int, options ...chromedp.MouseOption) {
	p.t.Helper()
	x, y := p.at(column, row)
	p.act(chromedp.MouseClickXY(x, y, options...))
}

func (p *tab) hover(column, row int) {
	p.t.Helper()
	x, y := p.at(column, row)
	p.act(chromedp.MouseEvent("mouseMoved", x, y))
}

func (p *tab) drag(fromColumn, fromRow, toColumn, toRow int) {
	p.t.Helper()
	fromX, fromY := p.at(fromColumn, fromRow)
	toX, toY := p.at(toColumn, toRow)
	p.act(chromedp.DragAndDropXY(fromX, fromY, toX, toY, 4))
}

// draws reads the map back from the canvas's pixels, with # for a wall and o for the route or a marker.
func (p *tab) draws(want string) {
	p.t.Helper()
	p.eventually(
		`Promise.all([import("./page/camera.js"), import("./page/state.js")]).then(([{ toScreen }, { state }]) => {
		const context = document.querySelector("#canvas").getContext("2d");
		const symbolAt = (cell) => {
			const [x, y] = toScreen(cell), { data } = context.getImageData(x - 8, y - 8, 16, 16);
			for (let i = 0; i < data.length; i += 4) {
				const channels = data.subarray(i, i + 3);
				if (Math.max(...channels) - Math.min(...channels) > 90) return "o";
			}
			return data[0] < 200 ? "#" : ".";
		};
		const { width, height } = state.plan.site;
		return Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => symbolAt([x, y])).join("")).join(" ");
	})`, want)
}

// download returns the file that a button saves.
func (p *tab) download(format string) []byte {
	p.t.Helper()
	p.act(chromedp.Evaluate[chromedp.Void](`window.saved = new Promise((resolve) => {
		URL.createObjectURL = (blob) => (resolve(blob), "");
		HTMLAnchorElement.prototype.click = () => {};
	}); 0`))
	p.click("#tab-download")
	p.click("[data-format=" + format + "]:enabled")
	encoded := evaluate[string](p, `saved.then((blob) => blob.arrayBuffer()).then((bytes) => btoa(String.fromCharCode(...new Uint8Array(bytes))))`)
	file, err := base64.StdEncoding.DecodeString(encoded)
	must(p.t, err)
	return file
}
