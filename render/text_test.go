package render_test

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plantest"
	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

// conflicts has, for each group's address, a holder that lets go of it and a new block that takes its name.
func conflicts(t *testing.T, groups ...string) *order.Report {
	var plan []plantest.Resource
	for i, group := range groups {
		id := fmt.Sprintf("sg-%08d", i)
		plan = append(plan,
			plantest.Delete(group, `{'id':'`+id+`','name':'`+id+`'}`),
			plantest.Create(strings.Replace(group, "group.", "group.new_", 1), `{'name':'`+id+`'}`),
			plantest.Update(strings.Replace(group, "security_group", "instance", 1), `{'vpc_security_group_ids':['`+id+`']}`, `{'vpc_security_group_ids':[]}`))
	}
	r, err := new(order.Planner).Order(graph.Build(plantest.Plan(t, plan...)))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func written(t *testing.T, write func(*strings.Builder) error) string {
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTextOnlyActsOnATerminalThatAskedForIt(t *testing.T) {
	r := conflicts(t, "aws_security_group.g[\"\x1b[2J\r\u202e\u009b\"]")
	text := written(t, func(w *strings.Builder) error { return render.Text(w, r, render.Terminal{}) })
	if strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) }) || !strings.Contains(text, `\u001b[2J\u000d\u202e\u009b`) {
		t.Errorf("got %q", text)
	}
	coloured := written(t, func(w *strings.Builder) error { return render.Text(w, r, render.Terminal{Color: true}) })
	if coloured == text || regexp.MustCompile("\x1b\\[[0-9;]+m").ReplaceAllString(coloured, "") != text {
		t.Errorf("colour changes more than colour: %q", coloured)
	}
}

func TestTextFoldsLikeFindings(t *testing.T) {
	var groups []string
	for i := range 500 {
		groups = append(groups, fmt.Sprintf("aws_security_group.g[%d]", i))
	}
	text := written(t, func(w *strings.Builder) error { return render.Text(w, conflicts(t, groups...), render.Terminal{}) })
	if lines := strings.Count(text, "\n"); lines > 70 || !strings.Contains(text, "497 more findings") || !strings.Contains(text, "499 more instances") {
		t.Errorf("%d lines:\n%s", lines, text)
	}
}

func TestAddressesStayTextInMarkdown(t *testing.T) {
	parser := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldhtml.WithUnsafe()))
	code := regexp.MustCompile(`(?s)<code[^>]*>.*?</code>`)
	for _, key := range []string{
		"a KEY b", "`KEY`", "``` KEY", "` `KEY", "</details><img src=KEY>", "@KEY #1", "[KEY](http://example.com)", "**KEY** _x_ ~~y~~", `"KEY \`, "\n# KEY", "&amp; | KEY $x$",
	} {
		address := "aws_security_group.g" + string(addr.StringKey(key))
		comment := written(t, func(w *strings.Builder) error { return render.Markdown(w, conflicts(t, address)) })
		page := written(t, func(w *strings.Builder) error { return parser.Convert([]byte(comment), w) })
		if prose := code.ReplaceAllString(page, ""); strings.Contains(prose, "KEY") || strings.Count(prose, "</details>") != 1 {
			t.Errorf("%s escapes its code span:\n%s", address, prose)
		}
		if !strings.Contains(html.UnescapeString(page), "delete <code>"+address+"</code> while") {
			t.Errorf("%s is not shown as it is:\n%s", address, page)
		}
	}
}

func TestMarkdownFitsAComment(t *testing.T) {
	for _, size := range []struct{ groups, keyBytes int }{{2000, 1}, {200, 300}, {3, 100_000}} {
		var groups []string
		for i := range size.groups {
			groups = append(groups, fmt.Sprintf("aws_security_group.g%d[%q]", i, strings.Repeat("`*", size.keyBytes)))
		}
		comment := written(t, func(w *strings.Builder) error { return render.Markdown(w, conflicts(t, groups...)) })
		if len(comment) > 65_536 || !strings.HasSuffix(comment, "</details>\n") || !strings.Contains(comment, "### error") {
			t.Errorf("%+v: %d bytes, ending in %q", size, len(comment), comment[len(comment)-40:])
		}
	}
}
