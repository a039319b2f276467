// Package apilist holds what gridtour exports to the committed listing in api.txt.
package apilist

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gridtour/gridtour/internal/app/cli"
)

const listing = "../../../api.txt"

var update = flag.Bool("update", false, "add what is new to api.txt")

func goLines(t *testing.T) (lines []string) {
	const module = "github.com/gridtour/gridtour"
	sources := importer.ForCompiler(token.NewFileSet(), "source", nil)
	for _, path := range []string{module, module + "/grid", module + "/mapfile", module + "/problemfile"} {
		p, err := sources.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range p.Scope().Names() {
			if object := p.Scope().Lookup(name); object.Exported() {
				lines = append(lines, describe(object)...)
			}
		}
	}
	return lines
}

func describe(object types.Object) []string {
	short := (*types.Package).Name
	if c, ok := object.(*types.Const); ok {
		return []string{fmt.Sprintf("%s = %s", types.ObjectString(c, short), c.Val())}
	}
	if _, ok := object.(*types.TypeName); !ok {
		return []string{types.ObjectString(object, short)}
	}
	name := object.Pkg().Name() + "." + object.Name()
	lines := []string{fmt.Sprintf("type %s %s", name, types.TypeString(object.Type().Underlying(), short))}
	if fields, ok := object.Type().Underlying().(*types.Struct); ok {
		lines[0] = "type " + name + " struct"
		for i := range fields.NumFields() {
			if f := fields.Field(i); f.Exported() {
				lines = append(lines, strings.TrimSpace(fmt.Sprintf("field %s.%s %s %s",
					name, f.Name(), types.TypeString(f.Type(), short), fields.Tag(i))))
			}
		}
	}
	for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
		if method.Obj().Exported() {
			receiver := "*" + name
			if types.NewMethodSet(object.Type()).Lookup(nil, method.Obj().Name()) != nil {
				receiver = name
			}
			lines = append(lines, fmt.Sprintf("method (%s) %s%s",
				receiver, method.Obj().Name(), strings.TrimPrefix(types.TypeString(method.Type(), short), "func")))
		}
	}
	return lines
}

func matches(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func commandLines() (lines []string) {
	help := func(args ...string) string {
		var text strings.Builder
		cli.Run(append(args, "--help"), nil, &text, &text)
		return text.String()
	}
	for _, command := range matches(`(?m)^  ([a-z]+)  +[A-Z]`, help()) {
		for _, flag := range matches(`(?m)^ +((?:-\w, )?--[a-z-]+)`, help(command)) {
			lines = append(lines, "flag "+command+" "+flag)
		}
	}
	return lines
}

func routeLines(t *testing.T) (lines []string) {
	var description struct {
		Paths map[string]map[string]json.RawMessage
	}
	text, err := os.ReadFile("../../app/server/openapi.json")
	if err := errors.Join(err, json.Unmarshal(text, &description)); err != nil {
		t.Fatal(err)
	}
	for path, methods := range description.Paths {
		for method := range methods {
			if method != "parameters" {
				lines = append(lines, "route "+path+" "+strings.ToUpper(method))
			}
		}
	}
	return slices.Sorted(slices.Values(lines))
}

func TestExportsMatchTheListing(t *testing.T) {
	committed, err := os.ReadFile(listing)
	if err != nil {
		t.Fatal(err)
	}
	listed := strings.FieldsFunc(string(committed), func(r rune) bool { return r == '\n' || r == '\r' })
	exported := slices.Concat(goLines(t), commandLines(), routeLines(t))
	for _, line := range listed {
		if !slices.Contains(exported, line) {
			t.Errorf("this is promised, but gone or changed: %s", line)
		}
	}
	if *update && !t.Failed() {
		if err := os.WriteFile(listing, []byte(strings.Join(exported, "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, line := range exported {
		if !slices.Contains(listed, line) {
			t.Errorf("this is new; to promise it, run go test ./internal/testkit/apilist -update: %s", line)
		}
	}
}
