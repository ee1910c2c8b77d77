// Package crash keeps a fault in tfunwind from passing for a verdict. Go ends a panic with exit
// code 2, which a pipeline would take for "staged".
package crash

import (
	"fmt"
	"runtime/debug"
)

// AsError runs work, and returns a panic in it as an error.
func AsError(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error, which is no verdict on the plan; please report it: %v\n%s", fault, debug.Stack())
		}
	}()
	return work()
}

// BySignal makes what cannot be recovered, such as running out of memory, end in SIGABRT.
func BySignal() { debug.SetTraceback("crash") }
