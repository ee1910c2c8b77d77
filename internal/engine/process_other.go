//go:build !unix

package engine

import "os/exec"

// child needs no handling, since the console sends Ctrl-C to the engine itself.
type child struct{}

func start(cmd *exec.Cmd, _ bool) (child, error) { return child{}, cmd.Start() }

func (child) interrupt() {}

func (child) release() {}
