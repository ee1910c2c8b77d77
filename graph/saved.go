package graph

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/planread"
)

// FileOptions say how LoadFile opens a plan. The zero value suits the current directory.
type FileOptions struct {
	// Engine is the program that made a saved plan. By default it is terraform, or else tofu.
	Engine string
	// Dir is the root module's initialised directory. For plan JSON it is optional, and gives findings their file and line.
	Dir string
	// PlanArguments are those that were given to `plan`, such as "-var-file=prod.tfvars" or "-target=module.db".
	PlanArguments []string
}

// LoadFile reads a saved plan or a file of plan JSON. A saved plan shows more, such as locals
// and create_before_destroy, and is opened by running the engine's `show -json`.
func LoadFile(ctx context.Context, name string, options FileOptions) (*Graph, error) {
	flags, err := engine.ParseFlags(options.PlanArguments, os.Getenv)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	head := make([]byte, planread.SavedHead)
	size, err := file.ReadAt(head, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if !planread.IsSaved(head[:size]) {
		p, err := planread.Read(file, planread.Context{Source: config.Source{Dir: options.Dir}, Narrowed: flags.Narrows()})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return Build(p), nil
	}
	absolute, err := filepath.Abs(name) // the engine runs in Dir
	if err != nil {
		return nil, err
	}
	e := &engine.Engine{Name: engine.Choose(options.Engine), Dir: options.Dir, Flags: flags}
	p, err := e.Show(ctx, absolute, flags)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return Build(p), nil
}
