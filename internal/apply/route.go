package apply

import "io"

// This file has what a run needs when it is one leg of a route through stand-ins.

// Say writes a line of the run's transcript.
func (r *Run) Say(text string) { r.say(text) }

// ResumeCommand is the command that goes on under this run's approval.
func (r *Run) ResumeCommand() (string, error) { return r.resume() }

// Redirect gives a run that was prepared in silence its streams.
func (r *Run) Redirect(stdout, stderr io.Writer) {
	r.Stdout, r.Stderr = &serialWriter{to: stdout}, stderr
}
