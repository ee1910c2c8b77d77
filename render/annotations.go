package render

import (
	"fmt"
	"io"
	"strings"

	"github.com/tfunwind/tfunwind/internal/printable"
	"github.com/tfunwind/tfunwind/order"
)

var annotationLevels = map[order.Severity]string{order.Error: "error", order.Warning: "warning", order.Note: "notice"}

// The escapes of GitHub's workflow commands. With them, no text can end a command or start another.
var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// Annotations writes the workflow commands by which GitHub Actions shows each finding beside its
// line in a pull request. GitHub shows only a few for each step, so like findings are counted.
func Annotations(w io.Writer, r Review) error {
	var out strings.Builder
	annotate := func(severity order.Severity, place, title, message string) {
		fmt.Fprintf(&out, "::%s %stitle=%s::%s\n", annotationLevels[severity], place, property(title), escapeMessage.Replace(printable.Lines(message)))
	}
	annotate(order.Note, "", "tfunwind", strings.Join(append([]string{r.verdictLine()}, r.Caveats()...), "\n"))
	for _, set := range foldFindings(findingsOf(r.Report)) {
		for _, f := range set.shown {
			annotate(f.Severity, r.annotationPlace(f), f.Code+": "+subject(f), plainFinding(f))
		}
		if first := set.shown[0]; len(set.rest) > 0 {
			annotate(first.Severity, "", first.Code, set.restLine())
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func property(text string) string { return escapeProperty.Replace(printable.Line(text)) }

func (r Review) annotationPlace(f order.Finding) string {
	at := f.Range
	if at == nil {
		return ""
	}
	place := fmt.Sprintf("file=%s,line=%d,endLine=%d,", property(r.source(f, at.File)), at.Line, at.EndLine)
	if at.Line == at.EndLine { // GitHub takes no columns across lines
		place += fmt.Sprintf("col=%d,endColumn=%d,", at.Column, at.EndColumn)
	}
	return place
}
