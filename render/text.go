package render

import (
	"fmt"
	"io"
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/explain"
	"github.com/tfunwind/tfunwind/internal/printable"
	"github.com/tfunwind/tfunwind/order"
)

// Terminal describes where text goes. The zero value is a file or a pipe.
type Terminal struct {
	Color bool
	// Width is the column to wrap prose at, or 0 not to wrap.
	Width int
}

// Text writes the verdict, the findings and the order, for a person.
func Text(w io.Writer, r *order.Report, t Terminal) error {
	p := page{Terminal: t}
	p.findings(r)
	p.list(explain.RekeysTitle, rekeyLines(r, shownSteps))
	run := r.ToRun()
	if len(run.Operations) > 0 {
		p.section(orderTitle(r), nil)
		p.order(run)
	}
	p.list(explain.OthersTitle, stateLines(r, shownSteps))
	p.list("Marks in the state", markLines(run))
	p.list("Stages", stageLines(run))
	p.list(explain.StepsTitle, stepLines(r, len(r.Steps)))
	return p.writeTo(w)
}

// Findings writes the verdict and the findings, as Text does, without the order.
func Findings(w io.Writer, r *order.Report, t Terminal) error {
	p := page{Terminal: t}
	p.findings(r)
	return p.writeTo(w)
}

// style is the parameters of an ANSI colour sequence.
type style string

const (
	plain  style = ""
	bold   style = "1"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
	cyan   style = "1;36"
)

var (
	verdictStyles  = map[order.Verdict]style{order.Clear: green, order.Staged: yellow, order.Blocked: red}
	severityStyles = map[order.Severity]style{order.Error: red, order.Warning: yellow, order.Note: cyan}
	actionStyles   = map[graph.Action]style{graph.Create: green, graph.Update: yellow, graph.Delete: red, graph.Read: cyan}
)

// page gathers text. Whatever comes from a plan passes through paint or prose, which make it printable.
type page struct {
	Terminal
	strings.Builder
}

func (p *page) writeTo(w io.Writer) error {
	_, err := io.WriteString(w, p.String())
	return err
}

func (p *page) paint(s style, text string) string {
	if text = printable.Line(text); !p.Color || s == plain {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

func (p *page) line(parts ...string) { p.WriteString(strings.Join(parts, "") + "\n") }

// prose writes a paragraph that starts with a label in its own style.
func (p *page) prose(indent string, s style, label, text string) {
	text = printable.Line(label + text)
	if p.Width > len(indent) {
		text = wordwrap.WrapString(text, uint(p.Width-len(indent)))
	}
	if rest, ok := strings.CutPrefix(text, label); ok && label != "" {
		text = p.paint(s, label) + rest
	}
	p.line(indent, strings.ReplaceAll(text, "\n", "\n"+indent))
}

func (p *page) section(title string, lines []string) {
	p.line("\n", p.paint(bold, title))
	for _, line := range lines {
		p.line("  ", p.paint(plain, line))
	}
}

// list is a section that is left out if it has no lines.
func (p *page) list(title string, lines []string) {
	if len(lines) > 0 {
		p.section(title, lines)
	}
}

func (p *page) findings(r *order.Report) {
	p.prose("", verdictStyles[r.Verdict], strings.ToUpper(string(r.Verdict))+":", " "+r.Headline())
	for _, line := range r.Caveats() {
		p.prose("", plain, "", line)
	}
	for _, set := range foldFindings(findingsOf(r)) {
		for _, f := range set.shown {
			p.finding(f)
		}
		if len(set.rest) > 0 {
			p.line()
			p.prose("", plain, "", set.restLine())
		}
	}
	p.list(explain.AnnouncedTitle, announcedLines(r, shownSteps))
}

func (p *page) finding(f order.Finding) {
	p.line("\n", p.paint(severityStyles[f.Severity], string(f.Severity)+" "+f.Code+":"), " ", p.paint(bold, subject(f)), p.paint(plain, position(f)))
	p.prose("  ", plain, "", f.Message)
	if f.Certainty != "" {
		p.prose("  ", bold, "Certainty:", " "+string(f.Certainty)+". "+f.Basis)
	}
	for _, a := range adviceOf(f) {
		p.prose("  ", bold, a.label+":", " "+a.prose)
		for line := range strings.Lines(a.paste) {
			p.line(strings.TrimRight("      "+p.paint(plain, strings.TrimSuffix(line, "\n")), " "))
		}
	}
}

func (p *page) order(r *order.Report) {
	width, wave := len(fmt.Sprint(r.Operations[len(r.Operations)-1].Wave)), 0
	for _, line := range foldOrder(r.Operations) {
		number := ""
		if line.wave != wave {
			number, wave = fmt.Sprint(line.wave), line.wave
		}
		p.line(fmt.Sprintf("  %*s  ", width, number), p.paint(actionStyles[line.action], fmt.Sprintf("%1s", symbols[line.action])), " ", p.paint(plain, line.text))
	}
}
