package server

import (
	"context"
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"
)

func dropTests() []func(*tab) { return []func(*tab){droppedFilesAreOpened, droppedFolderIsOpened} }

// dragFiles has the browser carry files or folders over the page, as from a file manager.
func (p *tab) dragFiles(event string, paths ...string) {
	p.t.Helper()
	const copying = 1
	data := map[string]any{"items": []any{}, "files": paths, "dragOperationsMask": copying}
	p.act(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		parameters := map[string]any{"type": event, "x": 700, "y": 400, "data": data}
		return target.Call(ctx, "Input.dispatchDragEvent", parameters, nil)
	}))
}

func (p *tab) drop(paths ...string) {
	p.t.Helper()
	p.dragFiles("dragEnter", paths...)
	p.dragFiles("dragOver", paths...)
	p.eventually(`String(drop.hidden)`, "false")
	p.dragFiles("drop", paths...)
	p.eventually(`String(drop.hidden)`, "true")
}

// write takes each file's name and then its content, and returns their paths.
func (p *tab) write(folder string, files ...string) (paths []string) {
	p.t.Helper()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(folder, files[i])
		must(p.t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(p.t, os.WriteFile(path, []byte(files[i+1]), 0o600))
		paths = append(paths, path)
	}
	return paths
}

func droppedFilesAreOpened(p *tab) {
	folder := p.t.TempDir()
	p.drop(p.write(folder, "job.json", `{"map": "depot.yaml", `+crossing+`}`, "depot.yaml", depotYAML)...)
	p.mentions("#notice p", "also needs depot.pgm.")
	p.drop(p.write(folder, "depot.pgm", depotPGM)...)
	p.shows("#maps :checked, #cost, #status", "job|1|Proven shortest")
	p.drop(p.write(folder, "stops.csv", "name,x,y\nbolts,0.25,0.25\n")...)
	p.proves(2, "Start|bolts")
}

func droppedFolderIsOpened(p *tab) {
	folder := filepath.Join(p.t.TempDir(), "site")
	p.write(folder, "job.json", `{"map": "floor/depot.yaml", "keepout": "mask/depot.yaml", `+crossing+`}`,
		"floor/depot.yaml", depotYAML, "floor/depot.pgm", depotPGM, "mask/depot.yaml", depotYAML, "mask/depot.pgm", maskPGM,
		".hidden.json", `{"rows": ["S*"]}`)
	p.drop(folder)
	p.proves(2, "Start|1")
	p.shows(`#maps [label="In this browser"] option`, "job")
}
