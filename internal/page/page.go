// Package page writes a report as one HTML file that works offline. The source of its script and its
// style is in web/, which also writes the files in built/.
package page

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"regexp"

	"github.com/tfunwind/tfunwind/order"
)

var (
	//go:embed page.html
	layout string
	//go:embed built/viewer.css
	style string
	//go:embed built/viewer.js
	viewer string
	//go:embed built/cytoscape.min.js
	library string
)

// Content is a report, with the words that the page shares with other formats.
type Content struct {
	Report *order.Report
	// Name is the stack's, or "".
	Name     string
	Summary  string
	Caveats  []string
	Sections []Section
	// Text stands in for the findings and the graph where scripts do not run.
	Text string
}

// Section is a list of sentences under a heading.
type Section struct {
	Title, Introduction string
	Lines               []string
}

// Write writes the page.
func Write(w io.Writer, c Content) error {
	page, err := template.New("page").Funcs(template.FuncMap{"prose": prose, "split": split}).Parse(layout)
	if err != nil {
		return err
	}
	return page.Execute(w, struct {
		Content
		Policy          string
		Style           template.CSS
		Library, Viewer template.JS
		Data            data
	}{c, policy(), template.CSS(style), template.JS(library), template.JS(viewer), dataOf(c.Report)})
}

// policy lets the browser run the page's own code, and neither fetch nor run anything else.
func policy() string {
	hash := func(code string) string {
		sum := sha256.Sum256([]byte(code))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	return fmt.Sprintf("default-src 'none'; script-src %s %s; style-src %s; img-src data:; base-uri 'none'; form-action 'none'",
		hash(library), hash(viewer), hash(style))
}

var command = regexp.MustCompile("`([\\w =.-]+)`")

// prose escapes a sentence, and sets its `commands` as code.
func prose(text string) template.HTML {
	return template.HTML(command.ReplaceAllString(template.HTMLEscapeString(text), "<code>$1</code>"))
}

// split parts the lines that a section shows from those that it folds away.
func split(lines []string) struct{ Shown, Folded []string } {
	const shown = 5
	at := min(len(lines), shown)
	return struct{ Shown, Folded []string }{lines[:at], lines[at:]}
}
