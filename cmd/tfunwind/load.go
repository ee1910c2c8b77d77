package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/order"
)

const standardInput = "-"

// judge reads a plan and orders it.
func (a *app) judge(ctx context.Context, name string) (*plan.Plan, *order.Report, error) {
	p, err := a.load(ctx, name)
	if err != nil {
		return nil, nil, err
	}
	report, err := a.planner.Order(graph.Build(p))
	return p, report, err
}

// load reads a PLAN operand.
func (a *app) load(ctx context.Context, name string) (*plan.Plan, error) {
	var p *plan.Plan
	read := func(label string, r io.Reader) (err error) {
		if p, err = a.read(ctx, r); err != nil {
			return fmt.Errorf("%s: %w", label, err)
		}
		return nil
	}
	if name == standardInput {
		if isTerminal(a.stdin) {
			return nil, errors.New("standard input is a terminal; pipe a plan in, as in `terraform show -json plan.tfplan | tfunwind order -`")
		}
		err := read("standard input", a.stdin)
		return p, err
	}
	name, err := a.locate(name)
	if err == nil {
		err = withFile(name, read)
	}
	return p, err
}

// locate finds a plan here or, where `terraform -chdir=DIR plan -out=FILE` leaves it, under --chdir.
func (a *app) locate(name string) (string, error) {
	if a.dir == "" || filepath.IsAbs(name) {
		return name, nil
	}
	under := filepath.Join(a.dir, name)
	there, err := os.Stat(under)
	if errors.Is(err, fs.ErrNotExist) {
		return name, nil
	} else if err != nil {
		return "", err
	}
	if here, err := os.Stat(name); err == nil && !os.SameFile(here, there) {
		return "", fmt.Errorf("both %s and %s exist; give the absolute path of the one you mean", name, under)
	}
	return under, nil
}

func (a *app) read(ctx context.Context, r io.Reader) (*plan.Plan, error) {
	buffered := bufio.NewReaderSize(r, planread.SavedHead)
	head, _ := buffered.Peek(planread.SavedHead) // a short file is fine, and any other error comes again
	if !planread.IsSaved(head) {
		return planread.Read(buffered, planread.Context{Source: config.Source{Dir: a.dir}, Narrowed: a.engine.Flags.Narrows()})
	}
	// The engine needs a file, which a pipe is not. A private copy serves both.
	saved, err := os.CreateTemp("", "tfunwind-*.tfplan")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.Remove(saved.Name()) }()
	_, err = io.Copy(saved, io.LimitReader(buffered, planread.MaxBytes))
	if err = errors.Join(err, saved.Close()); err != nil {
		return nil, err
	}
	path, err := filepath.Abs(saved.Name())
	if err != nil {
		return nil, err
	}
	return a.engine.Show(ctx, path, a.engine.Flags)
}

func withFile(name string, use func(name string, r io.Reader) error) error {
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s does not exist; check the path", name)
	} else if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	switch info, err := file.Stat(); {
	case err != nil:
		return err
	case info.IsDir():
		return fmt.Errorf("%s is a directory; name a file", name)
	case info.Size() > planread.MaxBytes:
		return fmt.Errorf("%s: %w", name, planread.ErrTooLarge)
	}
	return use(name, file)
}
