package workbook

import (
	"archive/zip"
	"bufio"
	"encoding/xml"
	"fmt"
	"image"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Page is a sheet to write.
type Page struct {
	// Title has up to 31 characters, and none of \ / ? * [ ] and the colon.
	Title string
	Rows  [][]string
	// Text lists the columns that hold names and codes. Elsewhere, a value that a number would show alike is a number.
	Text []int
	// Drawing asks for small square cells that are shaded by what they hold. Otherwise the first row is a header.
	Drawing bool
}

const (
	mainSpace      = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
	packageSpace   = "http://schemas.openxmlformats.org/package/2006"
	relationSpace  = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	spreadsheetXML = "application/vnd.openxmlformats-officedocument.spreadsheetml"
)

// ContentType is that of an .xlsx file.
const ContentType = spreadsheetXML + ".sheet"

// The indexes of cellXfs in writtenStyles.
const (
	numberStyle = iota
	textStyle
	headerStyle
	drawingStyle
)

const writtenStyles = `<styleSheet xmlns="` + mainSpace + `"><fonts count="3">` +
	`<font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font>` +
	`<font><sz val="8"/><name val="Calibri"/></font></fonts>` +
	`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>` +
	`</fills><borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>` +
	`<cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="4"><xf numFmtId="0" xfId="0"/>` +
	`<xf numFmtId="49" xfId="0" applyNumberFormat="1"/>` +
	`<xf numFmtId="49" fontId="1" xfId="0" applyNumberFormat="1" applyFont="1"/>` +
	`<xf numFmtId="49" fontId="2" xfId="0" applyNumberFormat="1" applyFont="1"/></cellXfs>` +
	`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles><dxfs count="2">` +
	`<dxf><fill><patternFill patternType="solid"><bgColor rgb="FFA6ADB7"/></patternFill></fill></dxf>` +
	`<dxf><fill><patternFill patternType="solid"><bgColor rgb="FFFCE4B0"/></patternFill></fill></dxf></dxfs></styleSheet>`

// Write writes a workbook. No value becomes a formula, and the same pages give the same bytes.
func Write(w io.Writer, pages ...Page) error {
	var types, sheets, relations strings.Builder
	relation := func(id, kind, target string) string {
		return fmt.Sprintf(`<Relationship Id="%s" Type="%s/%s" Target="%s"/>`, id, relationSpace, kind, target)
	}
	for i, page := range pages {
		if err := page.check(); err != nil {
			return err
		}
		fmt.Fprintf(&types, `<Override PartName="/xl/worksheets/sheet%d.xml" ContentType="%s.worksheet+xml"/>`,
			i+1, spreadsheetXML)
		fmt.Fprintf(&sheets, `<sheet name="%s" sheetId="%d" r:id="rId%[2]d"/>`, escape(page.Title), i+1)
		relations.WriteString(relation(fmt.Sprint("rId", i+1), "worksheet", fmt.Sprintf("worksheets/sheet%d.xml", i+1)))
	}
	const listed = `<Relationships xmlns="` + packageSpace + `/relationships">%s</Relationships>`
	archive := zip.NewWriter(w)
	add := func(name string, fill func(*bufio.Writer)) error {
		part, err := archive.Create(name)
		if err != nil {
			return err
		}
		out := bufio.NewWriter(part)
		fmt.Fprint(out, xml.Header)
		fill(out)
		return out.Flush()
	}
	for _, part := range [][2]string{
		{"[Content_Types].xml", `<Types xmlns="` + packageSpace + `/content-types">` +
			`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
			`<Default Extension="xml" ContentType="application/xml"/>` +
			`<Override PartName="/` + bookPart + `" ContentType="` + spreadsheetXML + `.sheet.main+xml"/>` +
			`<Override PartName="/` + stylesPart + `" ContentType="` + spreadsheetXML + `.styles+xml"/>` +
			types.String() + `</Types>`},
		{"_rels/.rels", fmt.Sprintf(listed, relation("rId1", "officeDocument", bookPart))},
		{bookPart, `<workbook xmlns="` + mainSpace + `" xmlns:r="` + relationSpace + `">` +
			`<bookViews><workbookView/></bookViews><sheets>` + sheets.String() + `</sheets></workbook>`},
		{relationsPart, fmt.Sprintf(listed, relations.String()+relation("rId0", "styles", "styles.xml"))},
		{stylesPart, writtenStyles},
	} {
		if err := add(part[0], func(out *bufio.Writer) { fmt.Fprint(out, part[1]) }); err != nil {
			return err
		}
	}
	for i := range pages {
		if err := add(fmt.Sprintf("xl/worksheets/sheet%d.xml", i+1), pages[i].write); err != nil {
			return err
		}
	}
	return archive.Close()
}

func (p *Page) check() error {
	const mostCharacters = 32767
	tooLong := func(value string) bool {
		return len(value) > mostCharacters && utf8.RuneCountInString(value) > mostCharacters
	}
	for y, row := range p.Rows {
		if y >= MaxRows || len(row) > MaxColumns || slices.ContainsFunc(row, tooLong) {
			return fmt.Errorf("row %d does not fit a sheet, which takes %d rows, %d columns and %d characters a cell; "+
				"write CSV", y+1, MaxRows, MaxColumns, mostCharacters)
		}
	}
	return nil
}

func (p *Page) write(out *bufio.Writer) {
	fmt.Fprint(out, `<worksheet xmlns="`+mainSpace+`">`)
	if p.Drawing {
		fmt.Fprintf(out, `<sheetFormatPr defaultRowHeight="21" customHeight="1"/>`+
			`<cols><col min="1" max="%d" width="4" style="%d" customWidth="1"/></cols>`, MaxColumns, drawingStyle)
	} else {
		fmt.Fprint(out, `<sheetViews><sheetView workbookViewId="0">`+
			`<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>`)
		p.writeWidths(out)
	}
	fmt.Fprint(out, "<sheetData>")
	for y, row := range p.Rows {
		fmt.Fprintf(out, `<row r="%d">`, y+1)
		for x, value := range row {
			if value == "" {
				continue
			}
			at := image.Pt(x, y)
			if style := p.styleOf(at, value); style == numberStyle {
				fmt.Fprintf(out, `<c r="%s"><v>%s</v></c>`, Reference(at), value)
			} else {
				fmt.Fprintf(out, `<c r="%s" s="%d" t="inlineStr"><is><t xml:space="preserve">%s</t></is></c>`,
					Reference(at), style, escape(value))
			}
		}
		fmt.Fprint(out, "</row>")
	}
	fmt.Fprint(out, "</sheetData>")
	if p.Drawing {
		// Shading by rule follows the user's edits.
		fmt.Fprintf(out, `<conditionalFormatting sqref="A2:%s">`+
			`<cfRule type="expression" dxfId="0" priority="1"><formula>A2="#"</formula></cfRule>`+
			`<cfRule type="expression" dxfId="1" priority="2"><formula>LEN(A2)&gt;1</formula></cfRule>`+
			`</conditionalFormatting>`, Reference(image.Pt(MaxColumns-1, MaxRows-1)))
	}
	fmt.Fprint(out, "</worksheet>")
}

func (p *Page) writeWidths(out *bufio.Writer) {
	const padding, widest = 3, 60
	var widths []int
	for _, row := range p.Rows {
		widths = append(widths, make([]int, max(0, len(row)-len(widths)))...)
		for x, value := range row {
			widths[x] = max(widths[x], min(widest, utf8.RuneCountInString(value)))
		}
	}
	if len(widths) == 0 {
		return
	}
	fmt.Fprint(out, "<cols>")
	for x, width := range widths {
		fmt.Fprintf(out, `<col min="%d" max="%[1]d" width="%d" customWidth="1"/>`, x+1, width+padding)
	}
	fmt.Fprint(out, "</cols>")
}

func (p *Page) styleOf(at image.Point, value string) int {
	switch {
	case p.Drawing:
		return drawingStyle
	case at.Y == 0:
		return headerStyle
	case IsPlainNumber(value) && !slices.Contains(p.Text, at.X):
		return numberStyle
	}
	return textStyle
}

// IsPlainNumber holds for text that a spreadsheet shows unchanged when it takes it as a number: 7 and 2.5, but not
// 007, 2.50, 1e3 or a bar code.
func IsPlainNumber(text string) bool {
	const longest = 11
	if len(text) > longest || strings.Trim(text, "-.0123456789") != "" || text == "-0" {
		return false
	}
	value, err := strconv.ParseFloat(text, 64)
	return err == nil && strconv.FormatFloat(value, 'f', -1, 64) == text
}

// escape also guards text that looks like an escape.
func escape(text string) string {
	var guarded, escaped strings.Builder
	for i, r := range text {
		looksEscaped := r == '_' && len(text) >= i+7 && escapes().MatchString(text[i:i+7])
		if looksEscaped || r < ' ' && r != '\n' && r != '\t' || r == 0xFFFE || r == 0xFFFF {
			fmt.Fprintf(&guarded, "_x%04X_", r)
		} else {
			guarded.WriteRune(r)
		}
	}
	_ = xml.EscapeText(&escaped, []byte(guarded.String())) // a Builder never fails
	return escaped.String()
}
