package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/forge"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/scratch"
	"github.com/tfunwind/tfunwind/order"
	"github.com/tfunwind/tfunwind/render"
)

// An outcome is what a review leaves.
type outcome struct {
	verdict string
	exit    exitCode
	files   forge.Files
}

// reviewPlan publishes a failure too, or the last commit's comment and approval would stand for this one.
func (j *ciJob) reviewPlan(ctx context.Context) error {
	o, failure := j.assess(ctx)
	if failure != nil {
		o = &outcome{verdict: "error", files: forge.Files{}}
		failure = errors.Join(failure, render.FailureComment(o.files.Create(forge.CommentFile), j.stack()))
	}
	if err := errors.Join(failure, j.publish(ctx, o)); err != nil || o.exit == 0 {
		return err
	}
	return o.exit
}

// plan plans and judges, and shows both in the log.
func (j *ciJob) plan(ctx context.Context) (*plan.Plan, *order.Report, error) {
	defer j.pauseCommands()()
	if err := j.initialise(ctx); err != nil {
		return nil, nil, err
	}
	private, err := scratch.New()
	if err != nil {
		return nil, nil, err
	}
	defer private.Remove()
	// Taking the lock could make an apply fail between two of its stages.
	flags := j.engine.Flags.ForPlan().Except("lock", "input").With("lock", "false").With("input", "false")
	p, err := j.engine.Plan(ctx, flags, private.File("tfplan"), j.stdout, j.stderr)
	if err != nil {
		return nil, nil, err
	}
	j.planner.Careful = true // the reviewer must see the order that apply takes
	report, err := j.planner.Order(graph.Build(p))
	if err != nil {
		return nil, nil, err
	}
	return p, report, render.Text(j.stdout, report, render.Terminal{})
}

func (j *ciJob) assess(ctx context.Context) (*outcome, error) {
	p, report, err := j.plan(ctx)
	if err != nil {
		return nil, err
	}
	review := j.review(report, standardInput, j.stack())
	o := &outcome{string(report.Verdict), j.failOn.exit(report), forge.Files{}}
	err = errors.Join(
		render.HTML(o.files.Create(forge.PageFile), review),
		render.SARIF(o.files.Create(forge.SARIFFile), analysis(review)),
		render.Comment(o.files.Create(forge.CommentFile), review, j.forge.PageLink(j.stack())),
	)
	if err == nil && j.forge.Annotates() {
		err = render.Annotations(j.stdout, review)
	}
	if err != nil || o.exit != 0 {
		return o, err
	}
	job, err := j.jobOf(p)
	if err != nil {
		return nil, err
	}
	return o, job.Approve(j.origin(ctx, p)).Write(o.files.Create(forge.ApprovalFile))
}

// publish comments first: an approval must not be kept while an older plan's comment stands.
func (j *ciJob) publish(ctx context.Context, o *outcome) error {
	failure := j.forge.Comment(ctx, j.stack(), o.files[forge.CommentFile].String())
	if errors.Is(failure, forge.ErrNoPullRequest) || errors.Is(failure, forge.ErrSuperseded) || errors.Is(failure, forge.ErrReadOnly) {
		j.say("No comment was written, since " + failure.Error() + ". The job keeps it as " + forge.CommentFile + ".")
		failure = nil
	} else if failure != nil {
		delete(o.files, forge.ApprovalFile)
		failure = fmt.Errorf("cannot write the comment, so there is no approval; run the job again: %w", failure)
	}
	return errors.Join(failure, j.forge.Keep(j.stack(), o.verdict, o.files))
}
