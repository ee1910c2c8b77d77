//go:build !unix

package overlay

// guard does nothing here: a killed run's files stay until the next Sweep.
func guard([]string) (dismiss func()) { return func() {} }
