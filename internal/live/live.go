// Package live reads data sources through the user's own providers, by planning with a temporary file.
package live

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/signal"
	"slices"
	"strconv"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/infer"
	"github.com/tfunwind/tfunwind/internal/overlay"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/scratch"
	"github.com/tfunwind/tfunwind/internal/steps"
)

// Cloud answers queries about a plan's objects in the engine's directory. It takes no lock on the state, and writes none.
func Cloud(ctx context.Context, e *engine.Engine) infer.Cloud {
	r := &reader{engine: e}
	return func(about *plan.Plan, queries []infer.Query) []infer.Answer {
		ctx, stop := signal.NotifyContext(ctx, engine.StopSignals...)
		defer stop()
		return r.answer(ctx, about, queries)
	}
}

type reader struct {
	engine *engine.Engine
	// requests has all that was asked, since the state last changed, so that nothing is asked twice.
	requests map[source]*request
	// stored has the state's objects by type and id, and serial its version.
	serial uint64
	stored map[[2]string][]*plan.Object
}

// source is one temporary data source, which answers all the queries that are alike.
type source struct {
	provider
	data, arguments string
}

// request is a source, with its name and what came of it.
type request struct {
	source
	name   string
	answer infer.Answer
}

func (r *request) address() string { return addr.Join(r.module, "data."+r.data+"."+r.name) }

func (r *reader) answer(ctx context.Context, about *plan.Plan, queries []infer.Query) []infer.Answer {
	asked := make([]*request, len(queries))
	var distinct []*request
	stateErr := r.readState(ctx)
	for i, q := range queries {
		through, err := r.providerOf(about, q.Through)
		if stateErr != nil {
			err = stateErr
		}
		s := source{through, q.Data, q.Arguments}
		switch {
		case err != nil:
			asked[i] = &request{answer: infer.Answer{Failure: reason(err)}}
			continue
		case r.requests[s] == nil:
			r.requests[s] = &request{source: s, name: "tfunwind_" + strconv.Itoa(len(distinct)) + "_lookup"}
			distinct = append(distinct, r.requests[s])
		}
		asked[i] = r.requests[s]
	}
	for batch := range slices.Chunk(distinct, steps.CommandBytes()/longestTarget) {
		r.read(ctx, batch)
	}
	answers := make([]infer.Answer, len(queries))
	for i, request := range asked {
		answers[i] = request.answer
	}
	return answers
}

// longestTarget is the room that one -target flag is given on the command line.
const longestTarget = 200

// read answers each request. One failed data source fails the whole plan, so the others are then tried without it.
func (r *reader) read(ctx context.Context, requests []*request) {
	for len(requests) > 0 {
		p, err := r.planWith(ctx, requests)
		if err == nil {
			for _, request := range requests {
				request.take(p)
			}
			return
		}
		var rest []*request
		for _, request := range requests {
			own := errorNaming(err, request.name)
			if request.answer.Failure = own; own == "" {
				request.answer.Failure, rest = reason(err), append(rest, request)
			}
		}
		if len(rest) == len(requests) {
			return
		}
		requests = rest
	}
}

func (r *request) take(p *plan.Plan) {
	// A data source that could be read has no change, and lies in the prior state.
	if o := p.Find(r.address(), ""); o != nil && o.Change == plan.NoOp && o.Before != "" {
		r.answer = infer.Answer{Read: o}
	} else {
		r.answer = infer.Answer{Failure: "the engine would read " + r.data + " only during an apply"}
	}
}

func (r *reader) planWith(ctx context.Context, requests []*request) (p *plan.Plan, err error) {
	dir, err := scratch.New()
	if err != nil {
		return nil, err
	}
	defer dir.Remove()
	files := overlay.Files{Name: overlay.LookupName, ByFolder: map[string][]byte{}}
	untargeted := r.engine.Flags.Only(engine.Variables...).With("input", "false").With("lock", "false").With("refresh", "false").With("no-color", "")
	flags := slices.Clone(untargeted)
	for _, request := range requests {
		files.ByFolder[request.folder] = fmt.Appendf(files.ByFolder[request.folder], "data %q %q {\nprovider = %s\n%s\n}\n", request.data, request.name, request.reference, request.arguments)
		flags = append(flags, engine.Flag{Name: "target", Value: request.address()})
	}
	err = overlay.With(ctx, r.engine.Dir, files, func() (err error) {
		p, err = r.engine.Plan(ctx, flags, dir.File("tfplan"), io.Discard, io.Discard)
		if engine.Said(err, "Moved resource instances excluded by targeting") {
			p, err = r.engine.Plan(ctx, untargeted, dir.File("tfplan"), io.Discard, io.Discard)
		}
		return err
	})
	return p, err
}

// engineErrors splits a failed command's output into its errors.
func engineErrors(err error) []string {
	failure, ok := errors.AsType[*engine.Failure](err)
	if !ok {
		return nil
	}
	return strings.Split("\n"+failure.Output, "\nError: ")[1:]
}

// errorNaming is the engine's error about one data source, or "".
func errorNaming(err error, name string) string {
	for _, text := range engineErrors(err) {
		if strings.Contains(text, name) {
			return summary(text)
		}
	}
	return ""
}

// reason is an error in one line.
func reason(err error) string {
	if texts := engineErrors(err); len(texts) > 0 {
		return summary(texts[0])
	}
	return strings.Join(strings.Fields(err.Error()), " ")
}

// summary keeps an error's own words, and drops the indented quotation of the source.
func summary(text string) string {
	var paragraphs []string
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(text, "\r\n", "\n"), "\n\n") {
		if words := strings.Fields(paragraph); len(words) > 0 && !strings.HasPrefix(paragraph, " ") {
			paragraphs = append(paragraphs, strings.Join(words, " "))
		}
	}
	return strings.Join(paragraphs[:min(len(paragraphs), 2)], ": ")
}
