package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

var (
	pictureFormats = map[string]func(io.Writer, *order.Report, render.View) error{
		"dot": render.DOT, "mermaid": render.Mermaid, "svg": render.SVG, "png": render.PNG,
	}
	pictureExtensions = map[string]string{
		"": "dot", ".dot": "dot", ".gv": "dot", ".mmd": "mermaid", ".mermaid": "mermaid", ".svg": "svg", ".png": "png",
		".html": "html", ".htm": "html",
	}
)

func (a *app) graphCommand() *cobra.Command {
	var format, output string
	var view render.View
	formats := append(slices.Sorted(maps.Keys(pictureFormats)), "html")
	cmd := &cobra.Command{
		Use:   "graph PLAN... | --stacks DIR",
		Short: "Draw the order",
		Long: `Draw the waves from left to right, with the edges that Terraform lacks. The format is
DOT, or what the extension of the output file says. SVG and PNG use Graphviz's dot if it
is installed, and are drawn directly if not. HTML is a page in which to explore any plan.`,
		Example: `  tfunwind graph plan.json -o order.png
  tfunwind graph plan.json -o plan.html
  tfunwind graph plan.json --format mermaid --focus aws_security_group.web`,
	}
	formatFlag(cmd, &format, "", formats)
	cmd.Flags().StringVarP(&output, "output", "o", "", "write to `FILE`")
	cmd.Flags().StringVar(&view.Focus, "focus", "", "draw only `ADDR`, with what it waits for and frees")
	cmd.Flags().BoolVar(&view.All, "all", false, "draw every box of a big plan")
	cmd.RunE = a.action(1, anyNumber, func(cmd *cobra.Command, operands []string) error {
		toFile := output != "" && output != "-"
		format := cmp.Or(format, pictureExtensions[strings.ToLower(filepath.Ext(output))])
		if format == "" {
			return fmt.Errorf("the name %s gives no format; end it in .dot, .mmd, .svg, .png or .html, or use --format", output)
		}
		if err := checkFormat(format, formats); err != nil {
			return err
		}
		if format == "png" && !toFile && isTerminal(a.stdout) {
			return errors.New("a PNG would garble the terminal; add -o FILE")
		}
		if format == "html" && view != (render.View{}) {
			return errors.New("the page has the whole plan, and its own search; leave out --focus and --all")
		}
		report, err := a.judgeAll(cmd.Context(), operands)
		if err != nil {
			return err
		}
		draw := func(w io.Writer) error {
			if format == "html" {
				return render.HTML(w, a.reviewAll(report, operands, ""))
			}
			return pictureFormats[format](w, report, view)
		}
		if !toFile {
			return draw(a.stdout)
		}
		// The file is written only once there is a picture, so that a failure leaves the old one.
		var picture bytes.Buffer
		if err := draw(&picture); err != nil {
			return err
		}
		return os.WriteFile(output, picture.Bytes(), 0o666)
	})
	return cmd
}
