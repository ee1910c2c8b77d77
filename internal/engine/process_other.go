//go:build !unix

package engine

import (
	"os"
	"os/exec"
)

func start(cmd *exec.Cmd, _ bool) error { return cmd.Start() }

// interrupt has nothing to do, since the console sends Ctrl-C to the engine itself.
func interrupt(*os.Process) {}
