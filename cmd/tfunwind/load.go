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

	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/scratch"
)

const standardInput = "-"

// load reads a PLAN operand.
func (a *app) load(ctx context.Context, name string) (p *plan.Plan, err error) {
	err = a.open(name, func(r io.Reader) (err error) {
		p, err = a.read(ctx, r)
		return err
	})
	return p, err
}

// open hands an operand's content to read, and names the operand in any error.
func (a *app) open(name string, read func(io.Reader) error) error {
	labelled := func(label string, r io.Reader) error {
		if err := read(r); err != nil {
			return fmt.Errorf("%s: %w", label, err)
		}
		return nil
	}
	if name == standardInput {
		if isTerminal(a.stdin) {
			return errors.New("standard input is a terminal; pipe a plan in, as in `terraform show -json plan.tfplan | tfunwind order -`")
		}
		return labelled("standard input", a.stdin)
	}
	name, err := a.locate(name)
	if err != nil {
		return err
	}
	return withFile(name, labelled)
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
	dir, err := scratch.New()
	if err != nil {
		return nil, err
	}
	defer dir.Remove()
	saved, err := os.OpenFile(dir.File("tfplan"), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	_, err = io.Copy(saved, io.LimitReader(buffered, planread.MaxBytes))
	if err = errors.Join(err, saved.Close()); err != nil {
		return nil, err
	}
	return a.engine.Show(ctx, saved.Name(), a.engine.Flags)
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
