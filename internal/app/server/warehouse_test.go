package server

import (
	"bytes"
	"mime"
	"mime/multipart"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestAllOfAPlansFilesComeInOneForm(t *testing.T) {
	r := start(t, nil).post("/v1/picks?format=all", hallPicks+`, "costs": {"~": 2}}`).expect(t, http.StatusOK, "picks.xlsx")
	_, parameters, err := mime.ParseMediaType(r.header.Get("Content-Type"))
	must(t, err)
	form, err := multipart.NewReader(bytes.NewReader([]byte(r.body)), parameters["boundary"]).ReadForm(1 << 20)
	must(t, err)
	for field, want := range map[string]string{
		"summary": "2 trips", "warnings": "~", "json": `"total_cost":10,`, "csv": "007", "xlsx": "xl/workbook.xml",
		"html": "<td>&lt;b&gt;<", "heat": "<svg",
	} {
		file, err := form.File[field][0].Open()
		must(t, err)
		var content bytes.Buffer
		if _, err := content.ReadFrom(file); err != nil || !strings.Contains(content.String(), want) {
			t.Errorf("%s lacks %q: %.200q, %v", field, want, content.String(), err)
		}
	}
}

func (p *tab) chooseTable(table, path string) {
	p.t.Helper()
	path, err := filepath.Abs(path)
	must(p.t, err)
	p.act(chromedp.SetUploadFiles(chromedp.CSS("[data-table="+table+"] input"), []string{path}))
}

func warehouseViewTurnsSpreadsheetsIntoSheets(p *tab) {
	const examples = "../../../examples/warehouse/"
	const sheetCount = `String(sheets.contentDocument.querySelectorAll("section").length)`
	p.act(chromedp.Navigate(p.url + warehousePath))
	p.shows("#status", "No orders yet")
	p.click("#example")
	p.shows("#status", "3 trips for 18 orders (54 lines), up to 6 orders a cart")

	p.chooseTable("orders", examples+"orders.xlsx")
	p.chooseTable("bins", examples+"bins.xlsx")
	p.fill("[name=wave_column]", "carrier")
	p.shows("#status", "9 trips for 48 orders (88 lines), up to 6 orders a cart")
	p.eventually(sheetCount, "9")
	p.eventually(`sheets.contentWindow.getComputedStyle(sheets.contentDocument.querySelector("section")).display`, "flex")
	p.eventually(`String(heat.naturalWidth > 0 && notes.textContent.includes("the floor is drawn"))`, "true")

	p.act(chromedp.Reload())
	p.shows("#status, output", "orders.xlsx|bins.xlsx||9 trips for 48 orders (88 lines), up to 6 orders a cart")
	p.eventually(sheetCount, "9")
	p.storesAre("gridtour /", "work")

	// A plan leaves the screen with the input that it was for.
	p.fill("[name=limit]", "20")
	p.shows("#status, #reason", "No plan|A cart’s limit needs both a column and a number.")
	p.eventually(`String(plan.hidden && outputs.hidden)`, "true")
	p.fill("[name=limit_column]", "quantity")
	p.fill("[name=cart]", "1")
	p.fill("[name=wave_column]", " ")

	marked := filepath.Join(p.t.TempDir(), "<i>.csv")
	must(p.t, os.WriteFile(marked, []byte("order,bin,quantity\n<img src=x>,A-01,1\n"), 0o600))
	p.chooseTable("orders", marked)
	p.shows("[data-table=orders] output", "<i>.csv")
	p.eventually(`sheets.contentDocument.querySelector(".totes bdi")?.textContent ?? ""`, "<img src=x>")
	p.click("[data-table=bins] .link")
	p.eventually(`String(reason.textContent.includes("“Bins” is missing, and the orders give no positions"))`, "true")
}
