package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/forge"
	"github.com/tfunwind/tfunwind/internal/scratch"
	"github.com/tfunwind/tfunwind/internal/steps"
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

// An approver writes a plan's approval.
type approver func(io.Writer) error

// judge plans and judges, and shows both in the log.
func (j *ciJob) judge(ctx context.Context) (render.Review, approver, error) {
	defer j.pauseCommands()()
	// Taking the lock could make an apply fail between two of its stages.
	j.engine.Flags = j.engine.Flags.Except("lock", "input").With("lock", "false").With("input", "false")
	j.planner.Careful = true // the reviewer must see the order that apply takes
	judge := j.judgeOne
	if j.stacks.dir != "" {
		judge = j.judgeSeveral
	}
	report, approve, err := judge(ctx)
	if err != nil {
		return render.Review{}, nil, err
	}
	return j.reviewAll(report, []string{standardInput}, j.stack()), approve, render.Text(j.stdout, report, render.Terminal{})
}

func (j *ciJob) judgeOne(ctx context.Context) (*order.Report, approver, error) {
	if err := j.initialise(ctx); err != nil {
		return nil, nil, err
	}
	private, err := scratch.New()
	if err != nil {
		return nil, nil, err
	}
	defer private.Remove()
	p, err := j.engine.Plan(ctx, j.engine.Flags.ForPlan(), private.File("tfplan"), j.stdout, j.stderr)
	if err != nil {
		return nil, nil, err
	}
	report, err := j.planner.Order(graph.Build(p))
	return report, func(w io.Writer) error {
		return steps.NewJob(p, report, j.engine.Flags, j.engine.Encrypts()).Approve(j.origin(ctx, p)).Write(w)
	}, err
}

func (j *ciJob) judgeSeveral(ctx context.Context) (*order.Report, approver, error) {
	report, approved, err := j.judgeStacks(ctx)
	return report, func(w io.Writer) error { return approved.Write(w) }, err
}

func (j *ciJob) assess(ctx context.Context) (*outcome, error) {
	review, approve, err := j.judge(ctx)
	if err != nil {
		return nil, err
	}
	o := &outcome{string(review.Verdict), j.failOn.exit(review.Report), forge.Files{}}
	err = errors.Join(
		render.HTML(o.files.Create(forge.PageFile), review),
		render.SARIF(o.files.Create(forge.SARIFFile), analysis(review)),
		render.Comment(o.files.Create(forge.CommentFile), review, j.forge.PageLink(j.stack())),
	)
	if err == nil && j.forge.Annotates() {
		err = render.Annotations(j.stdout, review)
	}
	if err == nil && o.exit == 0 {
		err = approve(o.files.Create(forge.ApprovalFile))
	}
	return o, err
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
